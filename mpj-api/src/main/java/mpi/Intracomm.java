package mpi;

import cohort.MpiException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A communicator within one group. Its calls are collective. */
public class Intracomm extends Comm {
  Intracomm(cohort.Comm core) {
    super(core);
  }

  /** For a rank that is not among so many members. */
  private Intracomm(int size) {
    super(null, size);
  }

  @Override
  public Object clone() {
    return MPIException.get(() -> new Intracomm(core().dup()));
  }

  /**
   * The communicator of the ranks that pass this colour, which may be any number ({@code
   * MPI_Comm_split}).
   */
  public Intracomm Split(int colour, int key) {
    try (cohort.Comm sameSign = core().split(colour < 0 ? 1 : 0, 0)) {
      return new Intracomm(sameSign.split(colour & Integer.MAX_VALUE, key));
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /**
   * The communicator of a group. For other ranks its {@link #Rank} is -1 ({@code MPI_Comm_create}).
   */
  public Intracomm Create(Group group) {
    return MPIException.get(
        () ->
            core()
                .create(group.core)
                .map(Intracomm::new)
                .orElseGet(() -> new Intracomm(group.Size())));
  }

  /** A grid of the first ranks; null for the others ({@code MPI_Cart_create}). */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder) {
    return MPIException.get(
            () -> core().createCart(dims, Arrays.copyOf(periods, dims.length)).map(Cartcomm::new))
        .orElse(null);
  }

  /** A graph of the first ranks; null for the others ({@code MPI_Graph_create}). */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
    return MPIException.get(
            () -> core().createGraph(index, Graphcomm.used(index, edges)).map(Graphcomm::new))
        .orElse(null);
  }

