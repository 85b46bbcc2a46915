package cohort;

/** Where a seek counts from. */
public enum Whence {
  /** The start of the view ({@code MPI_SEEK_SET}). */
  START,
  /** The pointer's position ({@code MPI_SEEK_CUR}). */
  CURRENT,
  /** The first position of the view that lies wholly past the file's end ({@code MPI_SEEK_END}). */
  END
}
