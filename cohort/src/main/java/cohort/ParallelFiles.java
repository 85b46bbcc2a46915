package cohort;

import java.nio.file.Path;

/**
 * Opens and deletes files. As in the standard, these calls throw their errors without showing them
 * to the communicator's handler.
 */
public interface ParallelFiles {
  /**
   * Opens a file on every rank, or throws on every rank ({@code MPI_File_open}). Collective, on an
   * intracommunicator. All ranks name the same file, and give the same modes and hints.
   */
  ParallelFile openFile(Path path, Info hints, FileMode... modes);

  /** Opens a file with no hints. */
  default ParallelFile openFile(Path path, FileMode... modes) {
    return openFile(path, Info.EMPTY, modes);
  }

  /** Deletes a file, which must exist ({@code MPI_File_delete}). Local: one rank calls it. */
  void deleteFile(Path path);
}
