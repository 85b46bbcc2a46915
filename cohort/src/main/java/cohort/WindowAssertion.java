package cohort;

/** A promise that a program makes when it opens or closes an epoch on a {@link Window}. */
public enum WindowAssertion {
  /**
   * For a lock: no other rank holds or asks for a conflicting one, so none is taken. For post and
   * start: the post comes before the start ({@code MPI_MODE_NOCHECK}).
   */
  NO_CHECK,
  /** For fence and post: this rank has stored nothing since the last ({@code MPI_MODE_NOSTORE}). */
  NO_STORE,
  /** For fence and post: nobody updates this part until the next ({@code MPI_MODE_NOPUT}). */
  NO_PUT,
  /** For fence: it completes no operation ({@code MPI_MODE_NOPRECEDE}). */
  NO_PRECEDE,
  /** For fence: it opens no epoch ({@code MPI_MODE_NOSUCCEED}). */
  NO_SUCCEED
}
