package cohort.internal.engine;

import cohort.internal.engine.KeyedQueues.Node;
import cohort.internal.transport.Frame;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message that came before its receive: the envelope and, if it is eager, the data so far. */
final class Arrival implements Sink {
  private static final byte[] NO_BYTES = {};

  long contextId;
  long envelope;
  long total;
  int sendId;
  boolean eager;
  boolean isBroken;
  long order;

  int arrived;
  boolean isWord;
  long word;
  byte[] bytes = NO_BYTES;

  private @Nullable Peer sender;
  private final Node<Arrival> exact = new Node<>(this);
  private @Nullable Node<Arrival> anyTag;
  private @Nullable Node<Arrival> anySource;
  private @Nullable Node<Arrival> anything;

  void describe(Peer from, Frame frame, long length) {
    sender = from;
    contextId = frame.a;
    envelope = frame.b;
    total = length;
    sendId = (int) frame.d;
    eager = frame.kind == Protocol.MESSAGE;
    isWord = frame.isWord;
    isBroken = false;
    arrived = 0;
  }

  Peer sender() {
    return Objects.requireNonNull(sender);
  }

  /** Whether more of an eager message is still to come. */
  boolean isPartial() {
    return eager && arrived < total && !isBroken;
  }

  /** Whether its sender died before all of it had come. */
  boolean isCutShort() {
    return sender().isDead && (!eager || isPartial());
  }

  @Override
  public void take(Frame frame) {
    if (isWord) {
      word = frame.word;
    } else {
      MemorySegment.copy(
          frame.memory, ValueLayout.JAVA_BYTE, frame.offset, bytes, arrived, frame.length);
    }
    arrived += frame.length;
  }

  @Override
  public void broken() {
    isBroken = true;
  }

  /** This message's place in the queue for one wildcard pattern. */
  Node<Arrival> node(int pattern) {
    return switch (pattern) {
      case 0 -> exact;
      case 1 -> {
        anyTag = orNew(anyTag);
        yield anyTag;
      }
      case 2 -> {
        anySource = orNew(anySource);
        yield anySource;
      }
      default -> {
        anything = orNew(anything);
        yield anything;
      }
    };
  }

  private Node<Arrival> orNew(@Nullable Node<Arrival> node) {
    return node != null ? node : new Node<>(this);
  }
}
