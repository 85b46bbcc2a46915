package mpi;

import cohort.Buf;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The prefix reductions of {@link Intracomm}. */
abstract class ScanCalls extends Comm {
  /** Combines the data of the ranks up to this one ({@code MPI_Scan}). */
  public void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    run(
        () ->
            core()
                .scan(
                    Buffers.of(input(sendbuf, recvbuf), count, type),
                    Buffers.of(recvbuf, count, type),
                    Op.core(op, type)));
  }

  /** In place: the result replaces the data ({@code MPI_Scan}). */
  public void scan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
    run(() -> core().scan(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** Combines the data of the ranks before this one; rank 0 gets nothing ({@code MPI_Exscan}). */
  public void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    run(
        () ->
            core()
                .exscan(
                    Buffers.of(input(sendbuf, recvbuf), count, type),
                    result(recvbuf, count, type),
                    Op.core(op, type)));
  }

  /** In place: the result replaces the data ({@code MPI_Exscan}). */
  public void exScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
    run(() -> core().exscan(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** Starts a call of {@code scan} with these arguments ({@code MPI_Iscan}). */
  public Request iScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            core()
                .iscan(
                    Buffers.of(input(sendbuf, recvbuf), count, type),
                    Buffers.of(recvbuf, count, type),
                    Op.core(op, type)));
  }

  /** The same on NIO buffers, as Open MPI declares it. */
  public Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) sendbuf, recvbuf, count, type, op);
  }

  /** Starts a call of {@code scan} with these arguments ({@code MPI_Iscan}). */
  public Request iScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
    return start(() -> core().iscan(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** The same on NIO buffers, as Open MPI declares it. */
  public Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
    return iScan((Object) buf, count, type, op);
  }

  /** Starts a call of {@code exScan} with these arguments ({@code MPI_Iexscan}). */
  public Request iExScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            core()
                .iexscan(
                    Buffers.of(input(sendbuf, recvbuf), count, type),
                    result(recvbuf, count, type),
                    Op.core(op, type)));
  }

  /** The same on NIO buffers, as Open MPI declares it. */
  public Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) sendbuf, recvbuf, count, type, op);
  }

  /** Starts a call of {@code exScan} with these arguments ({@code MPI_Iexscan}). */
  public Request iExScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> core().iexscan(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** The same on NIO buffers, as Open MPI declares it. */
  public Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) buf, count, type, op);
  }

  /** An exclusive scan gives rank 0 nothing, so that rank needs no buffer for it. */
  private @Nullable Buf result(@Nullable Object recvbuf, int count, Datatype type)
      throws MPIException {
    return recvbuf == null && getRank() == 0 ? null : Buffers.of(recvbuf, count, type);
  }
}
