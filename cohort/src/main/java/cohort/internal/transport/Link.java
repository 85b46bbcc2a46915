package cohort.internal.transport;

import org.jspecify.annotations.Nullable;

/**
 * One endpoint's two-way connection to another, which delivers frames in order. No method blocks.
 * Only the holder of the endpoint's lock uses it.
 *
 * <p>A frame is a kind, four words that mean nothing to the transport, and a payload.
 */
public interface Link {
  /** Kinds are above 0 and below this. */
  int KINDS = 128;

  /**
   * A frame may arrive in pieces. Each repeats its words, and all but the first have this added to
   * their kind.
   */
  int CONTINUED = KINDS;

  /** A payload up to this long is never split. */
  int WHOLE_BYTES = 128;

  /**
   * A longer payload is split only at multiples of this, unless it has been given a {@linkplain
   * Port.Listener#landing landing}.
   */
  int FRAGMENT_UNIT = 64;

  /**
   * Sends a frame whose words {@code c} and {@code d} are 0, and whose payload is the low {@code
   * length} bytes of {@code word}. Returns false, having sent nothing, if the link is full.
   */
  boolean offerWord(int kind, long a, long b, long word, int length);

  /**
   * Sends one frame with as much of the payload as suits the link, and advances the position.
   * Returns false if the link is full. If that, or if reading the payload throws, nothing is sent.
   * While some of the payload is left, the frame may wait for the next offer.
   */
  boolean offer(Outgoing outgoing);

  /** Whether the peer has consumed the frames up to an {@link Outgoing#lentUntil}. */
  default boolean hasPassed(long mark) {
    return true;
  }

  /** The next frame, or null. It stays the next one, and stays valid, until {@link #consume}. */
  @Nullable Frame peek();

  /**
   * As {@link #peek}, but null unless the next frame is this {@linkplain #offerWord word}. Only the
   * view's {@code word} is certain to be set.
   *
   * @param spins how often to look again while there is no frame at all
   */
  default @Nullable Frame peekWord(int kind, long a, long b, int length, int spins) {
    Frame next = peek(spins);
    return next != null
            && next.isWord
            && next.kind == kind
            && next.a == a
            && next.b == b
            && next.length == length
        ? next
        : null;
  }

  /** As {@link #peek}, but looks again so many times while there is no frame. */
  default @Nullable Frame peek(int spins) {
    Frame next = peek();
    for (; next == null && spins > 0; spins--) {
      Thread.onSpinWait();
      next = peek();
    }
    return next;
  }

  /** Releases the frame that {@link #peek} has just returned. */
  void consume();

  /** The peer has died, and the link is not used again: takes back what the peer was holding. */
  default void abandon() {}
}
