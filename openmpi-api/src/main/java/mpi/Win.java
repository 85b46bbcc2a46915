package mpi;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.LockType;
import cohort.MpiException;
import cohort.Window;
import cohort.WindowAssertion;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A window: memory that other ranks access without its owner's help. The size and the displacement
 * unit count elements of the constructor's buffer. Errors are fatal until the window's own handler
 * says otherwise.
 */
public final class Win implements Freeable {
  /** The handle of no window. */
  public static final int WIN_NULL = 0;

  /** The library allocates the memory ({@code MPI_Win_allocate}). */
  public static final int FLAVOR_PRIVATE = 0;

  /** The library allocates it, for ranks of one host ({@code MPI_Win_allocate_shared}). */
  public static final int FLAVOR_SHARED = 1;

  /** In the order of their bits, from {@link MPI#MODE_NOCHECK} up. */
  private static final WindowAssertion[] ASSERTIONS = {
    WindowAssertion.NO_CHECK,
    WindowAssertion.NO_PRECEDE,
    WindowAssertion.NO_PUT,
    WindowAssertion.NO_STORE,
    WindowAssertion.NO_SUCCEED
  };

  private static final WindowAssertion[] NO_ASSERTIONS = {};

  /** Holds the error handler, for this window and its requests. */
  private final Handle errors = new Handle() {};

  private @Nullable Window window;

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

  /** {@link MPI#NO_OP} ignores the origin, which may then be null. */
  private static Buf operands(Buffer origin, int count, Datatype type, Op op) {
    return Buffers.of(origin, MPI.NO_OP.equals(op) ? 0 : count, type);
  }

  private static LockType lockType(int type) {
    if (type != MPI.LOCK_SHARED && type != MPI.LOCK_EXCLUSIVE) {
      throw new MpiException(
          ErrorClass.LOCKTYPE,
          "lock: the type is " + type + ", but must be LOCK_SHARED or LOCK_EXCLUSIVE");
    }
    return type == MPI.LOCK_SHARED ? LockType.SHARED : LockType.EXCLUSIVE;
  }

  private static WindowAssertion[] assertions(int bits) {
    return bits == 0 ? NO_ASSERTIONS : someAssertions(bits);
  }

  private static WindowAssertion[] someAssertions(int bits) {
    if (bits >>> ASSERTIONS.length != 0) {
      throw new MpiException(
          ErrorClass.ASSERT, "the assertion " + bits + " is not made of MPI's MODE_NO constants");
    }
    return IntStream.range(0, ASSERTIONS.length)
        .filter(bit -> (bits >> bit & 1) != 0)
        .mapToObj(bit -> ASSERTIONS[bit])
        .toArray(WindowAssertion[]::new);
  }

  private Window core() throws MPIException {
    Library.check();
    return Errors.live(window, ErrorClass.WIN, "the window");
  }

