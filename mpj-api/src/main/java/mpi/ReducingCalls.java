package mpi;

import cohort.MpiException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The reductions of {@link Intracomm}. */
abstract class ReducingCalls extends MovingCalls {
  ReducingCalls(cohort.@Nullable Comm core, int size) {
    super(core, size);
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
