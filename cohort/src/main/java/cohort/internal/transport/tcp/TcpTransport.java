package cohort.internal.transport.tcp;

import cohort.internal.job.Secrets;
import cohort.internal.settings.Settings;
import cohort.internal.transport.Card;
import cohort.internal.transport.Directory;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Port;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Joins processes by TCP, with one {@link Connection} for each pair that talks. */
public final class TcpTransport implements Transport {
  /** The key of {@link Listening#address} in a {@link Card}. */
  public static final String NAME = "tcp";

  /** The key of a text that is equal for processes that have the same loopback interface. */
  public static final String NETWORK = "network";

  /** Hears, once for each, of processes that cannot be reached or are cut off. Must not block. */
  public interface Losses {
    void lost(ProcessId process, String reason);
  }

  final ProcessId self;
  final byte[] secret;
  final Duration timeout;
  final boolean nativeCalls;
  final BlockPool pool = new BlockPool();
  final Switchboard switchboard;

  /** The connections that endpoints read themselves. */
  final Set<Connection> polled = ConcurrentHashMap.newKeySet();

  private final Directory directory;
  private final Losses losses;
  private final Map<ProcessId, Connection> connections = new ConcurrentHashMap<>();
  private final Map<Integer, TcpPort> ports = new ConcurrentHashMap<>();

  /** The secrets of other jobs' processes. A caller proves the one of the process that it calls. */
  private final Map<ProcessId, byte[]> secrets = new ConcurrentHashMap<>();

  private volatile Listening listening;
  private volatile boolean finished;

  /**
   * Takes over the listening socket, and starts to answer calls.
   *
   * @param timeout how long a host may be silent
   */
  public TcpTransport(
      Listening listening,
      ProcessId self,
      Directory directory,
      byte[] secret,
      Duration timeout,
      boolean nativeCalls,
      Losses losses)
      throws IOException {
    this.listening = listening;
    this.self = self;
    this.directory = directory;
    this.secret = secret.clone();
    this.timeout = timeout;
    this.nativeCalls = nativeCalls;
    this.losses = losses;
    switchboard = new Switchboard((_, e) -> losses.lost(self, "the network thread failed: " + e));
    switchboard.post(new Reception(this, listening.server));
    switchboard.start();
  }

  @Override
  public boolean reaches(ProcessId process) {
    return !process.equals(self) && directory.card(process).addresses().containsKey(NAME);
  }

  @Override
  public Port open(EndpointId endpoint, Port.Listener listener) {
    TcpPort port = port(endpoint.index());
    port.open(listener);
    return port;
  }

  /** The address at which it listens now. */
  public String address() {
    return listening.address();
  }

  /** What a caller must know. */
  public byte[] secret() {
    return secret.clone();
  }

  /** Takes calls from other hosts too, at a new address. The old one stays good. */
  public synchronized void listenForOtherHosts(Settings settings) throws IOException {
    if (!listening.takesOtherHosts) {
      Listening wider = new Listening(settings, true);
      switchboard.post(new Reception(this, wider.server));
      listening = wider;
    }
  }

  /** Learns how to call a process of another job. */
  public void introduce(ProcessId process, String address, byte[] itsSecret) {
    secrets.put(process, itsSecret.clone());
    directory.add(process, directory.card(process).with(NAME, address));
  }

  @Override
  public boolean isLinkedTo(ProcessId process) {
    return connections.containsKey(process) || secrets.containsKey(process);
  }

  @Override
  public boolean hasLost(ProcessId process) {
    Connection connection = connections.get(process);
    return connection != null ? !connection.isOpen() : secrets.containsKey(process);
  }

  @Override
  public void forget(ProcessId process) {
    secrets.remove(process);
    Connection connection = connections.remove(process);
    if (connection != null) {
      connection.abandon();
    }
  }

  @Override
  public byte[] seal(byte[] bytes) {
    return Secrets.seal(secret, bytes);
  }

  @Override
  public byte[] unseal(ProcessId author, byte[] bytes) {
    return Secrets.unseal(secretOf(author), bytes);
  }

  byte[] secretOf(ProcessId process) {
    return secrets.getOrDefault(process, secret);
  }

  @Override
  public void finish() {
    finished = true;
  }

  @Override
  public void leave() {
    close();
  }

  @Override
  public void close() {
    finished = true;
    switchboard.close();
  }

  TcpPort port(int index) {
    return ports.computeIfAbsent(index, _ -> new TcpPort(this, index));
  }

  boolean hasSeveralPorts() {
    return ports.size() > 1;
  }

  Connection connection(ProcessId peer) {
    return connections.computeIfAbsent(peer, _ -> new Connection(this, peer));
  }

  /** An endpoint is about to sleep, and a frame for it may come on any connection. */
  void watchAll() {
    if (!polled.isEmpty()) {
      for (Connection connection : polled) {
        connection.watch();
      }
    }
  }

  List<InetSocketAddress> candidates(ProcessId peer) {
    String address = Objects.requireNonNull(directory.card(peer).addresses().get(NAME));
    return listening.candidates(address, sharesNetwork(peer));
  }

  boolean sharesNetwork(ProcessId peer) {
    return Objects.equals(
        directory.card(self).addresses().get(NETWORK),
        directory.card(peer).addresses().get(NETWORK));
  }

  String name(ProcessId peer) {
    if (!matters(peer)) {
      return "a disconnected process";
    }
    return "process " + peer.rank() + " on " + directory.card(peer).host().split("/", 2)[0];
  }

  /**
   * A peer exits only after this process has finished, so from then on a closed connection is
   * expected. A peer that still needs it sees the loss from its own side.
   */
  void lost(ProcessId peer, String reason, boolean wasConnected) {
    if (matters(peer) && (!finished || !wasConnected)) {
      losses.lost(peer, reason);
    }
  }

  private boolean matters(ProcessId peer) {
    return peer.job() == self.job() || directory.isConnected(peer);
  }
}
