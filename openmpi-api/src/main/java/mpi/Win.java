package mpi;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Window;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A window: memory that other ranks access without its owner's help. The size and the displacement
 * unit count elements of the constructor's buffer. Errors are fatal until the window's own handler
 * says otherwise.
 */
public final class Win extends EpochCalls implements Freeable {
  /** The handle of no window. */
  public static final int WIN_NULL = 0;

  /** The library allocates the memory ({@code MPI_Win_allocate}). */
  public static final int FLAVOR_PRIVATE = 0;

  /** The library allocates it, for ranks of one host ({@code MPI_Win_allocate_shared}). */
  public static final int FLAVOR_SHARED = 1;

  /**
   * Collective: a window over the first {@code size} elements, or as many as the buffer has ({@code
   * MPI_Win_create}).
   */
  public Win(Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
    this(
        comm,
        () ->
            comm.core()
                .createWindow(
                    memory(base, within(base, size)), unit(base, dispUnit), Info.hints(info)));
  }

  /**
   * Collective: a window over new memory, which {@link #toCohort} reveals.
   *
   * @param base only names the element type
   */
  public Win(int size, int dispUnit, Info info, Comm comm, Buffer base, int flavor)
      throws MPIException {
    this(
        comm,
        () ->
            allocate(
                comm.core(), size * width(base), unit(base, dispUnit), Info.hints(info), flavor));
  }

  /** Collective: a window to attach memory to ({@code MPI_Win_create_dynamic}). */
  public Win(Info info, Comm comm) throws MPIException {
    this(comm, () -> comm.core().createDynamicWindow(Info.hints(info)));
  }

  private Win(Comm comm, Errors.Query<Window> constructor) throws MPIException {
    window =
        Errors.call(() -> Errors.present(comm, ErrorClass.COMM, "the communicator"))
            .call(constructor);
    errors.bind(comm.core());
  }

  private static Window allocate(
      cohort.Comm comm, long bytes, int unit, cohort.Info hints, int flavor) {
    return switch (flavor) {
      case FLAVOR_PRIVATE -> comm.allocateWindow(bytes, unit, hints);
      case FLAVOR_SHARED -> comm.allocateSharedWindow(bytes, unit, hints);
      default ->
          throw new MpiException(
              ErrorClass.RMA_FLAVOR,
              "Win: the flavor is " + flavor + ", but must be FLAVOR_PRIVATE or FLAVOR_SHARED");
    };
  }

  private static long width(@Nullable Buffer base) {
    return base == null || base instanceof ByteBuffer ? 1 : Buf.of(base.slice(0, 0)).type().size();
  }

  private static int unit(Buffer base, int elements) {
    return Math.clamp(elements * width(base), Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  /** Programs give every rank the size that only one has a buffer for. */
  private static int within(@Nullable Buffer base, int elements) {
    return base == null ? elements : Math.min(elements, base.capacity());
  }

  private static Buf memory(Buffer base, int elements) {
    return Buffers.of(base, elements * width(base), MPI.BYTE);
  }

  /** Adds the first {@code size} elements to a dynamic window ({@code MPI_Win_attach}). */
  public void attach(Buffer base, int size) throws MPIException {
    errors.run(() -> core().attach(memory(base, size)));
  }

  /** Removes attached memory ({@code MPI_Win_detach}). */
  public void detach(Buffer base) throws MPIException {
    errors.run(() -> core().detach(memory(base, 0)));
  }

  /** The ranks ({@code MPI_Win_get_group}). */
  public Group getGroup() throws MPIException {
    return errors.call(() -> new Group(core().group()));
  }

  /** The hints in use ({@code MPI_Win_get_info}). */
  public Info getInfo() throws MPIException {
    return errors.call(() -> new Info(core().info()));
  }

  /** Changes the given hints ({@code MPI_Win_set_info}). */
  public void setInfo(Info info) throws MPIException {
    errors.run(() -> core().setInfo(Info.hints(info)));
  }

  /** The name, which is empty until set ({@code MPI_Win_get_name}). */
  public String getName() throws MPIException {
    return errors.call(() -> core().name());
  }

  /** Names this handle ({@code MPI_Win_set_name}). */
  public void setName(String name) throws MPIException {
    errors.run(() -> core().setName(name));
  }

  /** Stores a copy of a serializable value ({@code MPI_Win_set_attr}). */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    errors.run(() -> Keyvals.OF_WINDOWS.put(core(), keyval, new Snapshot(value)));
  }

  /** Removes the stored value ({@code MPI_Win_delete_attr}). */
  public void deleteAttr(int keyval) throws MPIException {
    errors.run(() -> Keyvals.OF_WINDOWS.put(core(), keyval, null));
  }

  /** Cohort's own handle on this window, which has its memory and an exclusive lock-all. */
  public Window toCohort() throws MPIException {
    return errors.call(() -> core());
  }

  /** A copy of the stored value, or null; sizes are in bytes ({@code MPI_Win_get_attr}). */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    Window own = toCohort();
    return switch (keyval) {
      case MPI.WIN_BASE -> errors.<MemorySegment>call(own::memory).address();
      case MPI.WIN_SIZE -> Math.clamp(own.bytes(own.rank()), 0, Integer.MAX_VALUE);
      case MPI.WIN_DISP_UNIT -> own.displacementUnit(own.rank());
      default -> errors.<@Nullable Object>call(() -> Keyvals.OF_WINDOWS.get(own, keyval));
    };
  }

  /** A new attribute key ({@code MPI_Win_create_keyval}). */
  public static int createKeyval() throws MPIException {
    return Errors.call(Keyvals.OF_WINDOWS::create);
  }

  /** Gives up a key ({@code MPI_Win_free_keyval}). */
  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> Keyvals.OF_WINDOWS.free(keyval));
  }

  /** Chooses what this window's errors do ({@code MPI_Win_set_errhandler}). */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    errors.run(this::core);
    errors.setErrhandler(errhandler);
  }

  /** What errors do ({@code MPI_Win_get_errhandler}). */
  public Errhandler getErrhandler() throws MPIException {
    errors.run(this::core);
    return errors.getErrhandler();
  }

  /** Ends the job if errors are fatal, or else returns ({@code MPI_Win_call_errhandler}). */
  public void callErrhandler(int errorCode) throws MPIException {
    errors.run(this::core);
    errors.callErrhandler(errorCode);
  }

  /** Collective: waits for all ranks, and releases the window ({@code MPI_Win_free}). */
  @Override
  public void free() throws MPIException {
    Library.check();
    if (window != null) {
      errors.run(window::free);
      window = null;
    }
  }
}
