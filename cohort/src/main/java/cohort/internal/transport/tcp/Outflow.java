package cohort.internal.transport.tcp;

import cohort.internal.os.NativeSocket;
import cohort.internal.transport.Outgoing;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the frames of all links to a connection. What the socket does not take of a frame waits in
 * one block, and further frames are refused until that has gone. Thread-safe.
 *
 * <p>Small frames that come in a burst are held back, if their endpoint agrees, to share one system
 * call. The first ones of a burst are not, so that a lone send never waits.
 */
final class Outflow {
  private static final long BURST_GAP_NANOS = 5_000;
  private static final int SENT_AT_ONCE = 2;
  private static final int MOST_HELD_PAYLOAD = 8 << 10;
  private static final int MOST_HELD = 32 << 10;
  private static final int MOST_PACKED = Block.LARGE - Block.SMALL;

  /** From here on, writing from the user's memory beats packing it behind the header. */
  private static final int LEAST_IN_PLACE = 16 << 10;

  private final Connection connection;
  private final Pipe pipe;
  private final BlockPool pool;

  /** The bytes from {@link #sent} to {@link #filled} are still to be written. */
  private @Nullable Block block;

  private int sent;
  private int filled;
  private volatile boolean blocked;
  private long lastFrameNanos;
  private int burst;

  Outflow(Connection connection, Pipe pipe, BlockPool pool) {
    this.connection = connection;
    this.pipe = pipe;
    this.pool = pool;
  }

  /** Whether bytes wait for room in the socket. */
  boolean isBlocked() {
    return blocked;
  }

  synchronized boolean offerWord(TcpLink link, long shape, long a, long b, long word)
      throws IOException {
    Block into = room(Framing.HEADER);
    if (into == null) {
      return false;
    }
    Framing.write(into.memory, filled, shape, link.outwardRoute, a, b, word, 0);
    filled += Framing.HEADER;
    holdOrWrite(link);
    return true;
  }

  synchronized boolean offer(TcpLink link, Outgoing frame) throws IOException {
    long left = frame.end - frame.position;
    NativeSocket socket = left < LEAST_IN_PLACE ? null : pipe.direct();
    MemorySegment payload = socket == null ? null : inPlace(frame, left);
    int length = (int) (payload != null ? payload.byteSize() : Math.min(left, MOST_PACKED));
    Block into = room(Framing.HEADER + (payload != null ? 0 : length));
    if (into == null) {
      return false;
    }
    long shape = Framing.shape(frame.kind, length);
    Framing.write(
        into.memory, filled, shape, link.outwardRoute, frame.a, frame.b, frame.c, frame.d);
    if (socket != null && payload != null) {
      writeInPlace(socket, into, payload, length < left);
    } else {
      frame.data.pack(frame.position, into.memory, filled + Framing.HEADER, length);
      filled += Framing.HEADER + length;
      if (length > 0 && length <= MOST_HELD_PAYLOAD) {
        holdOrWrite(link);
      } else {
        write(length < left);
      }
    }
    frame.position += length;
    return true;
  }

  /** Writes what waits, as far as the socket takes it. */
  synchronized void flush() throws IOException {
    if (sent < filled) {
      write(false);
    }
  }

  /** An endpoint has stopped sending, for now. */
  synchronized void endBurst() throws IOException {
    burst = 0;
    flush();
  }

  /** Gives up the block, unless bytes wait in it; says whether there is none now. */
  synchronized boolean trim() {
    if (block != null && filled == 0) {
      pool.give(block);
      block = null;
    }
    return block == null;
  }

  /** The block, with room for a frame at {@link #filled}, or null if the socket is full. */
  private @Nullable Block room(int bytes) throws IOException {
    Block current = block;
    if (current != null && !blocked && filled + bytes <= current.size) {
      return current;
    }
    flush();
    if (blocked) {
      return null;
    }
    // Only a burst or a long frame outgrows a small block.
    int size = current == null && bytes <= Block.SMALL ? Block.SMALL : Block.LARGE;
    if (current == null || current.size < size) {
      trim();
      block = pool.take(size);
      connection.changed();
    }
    return block;
  }

  private void holdOrWrite(TcpLink link) throws IOException {
    if (!link.port.mayHold()) {
      burst = 0;
      write(false);
      return;
    }
    long now = System.nanoTime();
    burst = now - lastFrameNanos < BURST_GAP_NANOS ? Math.min(burst, SENT_AT_ONCE) + 1 : 1;
    if (burst > SENT_AT_ONCE && filled < MOST_HELD) {
      lastFrameNanos = now;
      link.port.hold(connection);
      connection.flushSoon();
    } else {
      write(false);
      lastFrameNanos = System.nanoTime();
    }
  }

  private void write(boolean more) throws IOException {
    sent += pipe.write(Objects.requireNonNull(block), sent, filled, more);
    settle();
  }

  /** Memory that cannot be read is left to packing, which says so before any byte has gone. */
  private static @Nullable MemorySegment inPlace(Outgoing frame, long left) {
    MemorySegment payload =
        frame.data.contiguous(frame.position, Math.min(left, Framing.MOST_PAYLOAD));
    return payload != null
            && payload.scope().isAlive()
            && payload.isAccessibleBy(Thread.currentThread())
        ? payload
        : null;
  }

  private void writeInPlace(NativeSocket socket, Block into, MemorySegment payload, boolean more)
      throws IOException {
    filled += Framing.HEADER;
    sent += pipe.write(into, sent, filled, true);
    try {
      int taken = sent == filled ? socket.send(payload, more) : 0;
      if (taken < payload.byteSize()) {
        keep(into, payload.asSlice(taken));
      }
    } catch (IllegalStateException closed) {
      throw new IOException("a buffer's arena was closed in the middle of its send", closed);
    }
    settle();
  }

  /** The user may have the buffer back, but a frame that has begun must be finished. */
  private void keep(Block current, MemorySegment rest) {
    Block into = current;
    if (filled + rest.byteSize() > current.size) {
      into = pool.take(Block.HUGE);
      MemorySegment.copy(current.memory, sent, into.memory, 0, filled - sent);
      filled -= sent;
      sent = 0;
      pool.give(current);
      block = into;
    }
    MemorySegment.copy(rest, 0, into.memory, filled, rest.byteSize());
    filled += (int) rest.byteSize();
  }

  private void settle() {
    boolean drained = sent == filled;
    if (drained) {
      sent = 0;
      filled = 0;
    }
    if (blocked == drained) {
      blocked = !drained;
      if (drained) {
        connection.hasRoom();
      } else {
        connection.flushSoon();
      }
    }
  }
}
