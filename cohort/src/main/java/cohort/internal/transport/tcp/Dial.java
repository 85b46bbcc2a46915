package cohort.internal.transport.tcp;

import cohort.internal.job.Handshake;
import cohort.internal.settings.Setting;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Calls a process on its addresses, best first. The next is tried when one fails or is slow, and
 * the first to get through wins. Runs on the switchboard.
 *
 * <p>The timeout is for hosts. A call that the peer's kernel has accepted is left to keepalive,
 * since the process behind it may only be paused.
 */
final class Dial implements Switchboard.Chore, Greeting.Owner {
  private static final int HEAD_START_MILLIS = 100;

  /** A listener that is flooded with strays hangs up on some callers that it should not. */
  private static final int MOST_REDIALS = 8;

  /** Beyond this, a gap between ticks is a pause of this process, and not the peer's silence. */
  private static final long LONGEST_TICK_NANOS = 2 * HEAD_START_MILLIS * 1_000_000L;

  private final TcpTransport transport;
  private final Connection connection;
  private final Greeting.Purpose purpose;
  private final boolean sharesNetwork;
  private final ArrayDeque<InetSocketAddress> untried;
  private final List<Greeting> calls = new ArrayList<>();
  private final Map<InetSocketAddress, String> causes = new LinkedHashMap<>();
  private long lastTick = System.nanoTime();
  private long nextCall = lastTick;
  private long unansweredNanos;
  private int redials;

  /** The peer has hung up after it was identified, so it has chosen a call of its own. */
  private boolean crossed;

  private boolean over;

  Dial(
      TcpTransport transport,
      Connection connection,
      Greeting.Purpose purpose,
      List<InetSocketAddress> addresses) {
    this.transport = transport;
    this.connection = connection;
    this.purpose = purpose;
    sharesNetwork = transport.sharesNetwork(connection.peer);
    untried = new ArrayDeque<>(addresses);
  }

  @Override
  public int tick(long nanos) {
    over |= purpose == Greeting.Purpose.FRAMES && connection.isDecided();
    while (!over && !untried.isEmpty() && nanos - nextCall >= 0) {
      call(untried.removeFirst(), nanos);
    }
    if (!over && calls.stream().noneMatch(this::mayHaveReachedPeer)) {
      unansweredNanos += Math.min(nanos - lastTick, LONGEST_TICK_NANOS);
    }
    lastTick = nanos;
    boolean late = unansweredNanos >= transport.timeout.toNanos();
    if (!over && !late && (crossed || !calls.isEmpty() || !untried.isEmpty())) {
      return HEAD_START_MILLIS;
    }
    boolean failed = !over;
    over = true;
    IOException silence = new IOException("no answer in " + transport.timeout.toSeconds() + " s");
    for (Greeting call : List.copyOf(calls)) {
      call.drop(silence);
    }
    if (failed) {
      connection.fail(explain());
    }
    return DONE;
  }

  @Override
  public void ended(Greeting call, @Nullable IOException cause) {
    calls.remove(call);
    if (cause == null) {
      over = true;
      if (purpose == Greeting.Purpose.FRAMES && !sharesNetwork) {
        transport.switchboard.post(
            new Dial(transport, connection, Greeting.Purpose.SENTINEL, List.of(call.address)));
      }
    } else if (cause instanceof Handshake.VersionMismatchException) {
      over = true;
      connection.fail("cannot talk to %s: %s".formatted(name(), cause.getMessage()));
    } else {
      causes.put(call.address, Sockets.explain(cause));
      crossed |= call.isIdentified();
      if (!crossed
          && call.isConnected()
          && !(cause instanceof ProtocolException)
          && redials++ < MOST_REDIALS) {
        untried.addLast(call.address);
      }
      nextCall = System.nanoTime();
    }
    transport.switchboard.post(this);
  }

  /** Hosts can have an address in common, such as a Docker bridge's. It then leads back here. */
  private boolean mayHaveReachedPeer(Greeting call) {
    return call.isConnected() && (sharesNetwork || call.isProven() || !call.isWithinHost());
  }

  private void call(InetSocketAddress address, long nanos) {
    SocketChannel channel = null;
    try {
      channel = SocketChannel.open(Sockets.family(address.getAddress()));
      channel.configureBlocking(false);
      channel.connect(address);
      calls.add(new Greeting(transport, this, channel, address, connection.peer, purpose));
      nextCall = nanos + HEAD_START_MILLIS * 1_000_000L;
    } catch (IOException | UnsupportedOperationException e) {
      causes.put(address, e instanceof IOException io ? Sockets.explain(io) : "IPv6 is off here");
      if (channel != null) {
        Sockets.close(channel);
      }
    }
  }

  private String explain() {
    StringJoiner tried = new StringJoiner("; ").setEmptyValue("it has no network address");
    causes.forEach(
        (address, cause) ->
            tried.add(
                "%s port %d: %s"
                    .formatted(address.getAddress().getHostAddress(), address.getPort(), cause)));
    return "cannot reach %s (%s). Check the firewall, or name an interface with -iface or %s"
        .formatted(name(), tried, Setting.INTERFACE.variable());
  }

  private String name() {
    return transport.name(connection.peer);
  }
}
