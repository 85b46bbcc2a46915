package cohort.internal.engine;

import cohort.internal.data.Span;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Moves a long message between two endpoints of one process with a single copy. After the usual
 * ANNOUNCE the receiver finds the {@link Send} itself, opens its loan and says SHARE. Each side
 * then copies a piece a poll, from opposite ends, so a sender that waits does about half and one
 * that computes does none. If the sender finishes the last piece it says COPIED. Either way the
 * receiver ends the loan, with a GRANT of no bytes.
 *
 * <p>The receiver sets all the fields before its store to {@link #unclaimed}, and the sender reads
 * them only while it holds a piece. So a sender that is late for one message does no harm to the
 * next.
 */
final class Loan {
  private static final int PIECES = 8;
  private static final long LEAST_PIECE_BYTES = 32 << 10;

  /** A piece is copied under an endpoint's lock. */
  private static final long MOST_PIECE_BYTES = 512 << 10;

  /** Where a reduction may be cut. */
  private static final long PIECE_ALIGNMENT = 64;

  /** One side's own views, since a span is for one thread. */
  private static final class Hand {
    final Span source = new Span();
    final Span target = new Span();
    final Span operand = new Span();
    boolean fromFront;
  }

  private final Send send;
  private final Hand senders = new Hand();
  private final Hand receivers = new Hand();

  /** The pieces from the high half up to the low half, exclusive. */
  private final AtomicLong unclaimed = new AtomicLong();

  private final AtomicInteger unfinished = new AtomicInteger();
  private @Nullable Combiner combiner;
  private long bytes;
  private long pieceBytes;
  private int receiveId;

  /** What a copy threw, and at the end, what the send must report. */
  private volatile @Nullable RuntimeException thrown;

  private @Nullable RuntimeException unreadable;

  private Loan(Send send) {
    this.send = send;
  }

  /** The loan of an announced send, or null if its data has to go through the transport. */
  static @Nullable Loan of(Peer sender, int sendId, Receive receive) {
    if (sender.sibling == null || receive.owner != null || receive.bytes <= Send.PROMPT_BYTES) {
      return null;
    }
    Send send = sender.sibling.sends.get(sendId);
    if (send.owner != null) {
      return null;
    }
    if (send.loan == null) {
      send.loan = new Loan(send);
    }
    return send.loan;
  }

  void open(Receive receive, int id) {
    bytes = receive.bytes;
    combiner = receive.combiner;
    receiveId = id;
    long even = Math.ceilDiv(bytes, PIECES * PIECE_ALIGNMENT) * PIECE_ALIGNMENT;
    pieceBytes = Math.clamp(even, LEAST_PIECE_BYTES, MOST_PIECE_BYTES);
    // Each endpoint keeps to its end whichever way the data goes, and so finds it in its cache.
    boolean lesser = receive.endpoint.id.address().compareTo(send.endpoint.id.address()) < 0;
    prepare(receivers, receive, lesser);
    prepare(senders, receive, !lesser);
    int pieces = Math.toIntExact(Math.ceilDiv(bytes, pieceBytes));
    unfinished.set(pieces);
    unclaimed.set(pieces);
  }

  private void prepare(Hand hand, Receive receive, boolean fromFront) {
    hand.fromFront = fromFront;
    hand.source.set(send.data);
    hand.target.set(receive.data);
    if (combiner != null) {
      hand.operand.set(combiner.operand);
    }
  }

  /** The sender's turn. */
  void push(Outbox toReceiver) {
    if (copyPiece(senders, send)) {
      // Until it hears this the receiver leaves the loan open, so its id still stands.
      toReceiver.control(Protocol.COPIED, receiveId, 0, 0, 0);
    }
  }

  /** The receiver's turn. Says whether it has finished the last piece. */
  boolean pull(Receive receive) {
    return copyPiece(receivers, receive);
  }

  private boolean copyPiece(Hand hand, Operation side) {
    long range;
    do {
      range = unclaimed.get();
      if (range >>> 32 == (int) range) {
        return false;
      }
    } while (!unclaimed.compareAndSet(range, hand.fromFront ? range + (1L << 32) : range - 1));
    long position = (hand.fromFront ? range >>> 32 : (int) range - 1) * pieceBytes;
    long length = Math.min(pieceBytes, bytes - position);
    try {
      if (combiner == null) {
        Span.copy(hand.source, position, hand.target, position, length);
      } else {
        combiner.combineRange(hand.source, hand.operand, hand.target, position, length);
      }
    } catch (IllegalStateException closed) {
      thrown = closed;
    }
    if (unfinished.decrementAndGet() == 0) {
      return true;
    }
    side.resumeSoon();
    return false;
  }

  /** For the receiver, once every piece is finished. Fails whichever side a closed arena hit. */
  void close(Receive receive) {
    RuntimeException closed = thrown;
    if (closed != null) {
      thrown = null;
      if (send.data.isAlive()) {
        receive.failUnreadable(closed);
      } else {
        unreadable = closed;
        receive.failBySender();
      }
    }
    clear(senders);
    clear(receivers);
  }

  private static void clear(Hand hand) {
    hand.source.clear();
    hand.target.clear();
    hand.operand.clear();
  }

  /** For the sender, on the GRANT that ends its message. */
  void reclaim() {
    if (unreadable != null) {
      send.failUnreadable(unreadable);
      unreadable = null;
    }
  }
}
