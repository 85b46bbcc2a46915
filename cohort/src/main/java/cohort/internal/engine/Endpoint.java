package cohort.internal.engine;

import cohort.internal.data.Span;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import cohort.internal.transport.Port;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.Transport;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * What sends and receives: match queues, links to peers, and one lock that guards them all. It
 * shares nothing on the message path with the process's other endpoints.
 */
public final class Endpoint implements Port.Listener {
  private static final int STAGING_BYTES = 8 << 10;

  public final Engine engine;

  /** Changes when the endpoint is {@linkplain #tryReuse reused}, as does the send buffer. */
  public EndpointId id;

  /** The buffer for buffered sends on communicators that have none of their own. */
  public BufferedSends sendBuffer = new BufferedSends(null);

  /** What the collective layer keeps for this endpoint. */
  public @Nullable Object workshop;

  /** Numbers the large objects that this endpoint sends. Guarded by the lock. */
  public int objectBodies;

  public final Knocks knocks = new Knocks();

  final Endpoint[] alone = {this};
  final Matcher matcher = new Matcher(this);
  final Progress progress = new Progress(this);
  final Sleepers sleepers = new Sleepers(this);
  final Handles<Send> sends = new Handles<>();
  final Handles<Receive> receives = new Handles<>();
  final Spares spares = new Spares();
  final CoreSharing coreSharing = new CoreSharing();

  /** One for each of the engine's transports. Guarded by the lock. */
  Port[] ports;

  /** For use within one method. */
  final Span scratch = new Span();

  final Parcel controlParcel = new Parcel(null);

  /** How often its {@link Faults} have changed; 0 for as long as all is well. */
  int faultCount;

  /** True while a blocking call starts, when its thread has nothing better to do than to wait. */
  boolean callerWaits;

  /** Whether a user's thread has polled since the background thread last looked. */
  boolean attended;

  /** The background thread's own notes: it has taken over, and it has found nothing to do. */
  boolean adopted;

  boolean swept;

  /** Whether a nonblocking send is starting, and whether a transport holds frames of such sends. */
  boolean mayHold;

  boolean holding;

  /** The id of the thread that last started a request or waited here, or 0. Needs no lock. */
  long driver;

  /** The other endpoints of that thread, as {@link Drivers} last found them. Needs no lock. */
  Drivers.@Nullable Company company;

  /** How many contexts keep the endpoint from reuse; null if it is never reused. */
  private final @Nullable AtomicInteger holders;

  private final EndpointLock lock;
  private final Map<EndpointId, Peer> peers = new HashMap<>();
  private final Frame wordFrame = new Frame();
  private @Nullable MemorySegment staging;
  private @Nullable Faults faults;

  Endpoint(Engine engine, EndpointId id, List<Transport> transports, boolean reusable) {
    this.engine = engine;
    this.id = id;
    lock = new EndpointLock(engine.background.fence);
    holders = reusable ? new AtomicInteger(1) : null;
    wordFrame.isWord = true;
    ports = new Port[transports.size()];
    for (int i = 0; i < ports.length; i++) {
      ports[i] = transports.get(i).open(id, this);
    }
  }

  public void lock() {
    lock.lock();
  }

  public void unlock() {
    lock.unlock();
  }

  /** Keeps the endpoint from reuse until {@link #letGo}; false if it is never reused anyway. */
  boolean hold() {
    return holders != null && holders.incrementAndGet() > 0;
  }

  public void letGo() {
    if (holders != null) {
      holders.decrementAndGet();
    }
  }

  boolean isHeld() {
    return holders == null || holders.get() > 0;
  }

  /** If nothing holds the endpoint, holds it and gives it a new name. */
  boolean tryReuse() {
    if (holders == null || !holders.compareAndSet(0, 1)) {
      return false;
    }
    id = id.successor();
    sendBuffer = new BufferedSends(null);
    return true;
  }

  /** Has the calling thread look after this endpoint whenever it waits; see {@link Drivers}. */
  public void drive() {
    long thread = Thread.currentThread().threadId();
    if (driver != thread && !engine.background.isCaller()) {
      driver = thread;
      engine.drivers.changed();
    }
  }

  /** After this no thread uses the endpoint, or its ports, again. */
  void retire() {
    lock.retire();
  }

