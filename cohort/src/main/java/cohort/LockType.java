package cohort;

/** How a {@link Window} or one rank's part of it is locked. */
public enum LockType {
  /** Beside other shared locks ({@code MPI_LOCK_SHARED}). */
  SHARED,
  /** Alone ({@code MPI_LOCK_EXCLUSIVE}). */
  EXCLUSIVE
}
