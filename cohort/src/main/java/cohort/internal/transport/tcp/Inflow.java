package cohort.internal.transport.tcp;

import cohort.internal.transport.Link;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Reads a connection into blocks, and hands each link its frames where they lie. Any thread may
 * read, for all links. A frame that is not consumed keeps its block but holds up no other frame,
 * until {@link #MOST_HELD} bytes are kept like that and the kernel pushes back on the sender.
 */
final class Inflow {
  private static final int MOST_HELD = 4 << 20;
  private static final int LEAST_ROOM = 2 << 10;

  private final Connection connection;
  private final SocketChannel channel;
  private final BlockPool pool;
  private final AtomicInteger held = new AtomicInteger();

  /** Guards the fields below. */
  private final ReentrantLock lock = new ReentrantLock();

  /** The start of the frame that the last read cut off. A long one is passed on piecemeal. */
  private final MemorySegment carry = new Block(Wire.HEADER + Link.WHOLE_BYTES).memory;

  private int carried;
  private @Nullable Block block;
  private int filled;
  private int blockSize = Block.SMALL;
  private @Nullable TcpLink lastLink;

  Inflow(Connection connection, SocketChannel channel, BlockPool pool) {
    this.connection = connection;
    this.channel = channel;
    this.pool = pool;
  }

  boolean isFull() {
    return held.get() >= MOST_HELD;
  }

  /** Reads once, unless another thread is doing so, and says whether anything came. */
  boolean read() throws IOException {
    if (!lock.tryLock()) {
      return false;
    }
    try {
      Block into = room();
      if (into == null) {
        return false;
      }
      int from = filled + carried;
      int count = checked(channel.read(into.range(from, into.size)));
      if (count == 0) {
        return false;
      }
      if (from + count == into.size) {
        blockSize = Block.LARGE;
      }
      MemorySegment.copy(carry, 0, into.memory, filled, carried);
      distribute(into, from + count);
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Gives up the block of a connection that has gone quiet. */
  void trim() {
    lock.lock();
    try {
      dropBlock();
      blockSize = Block.SMALL;
    } finally {
      lock.unlock();
    }
  }

  /** From any thread: ends one use of a block. */
  void release(Block used) {
    if (used.users.decrementAndGet() == 0) {
      pool.give(used);
      int before = held.getAndAdd(-used.size);
      if (before >= MOST_HELD && before - used.size < MOST_HELD) {
        connection.changed();
      }
    }
  }

  private static int checked(int count) throws EOFException {
    if (count < 0) {
      throw new EOFException("the peer closed it before it had finished");
    }
    return count;
  }

  private @Nullable Block room() {
    Block current = block;
    if (current != null && current.size == blockSize) {
      if (current.users.get() == 1) {
        filled = 0;
      }
      if (current.size - filled >= LEAST_ROOM) {
        return current;
      }
    }
    dropBlock();
    if (isFull()) {
      return null;
    }
    current = pool.take(blockSize);
    current.users.set(1);
    held.addAndGet(current.size);
    filled = 0;
    block = current;
    return current;
  }

  private void dropBlock() {
    Block current = block;
    block = null;
    if (current != null) {
      release(current);
    }
  }

  /** Passes on the frames from {@link #filled} to the end, as runs that belong to one link each. */
  private void distribute(Block from, int end) throws IOException {
    MemorySegment memory = from.memory;
    int at = filled;
    long route = 0;
    carried = 0;
    while (carried == 0 && at < end) {
      int next = end - at < Wire.HEADER ? keep(memory, at, end) : measure(memory, at, end);
      if (next > at && Wire.routeAt(memory, at) != route) {
        pass(from, route, at);
        route = Wire.routeAt(memory, at);
      }
      at = next;
    }
    pass(from, route, at);
  }

  /** Where the frame, or what can be passed on of it, ends. The rest is carried over. */
  private int measure(MemorySegment memory, int at, int end) throws IOException {
    int length = Wire.checkedPayload(memory, at);
    int payload = at + Wire.HEADER;
    if (payload + length <= end) {
      return payload + length;
    }
    int piece = (end - payload) / Link.FRAGMENT_UNIT * Link.FRAGMENT_UNIT;
    if (length <= Link.WHOLE_BYTES || piece == 0) {
      return keep(memory, at, end);
    }
    int rest = end - payload - piece;
    MemorySegment.copy(memory, at, carry, 0, Wire.HEADER);
    MemorySegment.copy(memory, payload + piece, carry, Wire.HEADER, rest);
    carried = Wire.HEADER + rest;
    Wire.continueWith(carry, 0, length - piece);
    Wire.shorten(memory, at, piece);
    return payload + piece;
  }

  private int keep(MemorySegment memory, int at, int end) {
    carried = end - at;
    MemorySegment.copy(memory, at, carry, 0, carried);
    return at;
  }

  private void pass(Block from, long route, int end) {
    int start = filled;
    if (start == end) {
      return;
    }
    filled = end;
    TcpLink link = lastLink;
    if (link == null || link.inwardRoute != route) {
      link = connection.link(Wire.receiver(route), Wire.sender(route));
      lastLink = link;
    }
    if (link.port.isOpen()) {
      from.users.incrementAndGet();
      link.arrived(from, start, end, this);
    } else {
      // Nobody consumes for an endpoint that does not exist yet, so its frames must keep no block.
      Block copy = new Block(end - start);
      MemorySegment.copy(from.memory, start, copy.memory, 0, copy.size);
      link.arrived(copy, 0, copy.size, null);
    }
  }
}
