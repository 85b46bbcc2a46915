package cohort;

import java.nio.file.Path;
import java.util.Set;

/**
 * One rank's handle on a file that a communicator's ranks have opened together ({@code MPI_File}).
 * Every call is thread-safe; the ranks make their collective calls in the same order. A collective
 * call that fails on one rank throws on all, and every error names the path.
 */
public interface ParallelFile extends FileTransfers, ErrorHandling<ParallelFile>, AutoCloseable {
  /** The path that this rank opened. */
  Path path();

  /** The modes that it was opened with ({@code MPI_File_get_amode}). */
  Set<FileMode> modes();

  /** The ranks that opened it ({@code MPI_File_get_group}). */
  Group group();

  /** The hints that Cohort knows, with the values in force ({@code MPI_File_get_info}). */
  Info info();

  /** Collective: changes the given hints, alike on all ranks ({@code MPI_File_set_info}). */
  void setInfo(Info hints);

  /** The size in bytes ({@code MPI_File_get_size}). */
  long size();

  /** Collective: cuts the file, or extends it with zeros ({@code MPI_File_set_size}). */
  void setSize(long bytes);

  /**
   * Collective: reserves storage for the first bytes, and extends the file to them if it is shorter
   * ({@code MPI_File_preallocate}).
   */
  void preallocate(long bytes);

  /**
   * Collective: puts every rank's writes on storage, and lets this rank see what others have put
   * there ({@code MPI_File_sync}). It returns once all ranks have done so.
   */
  void sync();

  /** Whether atomic mode is on ({@code MPI_File_get_atomicity}). */
  boolean isAtomic();

  /**
   * Collective: in atomic mode, each rank's read or write happens as a whole, before or after those
   * of the other ranks that it overlaps ({@code MPI_File_set_atomicity}).
   */
  void setAtomic(boolean atomic);

  /** This rank's view ({@code MPI_File_get_view}). */
  ParallelView view();

  /**
   * Collective: changes the view and the given hints, and sets all pointers to 0 ({@code
   * MPI_File_set_view}). Displacements and file types may differ between ranks; the representation
   * and the size of the elementary type may not.
   */
  void setView(ParallelView view, Info hints);

  /** Sets a view, and changes no hint. */
  default void setView(
      long displacement,
      Datatype elementType,
      Datatype fileType,
      DataRepresentation representation) {
    setView(new ParallelView(displacement, elementType, fileType, representation), Info.EMPTY);
  }

  /** Sets a view in the native representation. */
  default void setView(long displacement, Datatype elementType, Datatype fileType) {
    setView(displacement, elementType, fileType, DataRepresentation.NATIVE);
  }

  /** A type's extent in the view's representation ({@code MPI_File_get_type_extent}). */
  long typeExtent(Datatype type);

  /** The byte of the file at an offset of the view ({@code MPI_File_get_byte_offset}). */
  long byteOffset(long offset);

  /** This rank's pointer ({@code MPI_File_get_position}). */
  long position();

  /** Moves this rank's pointer ({@code MPI_File_seek}). */
  void seek(long offset, Whence whence);

  /** The shared pointer ({@code MPI_File_get_position_shared}). Its users need equal views. */
  long sharedPosition();

  /** Collective: moves the shared pointer ({@code MPI_File_seek_shared}). */
  void seekShared(long offset, Whence whence);

  /** This rank's traffic so far. It can still be read once the file is closed. */
  FileCounters counters();

  /** Collective: closes the file, and returns once all ranks have ({@code MPI_File_close}). */
  void free();

  /**
   * Finishes this rank's independent transfers, puts its writes on storage and releases the handle,
   * unless that is done already. It never waits for another rank's call: if a collective transfer
   * is still running, the release follows that in the background.
   */
  @Override
  void close();
}
