package cohort;

/**
 * Turns objects into bytes and back, for {@link ObjectMessages}. Both ends must use codecs that
 * agree. A codec never sees null, runs only on the thread that calls Cohort, and may throw
 * anything.
 *
 * @param <T> the type of the objects
 */
public interface Codec<T> {
  /** The value's bytes. The array is Cohort's until the send is complete. */
  byte[] encode(T value) throws Exception;

  /** The value that the bytes stand for. The array is the codec's to keep. */
  T decode(byte[] bytes) throws Exception;

  /**
   * One direction of a codec.
   *
   * @param <A> what it takes
   * @param <B> what it gives
   */
  @FunctionalInterface
  interface Conversion<A, B> {
    /** Converts one value. */
    B apply(A value) throws Exception;
  }

  /** A codec of two functions. */
  static <T> Codec<T> of(Conversion<T, byte[]> encoder, Conversion<byte[], T> decoder) {
    return new Codec<>() {
      @Override
      public byte[] encode(T value) throws Exception {
        return encoder.apply(value);
      }

      @Override
      public T decode(byte[] bytes) throws Exception {
        return decoder.apply(bytes);
      }
    };
  }
}
