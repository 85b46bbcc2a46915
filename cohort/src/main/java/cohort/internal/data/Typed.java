package cohort.internal.data;

/** The base of the public datatype class, which keeps its plan out of users' sight. */
public abstract class Typed {
  final Plan plan;

  /** Compiles a type map. */
  @SuppressWarnings("this-escape") // The plan only stores its owner.
  protected Typed(TypeMap map) {
    plan = new Plan(map, this);
  }
}
