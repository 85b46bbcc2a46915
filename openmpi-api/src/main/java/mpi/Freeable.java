package mpi;

/** A handle that can be released. */
public interface Freeable {
  /** Releases the handle, which then says {@code isNull()}. Freeing it again does nothing. */
  void free() throws MPIException;
}
