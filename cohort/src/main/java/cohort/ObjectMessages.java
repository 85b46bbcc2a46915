package cohort;

import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Messages and collectives that carry Java objects, with no size given by the receiver. They
 * allocate what they return and may serialize, so each has {@code Object} in its name; the calls
 * that take a {@link Buf} are the fast ones.
 *
 * <p>Each call has a form with a {@link Codec}, and one with the expected class, which uses the
 * {@link StandardCodec}. Any value may be null. What arrives is always a copy, also from this rank.
 * Encoding, decoding and combining run on the calling thread.
 *
 * <p>Object messages share tags, wildcards and the ordering rule with {@link PointToPoint}'s, but
 * only the calls here can receive them, and a probe does not tell their size. The collectives
 * follow the rules of {@link Collectives}, on intercommunicators too.
 *
 * <p>An object that cannot be encoded throws {@link ErrorClass#TYPE} at its sender; a send then
 * sends nothing, and in a collective the other ranks throw too, naming the sender. An object that
 * cannot be decoded, or is of another class than expected, is used up and throws {@link
 * ErrorClass#TYPE} where it arrives. No rank is left waiting, and the communicator still works.
 */
public interface ObjectMessages {
  /** Sends an object, and returns when it may be changed again. */
  <T> void sendObject(@Nullable T value, Codec<T> codec, int dest, int tag);

  /** As {@link #sendObject(Object, Codec, int, int)}, with the standard codec. */
  default void sendObject(@Nullable Object value, int dest, int tag) {
    sendObject(value, new StandardCodec<Object>(Object.class), dest, tag);
  }

  /**
   * Starts sending an object, which must not be changed until the request is complete. The send of
   * a large one cannot be cancelled.
   */
  <T> Request isendObject(@Nullable T value, Codec<T> codec, int dest, int tag);

  /** As {@link #isendObject(Object, Codec, int, int)}, with the standard codec. */
  default Request isendObject(@Nullable Object value, int dest, int tag) {
    return isendObject(value, new StandardCodec<Object>(Object.class), dest, tag);
  }

  /** Receives one object; null from {@link Comm#PROC_NULL}. */
  default <T> T recvObject(Codec<T> codec, int source, int tag) {
    return recvObjectWithStatus(codec, source, tag).value();
  }

  /** As {@link #recvObject(Codec, int, int)}, with the standard codec. */
  default <T> T recvObject(Class<T> type, int source, int tag) {
    return recvObject(new StandardCodec<T>(type), source, tag);
  }

  /** Receives one object, and tells its sender and tag. */
  <T> Received<T> recvObjectWithStatus(Codec<T> codec, int source, int tag);

  /** As {@link #recvObjectWithStatus(Codec, int, int)}, with the standard codec. */
  default <T> Received<T> recvObjectWithStatus(Class<T> type, int source, int tag) {
    return recvObjectWithStatus(new StandardCodec<T>(type), source, tag);
  }

  /**
   * Starts receiving an object. {@link Pending#await} tells its sender and tag, and {@link
   * Pending#get} decodes it, or throws if the receive was cancelled.
   */
  <T> Pending<T> irecvObject(Codec<T> codec, int source, int tag);

  /** As {@link #irecvObject(Codec, int, int)}, with the standard codec. */
  default <T> Pending<T> irecvObject(Class<T> type, int source, int tag) {
    return irecvObject(new StandardCodec<T>(type), source, tag);
  }

  /**
   * Collective: returns the root's object, which at the root is the very one given. Other ranks'
   * values are ignored.
   */
  <T> T bcastObject(@Nullable T value, Codec<T> codec, int root);

  /** As {@link #bcastObject(Object, Codec, int)}, with the standard codec. */
  default <T> T bcastObject(@Nullable T value, Class<T> type, int root) {
    return bcastObject(value, new StandardCodec<T>(type), root);
  }

  /** Collective: every rank's object in rank order at the root, and an empty list elsewhere. */
  <T> List<T> gatherObjects(@Nullable T value, Codec<T> codec, int root);

  /** As {@link #gatherObjects(Object, Codec, int)}, with the standard codec. */
  default <T> List<T> gatherObjects(@Nullable T value, Class<T> type, int root) {
    return gatherObjects(value, new StandardCodec<T>(type), root);
  }

  /** Collective: returns this rank's element of the root's list. Other ranks' lists are ignored. */
  <T> T scatterObjects(@Nullable List<? extends T> values, Codec<T> codec, int root);

  /** As {@link #scatterObjects(List, Codec, int)}, with the standard codec. */
  default <T> T scatterObjects(@Nullable List<? extends T> values, Class<T> type, int root) {
    return scatterObjects(values, new StandardCodec<T>(type), root);
  }

  /** Collective: every rank's object, in rank order. */
  <T> List<T> allgatherObjects(@Nullable T value, Codec<T> codec);

  /** As {@link #allgatherObjects(Object, Codec)}, with the standard codec. */
  default <T> List<T> allgatherObjects(@Nullable T value, Class<T> type) {
    return allgatherObjects(value, new StandardCodec<T>(type));
  }

  /** Collective: sends element j to rank j, and returns what each rank sent to this one. */
  <T> List<T> alltoallObjects(List<? extends T> values, Codec<T> codec);

  /** As {@link #alltoallObjects(List, Codec)}, with the standard codec. */
  default <T> List<T> alltoallObjects(List<? extends T> values, Class<T> type) {
    return alltoallObjects(values, new StandardCodec<T>(type));
  }

  /**
   * Collective: the ranks' objects combined at the root, and null elsewhere. The function must be
   * associative; its left operand always comes from the lower ranks. It gets copies, so it may
   * change and return one. If it throws, every rank throws {@link ErrorClass#OP}.
   */
  <T> @Nullable T reduceObjects(
      @Nullable T value, Codec<T> codec, BinaryOperator<T> function, int root);

  /** As {@link #reduceObjects(Object, Codec, BinaryOperator, int)}, with the standard codec. */
  default <T> @Nullable T reduceObjects(
      @Nullable T value, Class<T> type, BinaryOperator<T> function, int root) {
    return reduceObjects(value, new StandardCodec<T>(type), function, root);
  }

  /** Collective: as {@code reduceObjects}, with a copy of the one result on every rank. */
  <T> T allreduceObjects(@Nullable T value, Codec<T> codec, BinaryOperator<T> function);

  /** As {@link #allreduceObjects(Object, Codec, BinaryOperator)}, with the standard codec. */
  default <T> T allreduceObjects(@Nullable T value, Class<T> type, BinaryOperator<T> function) {
    return allreduceObjects(value, new StandardCodec<T>(type), function);
  }
}
