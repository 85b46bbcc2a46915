package cohort;

/**
 * The ways to make a {@link Window}. Each is collective over an intracommunicator, and if it fails
 * on one rank it throws on all. Ranks may differ in size and in displacement unit, which is the
 * number of bytes that a displacement of 1 means on this rank's part.
 */
public interface WindowConstructors {
  /**
   * A window over new, zeroed memory ({@code MPI_Win_allocate}). Within a host, its operations are
   * plain loads, stores and atomics.
   */
  Window allocateWindow(long bytes, int displacementUnit, Info hints);

  /** With no hints. */
  default Window allocateWindow(long bytes, int displacementUnit) {
    return allocateWindow(bytes, displacementUnit, Info.EMPTY);
  }

  /** With displacements in bytes. */
  default Window allocateWindow(long bytes) {
    return allocateWindow(bytes, 1);
  }

  /**
   * As {@link #allocateWindow}, for ranks of one host, whose parts follow each other without gaps
   * unless all give the hint {@code alloc_shared_noncontig} ({@code MPI_Win_allocate_shared}).
   */
  Window allocateSharedWindow(long bytes, int displacementUnit, Info hints);

  /** With no hints. */
  default Window allocateSharedWindow(long bytes, int displacementUnit) {
    return allocateSharedWindow(bytes, displacementUnit, Info.EMPTY);
  }

  /** With displacements in bytes. */
  default Window allocateSharedWindow(long bytes) {
    return allocateSharedWindow(bytes, 1);
  }

  /**
   * A window over the user's memory, which must be writable, without gaps, and not confined to one
   * thread ({@code MPI_Win_create}).
   */
  Window createWindow(Buf memory, int displacementUnit, Info hints);

  /** With no hints. */
  default Window createWindow(Buf memory, int displacementUnit) {
    return createWindow(memory, displacementUnit, Info.EMPTY);
  }

  /** With displacements in the buffer's elements: on an array, they are indices. */
  Window createWindow(Buf memory);

  /**
   * A window with no memory until some is {@linkplain Window#attach attached} ({@code
   * MPI_Win_create_dynamic}).
   */
  Window createDynamicWindow(Info hints);

  /** With no hints. */
  default Window createDynamicWindow() {
    return createDynamicWindow(Info.EMPTY);
  }
}