  /** Waits until every rank has called it ({@code MPI_Barrier}). */
  public void Barrier() {
    try {
      core().barrier();
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Copies the root's buffer into the others' ({@code MPI_Bcast}). */
  public void Bcast(@Nullable Object buf, int offset, int count, Datatype type, int root) {
    try {
      if (Datatype.isBoxed(type)) {
        ObjectCollectives.bcast(core(), new Slice(buf, offset, count, type), root);
      } else {
        core().bcast(Buffers.of(buf, offset, count, type), root);
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Puts each rank's data into its block at the root ({@code MPI_Gather}). */
  public void Gather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root) {
    try {
      if (Datatype.isBoxed(sendtype)) {
        ObjectCollectives.gather(
            core(),
            new Slice(sendbuf, sendoffset, sendcount, sendtype),
            Rank() == root
                ? new Slice(recvbuf, recvoffset, recvcount, recvtype).repeated(Size())
                : List.of(),
            root);
      } else {
        core()
            .gather(
                Buffers.of(sendbuf, sendoffset, sendcount, sendtype),
                Rank() == root
                    ? Buffers.of(recvbuf, recvoffset, (long) recvcount * Size(), recvtype)
                    : null,
                root);
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Gathers blocks of any lengths and places ({@code MPI_Gatherv}). */
  public void Gatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] recvdispls,
      Datatype recvtype,
      int root) {
    try {
      if (Datatype.isBoxed(sendtype)) {
        ObjectCollectives.gather(
            core(),
            new Slice(sendbuf, sendoffset, sendcount, sendtype),
            Rank() == root
                ? Slice.blocks(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size())
                : List.of(),
            root);
      } else {
        core()
            .gatherv(
                Buffers.of(sendbuf, sendoffset, sendcount, sendtype),
                Rank() == root
                    ? Buffers.parts(
                        Slice.blocks(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size()))
                    : null,
                root);
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Gives each rank its block of the root's data ({@code MPI_Scatter}). */
  public void Scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root) {
    try {
      if (Datatype.isBoxed(recvtype)) {
        ObjectCollectives.scatter(
            core(),
            Rank() == root
                ? new Slice(sendbuf, sendoffset, sendcount, sendtype).repeated(Size())
                : List.of(),
            new Slice(recvbuf, recvoffset, recvcount, recvtype),
            root);
      } else {
        core()
            .scatter(
                Rank() == root
                    ? Buffers.of(sendbuf, sendoffset, (long) sendcount * Size(), sendtype)
                    : null,
                Buffers.of(recvbuf, recvoffset, recvcount, recvtype),
                root);
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Scatters blocks of any lengths and places ({@code MPI_Scatterv}). */
  public void Scatterv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] senddispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root) {
    try {
      if (Datatype.isBoxed(recvtype)) {
        ObjectCollectives.scatter(
            core(),
            Rank() == root
                ? Slice.blocks(sendbuf, sendoffset, sendcounts, senddispls, sendtype, Size())
                : List.of(),
            new Slice(recvbuf, recvoffset, recvcount, recvtype),
            root);
      } else {
        core()
            .scatterv(
                Rank() == root
                    ? Buffers.parts(
                        Slice.blocks(sendbuf, sendoffset, sendcounts, senddispls, sendtype, Size()))
                    : null,
                Buffers.of(recvbuf, recvoffset, recvcount, recvtype),
                root);
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Gathers at every rank ({@code MPI_Allgather}). */
  public void Allgather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype) {
    try {
      if (Datatype.isBoxed(sendtype)) {
        ObjectCollectives.allgather(
            core(),
            new Slice(sendbuf, sendoffset, sendcount, sendtype),
            new Slice(recvbuf, recvoffset, recvcount, recvtype).repeated(Size()));
      } else {
        core()
            .allgather(
                Buffers.of(sendbuf, sendoffset, sendcount, sendtype),
                Buffers.of(recvbuf, recvoffset, (long) recvcount * Size(), recvtype));
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Gathers blocks of any lengths and places at every rank ({@code MPI_Allgatherv}). */
  public void Allgatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] recvdispls,
      Datatype recvtype) {
    try {
      if (Datatype.isBoxed(sendtype)) {
        ObjectCollectives.allgather(
            core(),
            new Slice(sendbuf, sendoffset, sendcount, sendtype),
            Slice.blocks(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size()));
      } else {
        core()
            .allgatherv(
                Buffers.of(sendbuf, sendoffset, sendcount, sendtype),
                Buffers.parts(
                    Slice.blocks(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size())));
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Sends block j to rank j ({@code MPI_Alltoall}). */
  public void Alltoall(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype) {
    try {
      if (Datatype.isBoxed(sendtype)) {
        ObjectCollectives.alltoall(
            core(),
            new Slice(sendbuf, sendoffset, sendcount, sendtype).repeated(Size()),
            new Slice(recvbuf, recvoffset, recvcount, recvtype).repeated(Size()));
      } else {
        core()
            .alltoall(
                Buffers.of(sendbuf, sendoffset, (long) sendcount * Size(), sendtype),
                Buffers.of(recvbuf, recvoffset, (long) recvcount * Size(), recvtype));
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Exchanges blocks of any lengths and places ({@code MPI_Alltoallv}). */
  public void Alltoallv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] senddispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] recvdispls,
      Datatype recvtype) {
    try {
      if (Datatype.isBoxed(sendtype)) {
        ObjectCollectives.alltoall(
            core(),
            Slice.blocks(sendbuf, sendoffset, sendcounts, senddispls, sendtype, Size()),
            Slice.blocks(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size()));
      } else {
        core()
            .alltoallv(
                Buffers.parts(
                    Slice.blocks(sendbuf, sendoffset, sendcounts, senddispls, sendtype, Size())),
                Buffers.parts(
                    Slice.blocks(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size())));
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Combines the ranks' data at the root ({@code MPI_Reduce}). */
  public void Reduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype type,
      Op op,
      int root) {
    try {
      if (Datatype.isBoxed(type)) {
        ObjectCollectives.reduce(
            core(),
            new Slice(sendbuf, sendoffset, count, type),
            new Slice(recvbuf, recvoffset, count, type),
            op,
            root);
      } else {
        core()
            .reduce(
                op.operand(sendbuf, sendoffset, count, type),
                Rank() == root ? op.operand(recvbuf, recvoffset, count, type) : null,
                op.core(count, type),
                root);
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Combines the ranks' data at every rank ({@code MPI_Allreduce}). */
  public void Allreduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype type,
      Op op) {
    try {
      if (Datatype.isBoxed(type)) {
        ObjectCollectives.allreduce(
            core(),
            new Slice(sendbuf, sendoffset, count, type),
            new Slice(recvbuf, recvoffset, count, type),
            op);
      } else {
        core()
            .allreduce(
                op.operand(sendbuf, sendoffset, count, type),
                op.operand(recvbuf, recvoffset, count, type),
                op.core(count, type));
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Combines the data of the ranks up to this one ({@code MPI_Scan}). */
  public void Scan(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype type,
      Op op) {
    try {
      if (Datatype.isBoxed(type)) {
        ObjectCollectives.scan(
            core(),
            new Slice(sendbuf, sendoffset, count, type),
            new Slice(recvbuf, recvoffset, count, type),
            op);
      } else {
        core()
            .scan(
                op.operand(sendbuf, sendoffset, count, type),
                op.operand(recvbuf, recvoffset, count, type),
                op.core(count, type));
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Combines the ranks' data, and gives rank i the i-th block ({@code MPI_Reduce_scatter}). */
  public void Reduce_scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      Datatype type,
      Op op) {
    long[] counts = Numbers.widen(recvcounts, Size(), 1, "counts");
    Slice send = new Slice(sendbuf, sendoffset, Math.toIntExact(Arrays.stream(counts).sum()), type);
    Slice recv = new Slice(recvbuf, recvoffset, recvcounts[core().rank()], type);
    if (op.isPredefined() && !Datatype.isBoxed(type)) {
      MPIException.run(
          () -> core().reduceScatter(send.buf(), recv.buf(), counts, op.core(0, type)));
      return;
    }
    Slice all = send.blank();
    Allreduce(sendbuf, sendoffset, all.buffer(), (int) all.offset(), send.count(), type, op);
    long start = all.offset() + Arrays.stream(counts, 0, Rank()).sum() * type.Extent();
    MPIException.run(() -> recv.fill(new Slice(all.buffer(), start, recv.count(), type).values()));
  }
}
