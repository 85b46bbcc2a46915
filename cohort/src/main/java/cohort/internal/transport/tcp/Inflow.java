package cohort.internal.transport.tcp;

import cohort.internal.os.NativeSocket;
import cohort.internal.transport.Link;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Reads a connection into blocks, and hands each link its frames where they lie. Any thread may
 * read, for all links. A frame that is not consumed keeps its block but holds up no other frame,
 * until {@link #MOST_HELD} bytes are kept like that and the kernel pushes back on the sender.
 *
 * <p>When an endpoint reads a long payload of its own, that lands straight in the receive's buffer.
 */
final class Inflow {
  private static final int MOST_HELD = 4 << 20;
  private static final int LEAST_ROOM = 2 << 10;
  private static final int LEAST_LANDED = 16 << 10;

  /** A read takes this little of an unknown frame, in case the rest can land. */
  private static final int SIP = 2 << 10;

  private final Connection connection;
  private final Pipe pipe;
  private final BlockPool pool;
  private final AtomicInteger held = new AtomicInteger();

  /** Guards the fields below. */
  private final ReentrantLock lock = new ReentrantLock();

  /** The start of the frame that the last read cut off. A long one is passed on piecemeal. */
  private final MemorySegment carry = new Block(Framing.HEADER + Link.WHOLE_BYTES).memory;

  private int carried;
  private @Nullable Block block;
  private int filled;
  private int blockSize = Block.SMALL;
  private boolean flooded;
  private @Nullable TcpLink lastLink;

  Inflow(Connection connection, Pipe pipe, BlockPool pool) {
    this.connection = connection;
    this.pipe = pipe;
    this.pool = pool;
  }

  boolean isFull() {
    return held.get() >= MOST_HELD;
  }

  /**
   * Reads once, unless another thread is doing so, and says whether anything came.
   *
   * @param own a link whose endpoint's lock the caller holds
   */
  boolean read(@Nullable TcpLink own) throws IOException {
    if (!lock.tryLock()) {
      return false;
    }
    try {
      int pending = carried < Framing.HEADER ? 0 : Framing.checkedPayload(carry, 0);
      NativeSocket socket = pending < LEAST_LANDED ? null : pipe.direct();
      if (socket != null && own != null && own.inwardRoute == Framing.routeAt(carry, 0)) {
        MemorySegment target = own.landing(carry);
        if (target != null) {
          return land(socket, own, target);
        }
      }
      return readBlock(pending);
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

  private boolean readBlock(int pending) throws IOException {
    int wanted = flooded && pending < LEAST_LANDED ? Block.LARGE : pending + SIP;
    Block into = room(wanted);
    if (into == null) {
      return false;
    }
    int from = filled + carried;
    int to = Math.min(into.size, from + wanted);
    int count = pipe.read(into, from, to);
    if (count == 0) {
      return false;
    }
    flooded = from + count == to && pending < LEAST_LANDED;
    if (carried > 0) {
      MemorySegment.copy(carry, 0, into.memory, filled, carried);
    }
    distribute(into, from + count);
    return true;
  }

  /** Reads the carried frame's payload into a target of the same length. */
  private boolean land(NativeSocket socket, TcpLink link, MemorySegment target) throws IOException {
    int length = (int) target.byteSize();
    if (carried > Framing.HEADER) {
      return passCarried(length);
    }
    int count;
    try {
      count = Pipe.read(socket, target);
    } catch (IllegalStateException reportedWhenUnpacked) {
      return readBlock(length);
    }
    if (count == 0) {
      return false;
    }
    link.landed(count);
    Framing.continueWith(carry, 0, length - count);
    carried = count == length ? 0 : Framing.HEADER;
    flooded = false;
    return true;
  }

  /** Passes on the few bytes of payload that were carried, so that the rest can land. */
  private boolean passCarried(int length) {
    Block into = room(0);
    if (into == null) {
      return false;
    }
    int piece = carried - Framing.HEADER;
    MemorySegment.copy(carry, 0, into.memory, filled, carried);
    Framing.shorten(into.memory, filled, piece);
    pass(into, Framing.routeAt(carry, 0), filled + carried);
    Framing.continueWith(carry, 0, length - piece);
    carried = Framing.HEADER;
    return true;
  }

  private @Nullable Block room(int wanted) {
    if (wanted > Block.SMALL) {
      blockSize = Block.LARGE;
    }
    Block current = block;
    if (current != null && current.size == blockSize) {
      if (current.users.get() == 1) {
        filled = 0;
      }
      if (current.size - filled >= Math.max(LEAST_ROOM, Math.min(wanted, current.size / 4))) {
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
      int next = end - at < Framing.HEADER ? keep(memory, at, end) : measure(memory, at, end);
      if (next > at && Framing.routeAt(memory, at) != route) {
        pass(from, route, at);
        route = Framing.routeAt(memory, at);
      }
      at = next;
    }
    pass(from, route, at);
  }

  /** Where the frame, or what can be passed on of it, ends. The rest is carried over. */
  private int measure(MemorySegment memory, int at, int end) throws IOException {
    int length = Framing.checkedPayload(memory, at);
    int payload = at + Framing.HEADER;
    if (payload + length <= end) {
      return payload + length;
    }
    int piece = (end - payload) / Link.FRAGMENT_UNIT * Link.FRAGMENT_UNIT;
    if (length <= Link.WHOLE_BYTES || piece == 0) {
      return keep(memory, at, end);
    }
    int rest = end - payload - piece;
    MemorySegment.copy(memory, at, carry, 0, Framing.HEADER);
    MemorySegment.copy(memory, payload + piece, carry, Framing.HEADER, rest);
    carried = Framing.HEADER + rest;
    Framing.continueWith(carry, 0, length - piece);
    Framing.shorten(memory, at, piece);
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
      link = connection.link(Framing.receiver(route), Framing.sender(route));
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
