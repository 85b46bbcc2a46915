package cohort.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.data.Span;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Stands in for an endpoint on a transport. For one thread at a time. */
public final class Station implements Port.Listener {
  public static final int KIND = 5;
  private static final int DEADLINE_SECONDS = 30;

  public final EndpointId id;
  public final Port port;
  public final List<EndpointId> linked = new CopyOnWriteArrayList<>();
  public boolean mayHold;

  /** Whether {@link #receive} offers its array as a landing, and how many bytes have used that. */
  public boolean offersLanding;

  public long landed;
  private MemorySegment unfilled = MemorySegment.NULL;
  private final Semaphore wakes = new Semaphore(0);

  public Station(Transport transport, ProcessId process, int index) {
    id = new EndpointId(process, index);
    port = transport.open(id, this);
  }

  @SuppressWarnings("ThreadPriorityCheck") // Polls as an endpoint does, on a crowded machine.
  public static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(DEADLINE_SECONDS);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("waited in vain for " + what);
      }
      Thread.yield();
    }
  }

  public static Outgoing outgoing(Span data) {
    Outgoing outgoing = new Outgoing();
    outgoing.setHeader(KIND, 1, -2, 3, -4);
    outgoing.data.set(data);
    outgoing.end = data.bytes();
    return outgoing;
  }

  @Override
  public void linked(Port where, EndpointId peer) {
    linked.add(peer);
  }

  @Override
  public void wake() {
    wakes.release();
  }

  @Override
  public boolean mayHold() {
    return mayHold;
  }

  @Override
  public MemorySegment landing(EndpointId peer, Frame header) {
    return offersLanding ? unfilled.asSlice(0, header.length) : null;
  }

  public void awaitWake() throws InterruptedException {
    assertThat(wakes.tryAcquire(DEADLINE_SECONDS, TimeUnit.SECONDS)).as("woken").isTrue();
  }

  public void sendWord(EndpointId to, long word) {
    Link link = port.link(to);
    await("room", () -> link.offerWord(KIND, 1, -2, word, Long.BYTES));
  }

  public void send(EndpointId to, Span data) {
    Link link = port.link(to);
    Outgoing outgoing = outgoing(data);
    do {
      await("room", () -> link.offer(outgoing));
    } while (outgoing.position < outgoing.end);
  }

  public Frame peek(EndpointId from) {
    Link link = port.link(from);
    await("a frame", () -> port.poll() >= 0 && link.peek() != null);
    return link.peek();
  }

  public long receiveWord(EndpointId from) {
    Frame frame = peek(from);
    assertThat(new long[] {frame.kind, frame.a, frame.b, frame.c, frame.d, frame.length})
        .containsExactly(KIND, 1, -2, 0, 0, Long.BYTES);
    assertThat(frame.isWord).isTrue();
    long word = frame.word;
    port.link(from).consume();
    return word;
  }

  /** Puts a payload together, and checks that it was split only as the contract allows. */
  public byte[] receive(EndpointId from, int length) {
    byte[] bytes = new byte[length];
    Span target = new Span();
    target.setBytes(bytes, length);
    int position = 0;
    do {
      unfilled = MemorySegment.ofArray(bytes).asSlice(position);
      Frame frame = peek(from);
      assertThat(offersLanding || position % Link.FRAGMENT_UNIT == 0).isTrue();
      landed += frame.hasLanded ? frame.length : 0;
      assertThat(position == 0 ? frame.kind : frame.kind & ~Link.CONTINUED).isEqualTo(KIND);
      assertThat(new long[] {frame.a, frame.b, frame.c, frame.d}).containsExactly(1, -2, 3, -4);
      assertThat(frame.length)
          .isBetween(length <= Link.WHOLE_BYTES ? length : 1, length - position);
      frame.unpack(target, position, frame.length);
      position += frame.length;
      port.link(from).consume();
    } while (position < length);
    return bytes;
  }
}
