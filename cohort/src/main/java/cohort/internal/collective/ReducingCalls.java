package cohort.internal.collective;

import cohort.Buf;
import cohort.Datatype;
import cohort.Op;
import cohort.PersistentRequest;
import cohort.ReducingCollectives;
import cohort.Request;
import cohort.internal.engine.Context;
import org.jspecify.annotations.Nullable;

/** The part of {@link CollectiveCalls} that combines data. */
public interface ReducingCalls extends ReducingCollectives {
  Context context();

  @Override
  default void reduce(@Nullable Buf send, @Nullable Buf recv, Op op, int root) {
    Call.blocking(context(), Collective.REDUCE).send(send).recv(recv).op(op).root(root).perform();
  }

  @Override
  default Request ireduce(@Nullable Buf send, @Nullable Buf recv, Op op, int root) {
    return Call.nonblocking(context(), Collective.REDUCE)
        .send(send)
        .recv(recv)
        .op(op)
        .root(root)
        .start();
  }

  @Override
  default PersistentRequest reduceInit(@Nullable Buf send, @Nullable Buf recv, Op op, int root) {
    return Call.persistent(context(), Collective.REDUCE)
        .send(send)
        .recv(recv)
        .op(op)
        .root(root)
        .prepare();
  }

  @Override
  default void allreduce(Buf send, Buf recv, Op op) {
    if (!WordCalls.tryReduce(context(), Collective.ALLREDUCE, send, recv, op)) {
      Call.blocking(context(), Collective.ALLREDUCE).send(send).recv(recv).op(op).perform();
    }
  }

  @Override
  default Request iallreduce(Buf send, Buf recv, Op op) {
    return Call.nonblocking(context(), Collective.ALLREDUCE).send(send).recv(recv).op(op).start();
  }

  @Override
  default PersistentRequest allreduceInit(Buf send, Buf recv, Op op) {
    return Call.persistent(context(), Collective.ALLREDUCE).send(send).recv(recv).op(op).prepare();
  }

  @Override
  default void reduceScatterBlock(Buf send, Buf recv, Op op) {
    Call.blocking(context(), Collective.REDUCE_SCATTER_BLOCK)
        .send(send)
        .recv(recv)
        .op(op)
        .perform();
  }

  @Override
  default Request ireduceScatterBlock(Buf send, Buf recv, Op op) {
    return Call.nonblocking(context(), Collective.REDUCE_SCATTER_BLOCK)
        .send(send)
        .recv(recv)
        .op(op)
        .start();
  }

  @Override
  default PersistentRequest reduceScatterBlockInit(Buf send, Buf recv, Op op) {
    return Call.persistent(context(), Collective.REDUCE_SCATTER_BLOCK)
        .send(send)
        .recv(recv)
        .op(op)
        .prepare();
  }

  @Override
  default void reduceScatter(Buf send, Buf recv, long[] counts, Op op) {
    Call.blocking(context(), Collective.REDUCE_SCATTER)
        .send(send)
        .recv(recv)
        .counts(counts)
        .op(op)
        .perform();
  }

  @Override
  default Request ireduceScatter(Buf send, Buf recv, long[] counts, Op op) {
    return Call.nonblocking(context(), Collective.REDUCE_SCATTER)
        .send(send)
        .recv(recv)
        .counts(counts)
        .op(op)
        .start();
  }

  @Override
  default PersistentRequest reduceScatterInit(Buf send, Buf recv, long[] counts, Op op) {
    return Call.persistent(context(), Collective.REDUCE_SCATTER)
        .send(send)
        .recv(recv)
        .counts(counts)
        .op(op)
        .prepare();
  }

  @Override
  default void scan(Buf send, Buf recv, Op op) {
    if (!WordCalls.tryReduce(context(), Collective.SCAN, send, recv, op)) {
      Call.blocking(context(), Collective.SCAN).send(send).recv(recv).op(op).perform();
    }
  }

  @Override
  default Request iscan(Buf send, Buf recv, Op op) {
    return Call.nonblocking(context(), Collective.SCAN).send(send).recv(recv).op(op).start();
  }

  @Override
  default PersistentRequest scanInit(Buf send, Buf recv, Op op) {
    return Call.persistent(context(), Collective.SCAN).send(send).recv(recv).op(op).prepare();
  }

  @Override
  default void exscan(Buf send, @Nullable Buf recv, Op op) {
    if (!WordCalls.tryReduce(context(), Collective.EXSCAN, send, recv, op)) {
      Call.blocking(context(), Collective.EXSCAN).send(send).recv(recv).op(op).perform();
    }
  }

  @Override
  default Request iexscan(Buf send, @Nullable Buf recv, Op op) {
    return Call.nonblocking(context(), Collective.EXSCAN).send(send).recv(recv).op(op).start();
  }

  @Override
  default PersistentRequest exscanInit(Buf send, @Nullable Buf recv, Op op) {
    return Call.persistent(context(), Collective.EXSCAN).send(send).recv(recv).op(op).prepare();
  }

  @Override
  default int allreduce(int value, Op op) {
    return (int) allreduceBits(value, Datatype.INT, op);
  }

  @Override
  default long allreduce(long value, Op op) {
    return allreduceBits(value, Datatype.LONG, op);
  }

  @Override
  default double allreduce(double value, Op op) {
    return Double.longBitsToDouble(
        allreduceBits(Double.doubleToRawLongBits(value), Datatype.DOUBLE, op));
  }

  private long allreduceBits(long bits, Datatype type, Op op) {
    return WordCalls.reduce(context(), Collective.ALLREDUCE, bits, type, op);
  }
}
