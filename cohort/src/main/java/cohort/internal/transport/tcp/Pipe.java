package cohort.internal.transport.tcp;

import cohort.internal.os.NativeSocket;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * A connected socket, for one reader and one writer at a time. It starts on Java's channel, and
 * moves to native calls once it has proved busy enough to be worth linking them.
 */
final class Pipe implements Runnable {
  private static final int BUSY = 4 << 20;

  /** A call counts as this many bytes, even one that moves none. */
  private static final int CALL_WEIGHT = 256;

  private final SocketChannel channel;
  private final boolean withinHost;
  private volatile @Nullable NativeSocket direct;

  /** Racy: a lost update only puts the move off. */
  private int traffic;

  private volatile boolean settled;
  private boolean retired;

  Pipe(SocketChannel channel, boolean nativeCalls, boolean withinHost) {
    this.channel = channel;
    this.withinHost = withinHost;
    settled = !nativeCalls;
  }

  /** Null unless the user's memory can be sent and received in place. */
  @Nullable NativeSocket direct() {
    return direct;
  }

  int read(Block block, int from, int to) throws IOException {
    NativeSocket socket = direct;
    return unlessEnded(
        socket != null
            ? socket.receive(block.address + from, to - from)
            : count(channel.read(block.range(from, to))));
  }

  static int read(NativeSocket socket, MemorySegment room) throws IOException {
    return unlessEnded(socket.receive(room));
  }

  /** With {@code more}, another write must follow at once. */
  int write(Block block, int from, int to, boolean more) throws IOException {
    NativeSocket socket = direct;
    return socket != null
        ? socket.send(block.address + from, to - from, more)
        : count(channel.write(block.range(from, to)));
  }

  /** Stops native calls. Once those under way have returned, the channel may be closed. */
  synchronized void retire() {
    retired = true;
    direct = null;
  }

  /** Makes the move, on a thread of its own because the first linking takes long. */
  @Override
  public void run() {
    try {
      NativeSocket socket = NativeSocket.of(channel);
      synchronized (this) {
        if (socket != null && !retired) {
          if (withinHost) {
            // Loopback cannot be congested, and a default that paces, such as BBR, only slows it.
            socket.controlCongestion("reno");
          }
          direct = socket;
        }
      }
    } catch (IOException closedMeanwhile) {
      // There is nothing left to speed up.
    }
  }

  private int count(int bytes) {
    if (!settled) {
      traffic += bytes + CALL_WEIGHT;
      if (traffic >= BUSY) {
        startMove();
      }
    }
    return bytes;
  }

  private synchronized void startMove() {
    if (!settled) {
      settled = true;
      Thread.ofPlatform().name("cohort-linker").daemon().start(this);
    }
  }

  private static int unlessEnded(int count) throws EOFException {
    if (count < 0) {
      throw new EOFException("the peer closed it before it had finished");
    }
    return count;
  }
}
