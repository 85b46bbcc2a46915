package cohort.internal.object;

import cohort.Codec;
import cohort.Collectives;
import cohort.ErrorClass;
import cohort.ObjectMessages;
import cohort.Pending;
import cohort.Received;
import cohort.Request;
import cohort.Status;
import cohort.internal.engine.Context;
import cohort.internal.engine.Operation;
import cohort.internal.engine.PendingValue;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the object calls into packets, and those into operations and collectives. */
public interface ObjectCalls extends ObjectMessages, Collectives {
  Context context();

  @Override
  default <T> void sendObject(@Nullable T value, Codec<T> codec, int dest, int tag) {
    startSend("sendObject", value, codec, dest, tag).finish();
  }

  @Override
  default <T> Request isendObject(@Nullable T value, Codec<T> codec, int dest, int tag) {
    return startSend("isendObject", value, codec, dest, tag);
  }

  @Override
  default <T> Received<T> recvObjectWithStatus(Codec<T> codec, int source, int tag) {
    PacketReceive receive = startReceive("recvObject", codec, source, tag);
    Status status = receive.await();
    return new Received<>(decode("recvObject", receive, codec), status.source(), status.tag());
  }

  @Override
  default <T> Pending<T> irecvObject(Codec<T> codec, int source, int tag) {
    PacketReceive receive = startReceive("irecvObject", codec, source, tag);
    return new PendingValue<>(receive, () -> decode("irecvObject", receive, codec));
  }

  @Override
  default <T> T bcastObject(@Nullable T value, Codec<T> codec, int root) {
    return collective("bcastObject", codec).bcast(value, root);
  }

  @Override
  default <T> List<T> gatherObjects(@Nullable T value, Codec<T> codec, int root) {
    return collective("gatherObjects", codec).gather(value, root);
  }

  @Override
  default <T> T scatterObjects(@Nullable List<? extends T> values, Codec<T> codec, int root) {
    return collective("scatterObjects", codec).scatter(values, root);
  }

  @Override
  default <T> List<T> allgatherObjects(@Nullable T value, Codec<T> codec) {
    return collective("allgatherObjects", codec).allgather(value);
  }

  @Override
  default <T> List<T> alltoallObjects(List<? extends T> values, Codec<T> codec) {
    return collective("alltoallObjects", codec).alltoall(values);
  }

  @Override
  default <T> @Nullable T reduceObjects(
      @Nullable T value, Codec<T> codec, BinaryOperator<T> function, int root) {
    return collective("reduceObjects", codec).reduce(value, function, root);
  }

  @Override
  default <T> T allreduceObjects(@Nullable T value, Codec<T> codec, BinaryOperator<T> function) {
    return collective("allreduceObjects", codec).allreduce(value, function);
  }

  private <T> ObjectCollective<T> collective(String call, Codec<T> codec) {
    return new ObjectCollective<>(this, context(), call, codec);
  }

  private <T> Operation startSend(
      String call, @Nullable T value, Codec<T> codec, int dest, int tag) {
    Context context = context();
    context.checkSend(call, dest, tag);
    Arguments.checkPresent(context, call, codec, "codec");
    try {
      Packet packet = Coding.encode(value, codec, context.rank);
      return PacketSend.start(context, call, packet, context.id, dest, tag);
    } catch (Fault fault) {
      throw fault.error(context, call);
    }
  }

  private PacketReceive startReceive(String call, Codec<?> codec, int source, int tag) {
    Context context = context();
    context.checkReceive(call, source, tag);
    Arguments.checkPresent(context, call, codec, "codec");
    PacketReceive receive = new PacketReceive(context, call, context.id, source, tag);
    receive.launch();
    return receive;
  }

  private <T> T decode(String call, PacketReceive receive, Codec<T> codec) {
    Status status = receive.currentStatus();
    if (status.cancelled()) {
      throw context()
          .error(ErrorClass.REQUEST, call, "the receive was cancelled, so it has no object");
    }
    try {
      return Coding.decode(receive.packet(), codec, status.source());
    } catch (Fault fault) {
      throw fault.error(context(), call);
    }
  }
}
