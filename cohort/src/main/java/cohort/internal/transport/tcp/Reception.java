package cohort.internal.transport.tcp;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Accepts calls, from anyone. Those that prove nothing are dropped without a word: at once if they
 * are garbled, and if they are silent at the deadline or when there are too many. Runs on the
 * switchboard.
 */
final class Reception implements Switchboard.Handler, Switchboard.Chore, Greeting.Owner {
  static final int MOST_STRANGERS = 256;

  /** Few enough that a real caller gets its turns before a flood can push it out. */
  private static final int MOST_AT_ONCE = 8;

  private static final int REVIEW_MILLIS = 100;

  private final TcpTransport transport;
  private final ServerSocketChannel server;
  private final SelectionKey key;
  private final SequencedSet<Greeting> strangers = new LinkedHashSet<>();

  Reception(TcpTransport transport, ServerSocketChannel server) throws IOException {
    this.transport = transport;
    this.server = server;
    key = transport.switchboard.register(server, SelectionKey.OP_ACCEPT, this);
  }

  @Override
  public void ready() {
    try {
      SocketChannel channel;
      for (int i = 0; i < MOST_AT_ONCE && (channel = server.accept()) != null; i++) {
        greet(channel);
      }
    } catch (IOException outOfDescriptors) {
      // A caller that never gets through reports that itself.
      key.interestOps(0);
      dropOldest();
    }
    transport.switchboard.schedule(this, REVIEW_MILLIS);
  }

  @Override
  public int tick(long nanos) {
    key.interestOps(SelectionKey.OP_ACCEPT);
    while (!strangers.isEmpty()
        && nanos - strangers.getFirst().started >= transport.timeout.toNanos()) {
      Greeting silent = strangers.removeFirst();
      // A proven caller may only be paused, and is left to keepalive.
      if (!silent.isProven()) {
        silent.drop(new IOException("it has fallen silent"));
      }
    }
    return strangers.isEmpty() ? DONE : REVIEW_MILLIS;
  }

  @Override
  public void ended(Greeting greeting, @Nullable IOException cause) {
    strangers.remove(greeting);
  }

  private void greet(SocketChannel channel) {
    if (strangers.size() >= MOST_STRANGERS) {
      dropOldest();
    }
    try {
      InetSocketAddress from = (InetSocketAddress) channel.getRemoteAddress();
      strangers.add(new Greeting(transport, this, channel, from, null, Greeting.Purpose.FRAMES));
    } catch (IOException goneAlready) {
      Sockets.close(channel);
    }
  }

  private void dropOldest() {
    for (Greeting greeting : strangers) {
      // A proven caller may have chosen this socket already, and would not call again.
      if (!greeting.isProven()) {
        greeting.drop(new IOException("it has proved nothing"));
        return;
      }
    }
  }
}
