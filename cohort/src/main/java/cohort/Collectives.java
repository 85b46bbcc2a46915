package cohort;

/** Calls that every rank of a communicator makes together, in the same order. */
public interface Collectives {}
