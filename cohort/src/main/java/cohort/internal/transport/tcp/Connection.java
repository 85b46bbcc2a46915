package cohort.internal.transport.tcp;

import cohort.internal.transport.ProcessId;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Everything between this process and one other, over one socket that the first frame opens.
 *
 * <p>A connection is either <em>polled</em> or <em>watched</em>. While threads spin on it they read
 * the socket themselves, and no other thread is woken. When they sleep or leave, the {@link
 * Switchboard} watches the socket and reads for them; looking at its links then costs no system
 * call. Thread-safe, but for the methods that say they are the switchboard's.
 */
final class Connection implements Switchboard.Handler, Switchboard.Chore {
  /** The longest that held frames wait for an endpoint that has gone computing. */
  private static final int FLUSH_MILLIS = 1;

  /** How long sleeping endpoints may depend on a poller that has left. */
  private static final int SHARED_PATIENCE_MILLIS = 2;

  private static final int PATIENCE_MILLIS = 10;

  /** With more polled connections than this, only busy ones are worth a system call a poll. */
  private static final int FEW = 4;

  private record Open(SelectionKey key, Pipe pipe, Inflow in, Outflow out) {}

  final ProcessId peer;
  private final TcpTransport transport;
  private final Map<Long, TcpLink> links = new ConcurrentHashMap<>();
  private final Set<TcpPort> awaitingRoom = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean wanted = new AtomicBoolean();
  private final AtomicBoolean posted = new AtomicBoolean();
  private final AtomicReference<@Nullable String> failure = new AtomicReference<>();

  /** Null before the socket is chosen, and after it is lost. */
  private volatile @Nullable Open open;

  private volatile boolean polled;
  private volatile boolean flushing;
  private volatile boolean reported;

  /** What has happened since the last review. Racy: a lost note only changes who reads. */
  private boolean looked;

  private boolean busy;
  private boolean heldBack;

  /** These are the switchboard's. */
  private @Nullable Dial dial;

  private boolean decided;
  private long reviewed = System.nanoTime();

  Connection(TcpTransport transport, ProcessId peer) {
    this.transport = transport;
    this.peer = peer;
  }

  TcpLink link(int ownIndex, int peerIndex) {
    Long route = Framing.route(peerIndex, ownIndex);
    TcpLink link = links.get(route);
    if (link == null) {
      TcpLink made = new TcpLink(this, transport.port(ownIndex), peerIndex);
      link = links.putIfAbsent(route, made);
      return link != null ? link : made;
    }
    return link;
  }

  /** Null until the connection is open, which this asks for. */
  @Nullable Outflow outflow() {
    Open now = open;
    if (now != null) {
      return now.out;
    }
    if (!wanted.getAndSet(true)) {
      changed();
    }
    return null;
  }

  /** For an endpoint that has found nothing in one of its links. */
  void poll(TcpLink link) {
    Open now = open;
    if (now != null && (polled || takeOver(link.port))) {
      looked = true;
      transfer(now, link);
    }
  }

  /** Leaves the socket to the switchboard. */
  synchronized void watch() {
    if (polled) {
      polled = false;
      transport.polled.remove(this);
      changed();
    }
  }

  void awaitRoom(TcpPort port) {
    if (!awaitingRoom.contains(port)) {
      awaitingRoom.add(port);
    }
    Open now = open;
    if (now != null && !now.out.isBlocked()) {
      hasRoom();
    }
  }

  void hasRoom() {
    for (Iterator<TcpPort> ports = awaitingRoom.iterator(); ports.hasNext(); ) {
      TcpPort port = ports.next();
      ports.remove();
      port.roomAppeared();
    }
  }

  /** Sees to it that what waits in the outflow goes out even if no endpoint calls again. */
  void flushSoon() {
    heldBack = true;
    Open now = open;
    if (!flushing || (!polled && now != null && now.out.isBlocked())) {
      flushing = true;
      changed();
    }
  }

  void endBurst() {
    Open now = open;
    try {
      if (now != null) {
        now.out.endBurst();
      }
    } catch (IOException e) {
      broke(e);
    }
  }

  void broke(IOException cause) {
    fail("lost the connection to " + transport.name(peer) + ": " + Sockets.explain(cause));
  }