  /** Writes to the target ({@code MPI_Put}). */
  public void put(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    try {
      core()
          .put(
              Buffers.of(origin, orgCount, orgType),
              targetRank,
              targetDisp,
              targetCount,
              Datatype.core(targetType));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Reads from the target ({@code MPI_Get}). */
  public void get(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    try {
      core()
          .get(
              Buffers.of(origin, orgCount, orgType),
              targetRank,
              targetDisp,
              targetCount,
              Datatype.core(targetType));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Combines into the target's values ({@code MPI_Accumulate}). */
  public void accumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    errors.run(
        () ->
            core()
                .accumulate(
                    Buffers.of(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** Accumulates, and fetches the earlier values ({@code MPI_Get_accumulate}). */
  public void getAccumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    errors.run(
        () ->
            core()
                .getAccumulate(
                    operands(origin, orgCount, orgType, op),
                    Buffers.of(resultAddr, resultCount, resultType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** The same for one element ({@code MPI_Fetch_and_op}). */
  public void fetchAndOp(
      Buffer origin, Buffer resultAddr, Datatype dataType, int targetRank, int targetDisp, Op op)
      throws MPIException {
    try {
      core()
          .fetchAndOp(
              operands(origin, 1, dataType, op),
              Buffers.of(resultAddr, 1, dataType),
              targetRank,
              targetDisp,
              Op.core(op, dataType));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Fetches one element, and replaces it if it is as expected ({@code MPI_Compare_and_swap}). */
  public void compareAndSwap(
      Buffer origin,
      Buffer compareAddr,
      Buffer resultAddr,
      Datatype targetType,
      int targetRank,
      int targetDisp)
      throws MPIException {
    errors.run(
        () ->
            core()
                .compareAndSwap(
                    Buffers.of(origin, 1, targetType),
                    Buffers.of(compareAddr, 1, targetType),
                    Buffers.of(resultAddr, 1, targetType),
                    targetRank,
                    targetDisp));
  }

  /** Starts a put ({@code MPI_Rput}). */
  public Request rPut(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return errors.start(
        () ->
            core()
                .rput(
                    Buffers.of(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType)));
  }

  /** Starts a get ({@code MPI_Rget}). */
  public Request rGet(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return errors.start(
        () ->
            core()
                .rget(
                    Buffers.of(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType)));
  }

  /** Starts an accumulate ({@code MPI_Raccumulate}). */
  public Request rAccumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return errors.start(
        () ->
            core()
                .raccumulate(
                    Buffers.of(origin, orgCount, orgType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** Starts a fetching accumulate ({@code MPI_Rget_accumulate}). */
  public Request rGetAccumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return errors.start(
        () ->
            core()
                .rgetAccumulate(
                    operands(origin, orgCount, orgType, op),
                    Buffers.of(resultAddr, resultCount, resultType),
                    targetRank,
                    targetDisp,
                    targetCount,
                    Datatype.core(targetType),
                    Op.core(op, targetType)));
  }

  /** Collective: ends an epoch and opens the next ({@code MPI_Win_fence}). */
  public void fence(int assertion) throws MPIException {
    errors.run(() -> core().fence(assertions(assertion)));
  }

  /** Opens an epoch on these targets ({@code MPI_Win_start}). */
  public void start(Group group, int assertion) throws MPIException {
    errors.run(() -> core().start(Group.core(group), assertions(assertion)));
  }

  /** Ends the epoch of {@link #start} ({@code MPI_Win_complete}). */
  public void complete() throws MPIException {
    errors.run(() -> core().complete());
  }

  /** Exposes this rank's part to these origins ({@code MPI_Win_post}). */
  public void post(Group group, int assertion) throws MPIException {
    errors.run(() -> core().post(Group.core(group), assertions(assertion)));
  }

  /** Waits for the origins of {@link #post} ({@code MPI_Win_wait}). */
  public void waitFor() throws MPIException {
    errors.run(() -> core().await());
  }

  /** Ends the exposure if its origins have completed ({@code MPI_Win_test}). */
  public boolean test() throws MPIException {
    return errors.call(() -> core().test());
  }

  /** Locks one rank's part ({@code MPI_Win_lock}). */
  public void lock(int lockType, int rank, int assertion) throws MPIException {
    try {
      core().lock(lockType(lockType), rank, assertions(assertion));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Completes the operations on a part, and unlocks it ({@code MPI_Win_unlock}). */
  public void unlock(int rank) throws MPIException {
    try {
      core().unlock(rank);
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Takes a shared lock on every part ({@code MPI_Win_lock_all}). */
  public void lockAll(int assertion) throws MPIException {
    errors.run(() -> core().lockAll(LockType.SHARED, assertions(assertion)));
  }

  /** Ends a {@link #lockAll} ({@code MPI_Win_unlock_all}). */
  public void unlockAll() throws MPIException {
    errors.run(() -> core().unlockAll());
  }

  /** Orders loads and stores with other ranks' accesses ({@code MPI_Win_sync}). */
  public void sync() throws MPIException {
    errors.run(() -> core().sync());
  }

  /** Completes the operations on a target ({@code MPI_Win_flush}). */
  public void flush(int targetRank) throws MPIException {
    try {
      core().flush(targetRank);
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Completes all operations ({@code MPI_Win_flush_all}). */
  public void flushAll() throws MPIException {
    errors.run(() -> core().flushAll());
  }

  /** Completes the operations on a target at this end ({@code MPI_Win_flush_local}). */
  public void flushLocal(int targetRank) throws MPIException {
    try {
      core().flushLocal(targetRank);
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Completes all operations at this end ({@code MPI_Win_flush_local_all}). */
  public void flushLocalAll() throws MPIException {
    errors.run(() -> core().flushLocalAll());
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
