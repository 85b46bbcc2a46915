package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A communicator of one group. */
public class Intracomm extends Comm {
  Intracomm() {}

  @Override
  Intracomm blank() {
    return new Intracomm();
  }

  @Override
  public Intracomm dup() throws MPIException {
    return (Intracomm) super.dup();
  }

  @Override
  public Intracomm clone() {
    return (Intracomm) super.clone();
  }

  /** Combines the data of the ranks up to this one ({@code MPI_Scan}). */
  public final void scan(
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
  public final void scan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    run(() -> core().scan(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** Combines the data of the ranks before this one; rank 0 gets nothing ({@code MPI_Exscan}). */
  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    run(
        () ->
            core()
                .exscan(
                    Buffers.of(input(sendbuf, recvbuf), count, type),
                    recvbuf == null && getRank() == 0 ? null : Buffers.of(recvbuf, count, type),
                    Op.core(op, type)));
  }

  /** In place: the result replaces the data ({@code MPI_Exscan}). */
  public final void exScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    run(() -> core().exscan(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** Starts a call of {@code scan} with these arguments ({@code MPI_Iscan}). */
  public final Request iScan(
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
  public final Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) sendbuf, recvbuf, count, type, op);
  }

  /** Starts a call of {@code scan} with these arguments ({@code MPI_Iscan}). */
  public final Request iScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> core().iscan(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** The same on NIO buffers, as Open MPI declares it. */
  public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) buf, count, type, op);
  }

  /** Starts a call of {@code exScan} with these arguments ({@code MPI_Iexscan}). */
  public final Request iExScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            core()
                .iexscan(
                    Buffers.of(input(sendbuf, recvbuf), count, type),
                    recvbuf == null && getRank() == 0 ? null : Buffers.of(recvbuf, count, type),
                    Op.core(op, type)));
  }

  /** The same on NIO buffers, as Open MPI declares it. */
  public final Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) sendbuf, recvbuf, count, type, op);
  }

  /** Starts a call of {@code exScan} with these arguments ({@code MPI_Iexscan}). */
  public final Request iExScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> core().iexscan(Buffers.of(buf, count, type), Op.core(op, type)));
  }

  /** The same on NIO buffers, as Open MPI declares it. */
  public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) buf, count, type, op);
  }
}