  boolean tryLock() {
    return lock.tryLock();
  }

  boolean isLocked() {
    return lock.isHeld();
  }

  /** One poll by a user's thread, which leaves a busy endpoint alone unless it must insist. */
  int poll(int weight, boolean insist) {
    if (!lock.tryLock()) {
      if (!insist) {
        return 0;
      }
      lock.lock();
    }
    try {
      attended = true;
      int work = progress.poll(weight);
      if (work == 0 && weight == Progress.SPIN && !engine.isCrowded()) {
        progress.prepare();
      }
      return work;
    } finally {
      lock.unlock();
    }
  }

  Peer peer(EndpointId member) {
    EndpointId other = member.address();
    Peer peer = peers.get(other);
    return peer != null ? peer : meet(other, ports[engine.route(other.process())]);
  }

  /** Opens a port on a transport that has started late. */
  void attach(Transport transport) {
    lock();
    try {
      Port[] more = Arrays.copyOf(ports, ports.length + 1);
      more[ports.length] = transport.open(id.address(), this);
      ports = more;
      // Those who sleep have not armed the new port.
      sleepers.wakeAll();
    } finally {
      unlock();
    }
  }

  /** Takes in what has come, and says whether an operation still waits for one of the processes. */
  public boolean isBusyWith(Set<ProcessId> processes) {
    lock();
    try {
      progress.sweep();
      for (Peer peer : peers.values()) {
        if (peer.isBusy() && processes.contains(peer.id.process())) {
          return true;
        }
      }
      return false;
    } finally {
      unlock();
    }
  }

  /** Drops the peers of a process that has gone, and their links. */
  void forget(ProcessId process) {
    lock();
    try {
      // A link that was announced must open now, and not while its memory is being unmapped.
      for (Port port : ports) {
        port.poll();
      }
      for (Peer peer : List.copyOf(peers.values())) {
        if (peer.id.process().equals(process)) {
          peers.remove(peer.id);
          progress.remove(peer);
        }
      }
      for (Port port : ports) {
        port.forget(process);
      }
    } finally {
      unlock();
    }
  }

  private Peer meet(EndpointId other, Port port) {
    Peer peer = new Peer(this, other, link(other, port));
    if (isDead(other)) {
      peer.cutOff();
    }
    peers.put(other, peer);
    progress.add(peer);
    return peer;
  }

  private boolean isDead(EndpointId other) {
    return faults != null && faults.deathOf(other.process()) >= 0;
  }

  private Link link(EndpointId other, Port port) {
    try {
      return isDead(other) ? new NoLink() : port.link(other);
    } catch (UncheckedIOException gone) {
      if (!engine.deaths.accuse(other.process(), String.valueOf(gone.getMessage()))) {
        throw gone;
      }
      return new NoLink();
    }
  }

  /** Under the lock. */
  public Faults faults() {
    if (faults == null) {
      faults = new Faults(this);
    }
    return faults;
  }

  @Override
  public void linked(Port port, EndpointId other) {
    Peer peer = peers.get(other);
    (peer != null ? peer : meet(other, port)).activate();
  }

  @Override
  public void wake() {
    if (!sleepers.wakeFirst()) {
      engine.background.wake();
    }
  }

  @Override
  public boolean isCrowded() {
    return engine.isCrowded();
  }

  @Override
  public boolean mayHold() {
    return mayHold;
  }

  @Override
  public void held() {
    holding = true;
  }

  @Override
  public @Nullable MemorySegment landing(EndpointId other, Frame header) {
    return peer(other).inbox.landing(header);
  }

  /** Asks the transports for a wake-up, and says whether that request still stood. */
  boolean arm() {
    boolean stalled = progress.isStalled();
    boolean stood = true;
    for (Port port : ports) {
      stood &= port.arm(stalled);
    }
    return stood;
  }

  void disarm() {
    for (Port port : ports) {
      port.disarm();
    }
  }

  /** Presents a stored word as a frame, until the next call. */
  Frame wordFrame(long word, int length) {
    wordFrame.word = word;
    wordFrame.length = length;
    return wordFrame;
  }

  /** Native memory for use within one method. */
  MemorySegment staging() {
    if (staging == null) {
      staging = Arena.ofAuto().allocate(STAGING_BYTES, 64);
    }
    return staging;
  }
}
