package cohort;

/** How a file is opened ({@code MPI_MODE_RDONLY} and its kin). Give one of the first three. */
public enum FileMode {
  /** For reading only. */
  READ_ONLY,
  /** For writing only. What the file holds is kept. */
  WRITE_ONLY,
  /** For both. */
  READ_WRITE,
  /** Creates the file if it is missing. */
  CREATE,
  /** With {@link #CREATE}, fails if the file exists. */
  EXCLUSIVE,
  /** Deletes the file when the last rank closes it. */
  DELETE_ON_CLOSE,
  /** Promises that nobody else opens the file meanwhile. */
  UNIQUE_OPEN,
  /** Allows only transfers at the shared pointer, and no seeking. */
  SEQUENTIAL,
  /** Starts all pointers at the end of the file. */
  APPEND
}
