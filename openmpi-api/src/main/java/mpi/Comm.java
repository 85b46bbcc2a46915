package mpi;

import cohort.DistGraphComm;
import cohort.ErrorClass;
import cohort.MpiException;
import org.jspecify.annotations.Nullable;

/** A communicator: a group of ranks, and a space for their messages that no other shares. */
public class Comm extends NioOverloads implements Freeable, Cloneable {
  /** For {@link Intracomm#splitType}: the ranks that can share memory. */
  public static final int TYPE_SHARED = 0;

  private @Nullable Request making;

  Comm() {}

  /** Gives a new handle its communicator, and this one's error handler. */
  final <C extends Comm> C derive(C child, Errors.Query<cohort.@Nullable Comm> constructor)
      throws MPIException {
    child.inherit(this, this.<cohort.@Nullable Comm>call(constructor));
    return child;
  }

  /** A handle of this one's class, with no communicator yet. */
  Comm blank() {
    return new Comm();
  }

  /**
   * Cohort's own handle on this communicator, for moving a program over bit by bit. The two share
   * messages, and freeing either frees both. Cohort's calls throw whatever the error handler is.
   */
  public final cohort.Comm toCohort() throws MPIException {
    return call(this::core);
  }

  /** This process's rank ({@code MPI_Comm_rank}). */
  public final int getRank() throws MPIException {
    try {
      return core().rank();
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** The number of ranks ({@code MPI_Comm_size}). */
  public final int getSize() throws MPIException {
    try {
      return core().size();
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /**
   * Collective: the same ranks, topology and attributes, apart from this one ({@code
   * MPI_Comm_dup}).
   */
  public Comm dup() throws MPIException {
    return derive(blank(), () -> core().dup());
  }

  /** As {@link #dup}, with hints ({@code MPI_Comm_dup_with_info}). */
  public Comm dupWithInfo(@Nullable Info info) throws MPIException {
    return derive(blank(), () -> core().dup(Info.hints(info)));
  }

  /**
   * As {@link #dup}, which never waits; the copy has a {@link #getRequest} ({@code MPI_Comm_idup}).
   */
  public Comm iDup() throws MPIException {
    Comm copy = dup();
    copy.making = copy.iSend(null, 0, MPI.BYTE, MPI.PROC_NULL, 0);
    return copy;
  }

  /** The request of the {@link #iDup} that made this, or else null. */
  public final @Nullable Request getRequest() {
    return making;
  }

  /** The same as {@link #dup}. */
  @Override
  public Comm clone() {
    return Errors.unchecked(this::dup);
  }

  /** Operations that have started still complete ({@code MPI_Comm_free}). */
  @Override
  public final void free() throws MPIException {
    Library.check();
    if (equals(MPI.COMM_WORLD) || equals(MPI.COMM_SELF)) {
      throw failed(
          new MpiException(ErrorClass.COMM, "free: only Finalize frees COMM_WORLD and COMM_SELF"));
    }
    if (!isNull()) {
      run(() -> core().close());
      bind(null);
    }
  }

  /**
   * Collective: frees the communicator, and leaves two jobs independent if it was the last between
   * them ({@code MPI_Comm_disconnect}).
   */
  public final void disconnect() throws MPIException {
    if (!equals(MPI.COMM_WORLD) && !equals(MPI.COMM_SELF)) {
      run(() -> core().disconnect());
      bind(null);
    }
    free();
  }

  /** Ends every process of the job, with this exit status ({@code MPI_Abort}). */
  public final void abort(int errorcode) throws MPIException {
    run(() -> core().abort(errorcode));
  }

  /**
   * Sets {@code inOutBuf} to {@code inBuf op inOutBuf}, on this rank alone ({@code
   * MPI_Reduce_local}).
   */
  public static void reduceLocal(
      @Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
      throws MPIException {
    Errors.run(
        () ->
            Op.core(op, type)
                .reduceLocal(Buffers.of(inBuf, count, type), Buffers.of(inOutBuf, count, type)));
  }

  /** The ranks, or on an intercommunicator those of this side ({@code MPI_Comm_group}). */
  public final Group getGroup() throws MPIException {
    return new Group(call(() -> core().group()));
  }

  /**
   * From {@link MPI#IDENT} to {@link MPI#UNEQUAL}, how alike they are ({@code MPI_Comm_compare}).
   */
  public static int compare(Comm comm1, Comm comm2) throws MPIException {
    return comm1.call(() -> Numbers.of(comm1.core().compare(comm2.core())));
  }

  /** Whether this is an intercommunicator ({@code MPI_Comm_test_inter}). */
  public final boolean isInter() throws MPIException {
    return call(() -> core().isInter());
  }

  /**
   * Collective over two intracommunicators: joins {@code localComm} to the other. This one is the
   * peer communicator, through which the leaders talk, and matters only at them ({@code
   * MPI_Intercomm_create}).
   */
  public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    return localComm.derive(
        new Intercomm(),
        () ->
            localComm
                .core()
                .createIntercomm(localLeader, isNull() ? null : core(), remoteLeader, tag));
  }

  /**
   * {@link MPI#CART}, {@link MPI#GRAPH}, {@link MPI#DIST_GRAPH} or {@link MPI#UNDEFINED} ({@code
   * MPI_Topo_test}).
   */
  public final int getTopology() throws MPIException {
    return switch (toCohort()) {
      case cohort.CartComm _ -> MPI.CART;
      case cohort.GraphComm _ -> MPI.GRAPH;
      case DistGraphComm _ -> MPI.DIST_GRAPH;
      default -> MPI.UNDEFINED;
    };
  }

  /** Changes the hints that are given ({@code MPI_Comm_set_info}). */
  public final void setInfo(Info info) throws MPIException {
    run(() -> core().setInfo(Info.hints(info)));
  }

  /** The hints in use ({@code MPI_Comm_get_info}). */
  public final Info getInfo() throws MPIException {
    return new Info(call(() -> core().info()));
  }

  /** Names this communicator, in this process ({@code MPI_Comm_set_name}). */
  public final void setName(String name) throws MPIException {
    run(() -> core().setName(name));
  }

  /** The name, which for a new communicator is empty ({@code MPI_Comm_get_name}). */
  public final String getName() throws MPIException {
    return call(() -> core().name());
  }

  /** A new key for communicators' attributes ({@code MPI_Comm_create_keyval}). */
  public static int createKeyval() throws MPIException {
    return Errors.call(Keyvals.OF_COMMS::create);
  }

  /** Retires a key ({@code MPI_Comm_free_keyval}). */
  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> Keyvals.OF_COMMS.free(keyval));
  }

  /**
   * Stores a copy of a serializable value, which {@link #dup} passes on ({@code
   * MPI_Comm_set_attr}).
   */
  public final void setAttr(int keyval, @Nullable Object value) throws MPIException {
    run(() -> Keyvals.OF_COMMS.put(core(), keyval, new Snapshot(value)));
  }

  /**
   * A copy of the stored value, or null; for one of MPI's keys, an Integer ({@code
   * MPI_Comm_get_attr}).
   */
  public final @Nullable Object getAttr(int keyval) throws MPIException {
    run(this::core);
    return switch (keyval) {
      case MPI.TAG_UB -> cohort.Comm.MAX_TAG;
      case MPI.HOST -> MPI.PROC_NULL;
      case MPI.IO -> MPI.ANY_SOURCE;
      case MPI.WTIME_IS_GLOBAL -> 0;
      case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
      case MPI.APPNUM -> toCohort().session().appNumber();
      case MPI.UNIVERSE_SIZE -> toCohort().session().universeSize();
      default -> this.<@Nullable Object>call(() -> Keyvals.OF_COMMS.get(core(), keyval));
    };
  }

  /** Removes the stored value ({@code MPI_Comm_delete_attr}). */
  public final void deleteAttr(int keyval) throws MPIException {
    run(() -> Keyvals.OF_COMMS.put(core(), keyval, null));
  }
}
