package cohort.internal.transport.tcp;

import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import cohort.internal.transport.Port;
import cohort.internal.transport.ProcessId;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One endpoint's place on the network. It exists from the first frame for it, or its opening. */
final class TcpPort implements Port {
  private static final int AWAKE = 0;
  private static final int ASLEEP = 1;
  private static final int STALLED = 2;

  final int index;
  private final TcpTransport transport;
  private final AtomicInteger state = new AtomicInteger();
  private final Queue<TcpLink> newLinks = new ConcurrentLinkedQueue<>();
  private final ArrayDeque<Connection> holding = new ArrayDeque<>(0);
  private volatile @Nullable Listener listener;

  TcpPort(TcpTransport transport, int index) {
    this.transport = transport;
    this.index = index;
  }

  void open(Listener opener) {
    listener = opener;
  }

  boolean isOpen() {
    return listener != null;
  }

  @Override
  public Link link(EndpointId peer) {
    return transport.connection(peer.process()).link(index, peer.index());
  }

  @Override
  public int poll() {
    int work = 0;
    for (TcpLink link; (link = newLinks.poll()) != null; work++) {
      listener().linked(this, link.peer);
    }
    return work;
  }

  @Override
  public void flush() {
    for (Connection connection; (connection = holding.pollFirst()) != null; ) {
      connection.endBurst();
    }
  }

  @Override
  public boolean arm(boolean stalled) {
    int wanted = stalled ? STALLED : ASLEEP;
    if (state.getAndSet(wanted) == wanted) {
      return true;
    }
    transport.watchAll();
    return false;
  }

  @Override
  public void disarm() {
    state.set(AWAKE);
  }

  @Override
  public void forget(ProcessId process) {
    newLinks.removeIf(link -> link.peer.process().equals(process));
  }

  boolean isArmed() {
    return state.get() != AWAKE;
  }

  @Nullable MemorySegment landing(EndpointId peer, Frame header) {
    return listener().landing(peer, header);
  }

  boolean mayHold() {
    return listener().mayHold();
  }

  void hold(Connection connection) {
    if (!holding.contains(connection)) {
      holding.addLast(connection);
    }
    listener().held();
  }

  /** This and the following are called from any thread. */
  void announce(TcpLink link) {
    newLinks.add(link);
  }

  void frameArrived() {
    if (state.get() != AWAKE && state.getAndSet(AWAKE) != AWAKE) {
      listener().wake();
    }
  }

  void roomAppeared() {
    if (state.compareAndSet(STALLED, AWAKE)) {
      listener().wake();
    }
  }

  private Listener listener() {
    return Objects.requireNonNull(listener);
  }
}
