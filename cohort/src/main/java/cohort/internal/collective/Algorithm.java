package cohort.internal.collective;

/**
 * Every algorithm by the name that a setting forces it with. Which collectives have which is in
 * {@link Selection}.
 */
enum Algorithm {
  HOSTS,
  DIRECT,
  FLAT,
  TREE,
  BINOMIAL,
  PIPELINE,
  DISSEMINATION,
  DOUBLING,
  HALVING,
  RING,
  BRUCK,
  SPLIT,
  CHAIN
}
