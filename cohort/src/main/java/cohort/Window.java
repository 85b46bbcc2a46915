package cohort;

import java.lang.foreign.MemorySegment;

/**
 * Memory that the ranks of a group can access without its owner's help: one rank's handle on a
 * window, of which each rank owns a part. Every call is thread-safe. The memory model is the
 * standard's unified one ({@code MPI_WIN_UNIFIED}).
 *
 * @see WindowConstructors
 */
public interface Window
    extends WindowAccess, WindowEpochs, Attributed, ErrorHandling<Window>, AutoCloseable {
  /** How a window was made ({@code MPI_WIN_CREATE_FLAVOR}). */
  enum Flavor {
    /** By {@code createWindow}, over the user's memory. */
    CREATE,
    /** By {@code allocateWindow}. */
    ALLOCATE,
    /** By {@code allocateSharedWindow}. */
    SHARED,
    /** By {@code createDynamicWindow}. */
    DYNAMIC
  }

  /** How this window was made. */
  Flavor flavor();

  /** This handle's rank, as in the communicator that the window was made from. */
  int rank();

  /** The number of ranks. */
  int size();

  /** The ranks' endpoints ({@code MPI_Win_get_group}). */
  Group group();

  /**
   * This rank's part ({@code MPI_WIN_BASE}); empty on a dynamic window. Memory that the window
   * allocated must not be used after {@link #close}.
   */
  MemorySegment memory();

  /**
   * A rank's part, or an empty segment if this rank cannot load and store there. {@link
   * Comm#PROC_NULL} names the first part that is not empty ({@code MPI_Win_shared_query}).
   */
  MemorySegment memory(int rank);

  /** All parts of a shared window, in rank order, as one segment. */
  MemorySegment sharedMemory();

  /** The size of a rank's part ({@code MPI_WIN_SIZE}). */
  long bytes(int rank);

  /** The bytes that a displacement of 1 means on a rank's part ({@code MPI_WIN_DISP_UNIT}). */
  int displacementUnit(int rank);

  /**
   * Adds memory to this rank's part of a dynamic window ({@code MPI_Win_attach}). It must be
   * writable, without gaps, not confined to one thread, and not attached already.
   *
   * @return the displacement of its first byte: for native memory, its address
   */
  long attach(Buf memory);

  /** Removes the attached memory that starts where this buffer does ({@code MPI_Win_detach}). */
  void detach(Buf memory);

  /** The name, which is empty until set ({@code MPI_Win_get_name}). */
  String name();

  /** Names this handle, on this rank alone ({@code MPI_Win_set_name}). */
  void setName(String name);

  /** The hints that Cohort knows, with their values or defaults ({@code MPI_Win_get_info}). */
  Info info();

  /** Changes the hints that are given, and leaves the others ({@code MPI_Win_set_info}). */
  void setInfo(Info hints);

  /**
   * Collective: waits for all ranks, and releases the window ({@code MPI_Win_free}). This rank must
   * hold no lock, and have no {@code start} or {@code post} open.
   */
  void free();

  /**
   * Completes this rank's operations, drops its locks and releases the handle, unless that is done
   * already. The other ranks can go on using this rank's part until they have closed too.
   *
   * <p>It waits for them only on a created or dynamic window, so that the user's memory is final
   * afterwards. If they all sit in other waits for seconds on end, it takes the job for deadlocked,
   * withdraws the memory and throws.
   */
  @Override
  void close();
}