  /** Ends the connection for good. The first reason is reported, by the switchboard. */
  void fail(String reason) {
    if (failure.compareAndSet(null, reason)) {
      changed();
    }
  }

  boolean isOpen() {
    return open != null;
  }

  /** Ends the connection without a report, which could be taken for that of a later one. */
  void abandon() {
    reported = true;
    fail("it has been disconnected");
  }

  /** Has the switchboard take a fresh look. */
  void changed() {
    if (!posted.getAndSet(true)) {
      transport.switchboard.post(this);
    }
  }

  /** For the switchboard: whether a socket has been chosen already, or none ever will be. */
  boolean isDecided() {
    return decided || failure.get() != null;
  }

  /** For the switchboard: takes over a socket that both ends have agreed on. */
  void adopt(SelectionKey key) {
    Pipe pipe =
        new Pipe(
            (SocketChannel) key.channel(), transport.nativeCalls, transport.sharesNetwork(peer));
    decided = true;
    key.attach(this);
    open =
        new Open(
            key,
            pipe,
            new Inflow(this, pipe, transport.pool),
            new Outflow(this, pipe, transport.pool));
    changed();
    hasRoom();
  }

  @Override
  public void ready() {
    Open now = open;
    if (now != null) {
      if (!polled) {
        transfer(now, null);
      }
      transport.switchboard.schedule(this, PATIENCE_MILLIS);
      updateInterest(now);
    }
  }

  @Override
  public int tick(long nanos) {
    posted.set(false);
    String reason = failure.get();
    Open now = open;
    if (reason != null) {
      end(reason);
      return DONE;
    }
    if (now == null) {
      if (wanted.get() && dial == null) {
        dial = new Dial(transport, this, Greeting.Purpose.FRAMES, transport.candidates(peer));
        transport.switchboard.schedule(dial, 0);
      }
      return DONE;
    }
    flush(now);
    int patience = transport.hasSeveralPorts() ? SHARED_PATIENCE_MILLIS : PATIENCE_MILLIS;
    boolean idle = nanos - reviewed >= patience * 1_000_000L && review(now, nanos);
    updateInterest(now);
    return flushing ? FLUSH_MILLIS : idle ? DONE : patience;
  }

  private boolean takeOver(TcpPort poller) {
    // Neither a virtual thread nor one that has asked for a wake-up is going to spin.
    if (poller.isArmed()
        || Thread.currentThread().isVirtual()
        || (!busy && transport.polled.size() >= FEW)) {
      return false;
    }
    synchronized (this) {
      polled = true;
      transport.polled.add(this);
    }
    changed();
    return true;
  }

  private void transfer(Open now, @Nullable TcpLink own) {
    try {
      if (now.out.isBlocked()) {
        now.out.flush();
      }
      if (now.in.read(own)) {
        busy = true;
      }
    } catch (IOException e) {
      broke(e);
    }
  }

  private void flush(Open now) {
    // The flag falls before the last flush, so a frame that is held after that raises it again.
    if (flushing) {
      flushing = heldBack || (polled && now.out.isBlocked());
      heldBack = false;
      try {
        now.out.flush();
      } catch (IOException e) {
        broke(e);
      }
    }
  }

  /** Takes back what is not being used, and says whether nothing is left to take. */
  private boolean review(Open now, long nanos) {
    if (!looked || (!busy && transport.polled.size() > FEW)) {
      watch();
    }
    boolean quiet = !busy && !polled;
    reviewed = nanos;
    looked = false;
    busy = false;
    if (quiet) {
      now.in.trim();
    }
    return quiet && now.out.trim();
  }

  private void updateInterest(Open now) {
    int reading = now.in.isFull() ? 0 : SelectionKey.OP_READ;
    int writing = now.out.isBlocked() ? SelectionKey.OP_WRITE : 0;
    now.key.interestOps(polled ? 0 : reading | writing);
  }

  @Override
  public void hangUp() {
    Open last = open;
    open = null;
    watch();
    if (last != null) {
      last.pipe.retire();
      // Both take their lock, and so wait for any call that still has the descriptor.
      last.in.trim();
      last.out.trim();
      Sockets.close(last.key.channel());
    }
  }

  private void end(String reason) {
    hangUp();
    if (!reported) {
      reported = true;
      transport.lost(peer, reason, decided);
    }
  }
}
