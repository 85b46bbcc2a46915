package mpi;

import cohort.MpiException;
import org.jspecify.annotations.Nullable;

/** One rank's handle on a communicator. */
public class Comm extends PointToPointCalls implements Cloneable {
  /** What MPJ Express adds to each packed block. Programs size their buffers by it. */
  private static final int SECTION_BYTES = mpjbuf.Buffer.SECTION_OVERHEAD;

  /** The same as {@link #Group()}. */
  public final Group group;

  // Kept here, since programs ask for them after Finalize.
  private final int rank;
  private final int size;

  Comm(cohort.Comm core) {
    this(core, core.size());
  }

  Comm(cohort.@Nullable Comm core, int size) {
    super(core);
    this.size = size;
    group = new Group(core == null ? cohort.Group.empty() : core.group());
    rank = core == null ? MPI.UNDEFINED : core.rank();
  }

  /** Cohort's own handle. It shares the messages of primitives with this one. */
  public cohort.Comm toCohort() {
    return core();
  }

  /** The number of ranks ({@code MPI_Comm_size}). */
  public int Size() {
    return size;
  }

  /** This handle's rank ({@code MPI_Comm_rank}). */
  public int Rank() {
    return rank;
  }

  /** The ranks' group ({@code MPI_Comm_group}). */
  public Group Group() {
    return group;
  }

  /** How alike two communicators are ({@code MPI_Comm_compare}). */
  public static int Compare(Comm comm1, Comm comm2) {
    return MPIException.get(() -> Numbers.of(comm1.core().compare(comm2.core())));
  }

  /** Collective: a duplicate, of this object's class ({@code MPI_Comm_dup}). */
  @Override
  public Object clone() {
    return MPIException.get(() -> new Comm(core().dup()));
  }

  /** Releases this handle. Receives of objects must be complete ({@code MPI_Comm_free}). */
  public void Free() {
    if (rank != MPI.UNDEFINED && !equals(MPI.COMM_WORLD)) {
      MPIException.run(
          () -> {
            parcels().close();
            core().close();
          });
    }
  }

  /** Whether this joins two groups ({@code MPI_Comm_test_inter}). */
  public boolean Test_inter() {
    return this instanceof Intercomm;
  }

  /** Joins two groups, whose leaders meet on this communicator ({@code MPI_Intercomm_create}). */
  public Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag) {
    return MPIException.get(
        () ->
            new Intercomm(
                localComm
                    .core()
                    .createIntercomm(
                        localLeader,
                        rank == MPI.UNDEFINED ? null : core(),
                        remoteLeader,
                        Numbers.tag(tag))));
  }

  /** The largest tag for {@link MPI#TAG_UB}, and otherwise null ({@code MPI_Attr_get}). */
  public @Nullable Object Attr_get(int keyval) {
    return keyval == MPI.TAG_UB ? Integer.valueOf(cohort.Comm.MAX_TAG) : null;
  }

  /** Does nothing, since this API cannot set an attribute ({@code MPI_Attr_delete}). */
  public void Attr_delete(int keyval) {}

  /** {@link MPI#CART}, {@link MPI#GRAPH} or {@link MPI#UNDEFINED} ({@code MPI_Topo_test}). */
  public int Topo_test() {
    return MPI.UNDEFINED;
  }

  /** Ends the whole job with this exit status ({@code MPI_Abort}). */
  public void Abort(int errorcode) {
    MPIException.run(() -> core().abort(errorcode));
  }

  /**
   * The bytes that packed items are reckoned to take. A buffer grows if need be ({@code
   * MPI_Pack_size}).
   */
  public int Pack_size(int incount, Datatype type) {
    int bytes = Math.multiplyExact(incount, Datatype.present(type).getByteSize());
    return Math.addExact(SECTION_BYTES, Math.ceilDiv(bytes, SECTION_BYTES) * SECTION_BYTES);
  }

  /**
   * Appends items to a buffer, whatever the position ({@code MPI_Pack}).
   *
   * @return the buffer's new size
   */
  public int Pack(
      Object inbuf, int offset, int incount, Datatype type, mpjbuf.Buffer outbuf, int position) {
    try {
      outbuf.append(new Slice(inbuf, offset, incount, type).values());
    } catch (mpjbuf.BufferException | MpiException e) {
      throw new MPIException(e);
    }
    return outbuf.getSize();
  }

  /**
   * Takes the next items from a buffer, whatever the position ({@code MPI_Unpack}).
   *
   * @return the position after them
   */
  public int Unpack(
      mpjbuf.Buffer inbuf, int position, Object outbuf, int offset, int outcount, Datatype type) {
    Slice target = new Slice(outbuf, offset, outcount, type);
    Object values = type.base.newArray(target.length());
    try {
      inbuf.take(values);
      target.fill(values);
    } catch (mpjbuf.BufferException | MpiException e) {
      throw new MPIException(e);
    }
    return position + Pack_size(outcount, type);
  }
}
