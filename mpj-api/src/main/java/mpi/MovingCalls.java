package mpi;

import cohort.Buf;
import cohort.MpiException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collectives of {@link Intracomm} that move data without combining it. */
abstract class MovingCalls extends Comm {
  MovingCalls(cohort.@Nullable Comm core, int size) {
    super(core, size);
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
                Rank() == root ? blocks(recvbuf, recvoffset, recvcount, recvtype) : null,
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
                    ? Buffers.parts(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size())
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
                Rank() == root ? blocks(sendbuf, sendoffset, sendcount, sendtype) : null,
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
                    ? Buffers.parts(sendbuf, sendoffset, sendcounts, senddispls, sendtype, Size())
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
                blocks(recvbuf, recvoffset, recvcount, recvtype));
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
                Buffers.parts(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size()));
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
                blocks(sendbuf, sendoffset, sendcount, sendtype),
                blocks(recvbuf, recvoffset, recvcount, recvtype));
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
                Buffers.parts(sendbuf, sendoffset, sendcounts, senddispls, sendtype, Size()),
                Buffers.parts(recvbuf, recvoffset, recvcounts, recvdispls, recvtype, Size()));
      }
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** One block for each rank. */
  private Buf blocks(@Nullable Object buf, int offset, int count, Datatype type) {
    return Buffers.of(buf, offset, (long) count * Size(), type);
  }
}
