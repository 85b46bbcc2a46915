package cohort.internal.transport.tcp;

import cohort.internal.transport.Outgoing;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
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

  /** From here on, writing from the user's memory beats packing it behind the header. */
  private static final int LEAST_GATHERED = 16 << 10;

  private final Connection connection;
  private final SocketChannel channel;
  private final BlockPool pool;
  private final ByteBuffer[] gathered = new ByteBuffer[2];

  /** The bytes from {@link #sent} to {@link #filled} are still to be written. */
  private @Nullable Block block;

  private int sent;
  private int filled;
  private volatile boolean blocked;
  private long lastFrameNanos;
  private int burst;

  Outflow(Connection connection, SocketChannel channel, BlockPool pool) {
    this.connection = connection;
    this.channel = channel;
    this.pool = pool;
  }

  /** Whether bytes wait for room in the socket. */
  boolean isBlocked() {
    return blocked;
  }

  synchronized boolean offerWord(TcpLink link, long shape, long a, long b, long word)
      throws IOException {
    Block into = room(Wire.HEADER);
    if (into == null) {
      return false;
    }
    Wire.write(into.memory, filled, shape, link.outwardRoute, a, b, word, 0);
    filled += Wire.HEADER;
    holdOrWrite(link);
    return true;
  }

  synchronized boolean offer(TcpLink link, Outgoing frame) throws IOException {
    int length = (int) Math.min(frame.end - frame.position, Wire.MOST_PAYLOAD);
    Block into = room(Wire.HEADER + length);
    if (into == null) {
      return false;
    }
    long shape = Wire.shape(frame.kind, length);
    Wire.write(into.memory, filled, shape, link.outwardRoute, frame.a, frame.b, frame.c, frame.d);
    MemorySegment payload =
        length < LEAST_GATHERED ? null : frame.data.contiguous(frame.position, length);
    if (payload != null && payload.isNative()) {
      writeGathered(into, payload);
    } else {
      frame.data.pack(frame.position, into.memory, filled + Wire.HEADER, length);
      filled += Wire.HEADER + length;
      if (length > 0 && length <= MOST_HELD_PAYLOAD) {
        holdOrWrite(link);
      } else {
        write();
      }
    }
    frame.position += length;
    return true;
  }

  /** Writes what waits, as far as the socket takes it. */
  synchronized void flush() throws IOException {
    if (sent < filled) {
      write();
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
      write();
      return;
    }
    long now = System.nanoTime();
    burst = now - lastFrameNanos < BURST_GAP_NANOS ? Math.min(burst, SENT_AT_ONCE) + 1 : 1;
    if (burst > SENT_AT_ONCE && filled < MOST_HELD) {
      lastFrameNanos = now;
      link.port.hold(connection);
      connection.flushSoon();
    } else {
      write();
      lastFrameNanos = System.nanoTime();
    }
  }

  private void write() throws IOException {
    sent += channel.write(Objects.requireNonNull(block).range(sent, filled));
    settle();
  }

  private void writeGathered(Block into, MemorySegment payload) throws IOException {
    int headerEnd = filled + Wire.HEADER;
    ByteBuffer header = into.range(sent, headerEnd);
    gathered[0] = header;
    gathered[1] = payload.asByteBuffer();
    long written;
    try {
      written = channel.write(gathered);
    } finally {
      gathered[1] = header;
    }
    long taken = Math.max(0, written - (headerEnd - sent));
    int rest = (int) (payload.byteSize() - taken);
    sent += (int) (written - taken);
    filled = headerEnd + rest;
    try {
      MemorySegment.copy(payload, taken, into.memory, headerEnd, rest);
    } catch (IllegalStateException closed) {
      throw new IOException("a buffer's arena was closed in the middle of its send", closed);
    }
    settle();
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
