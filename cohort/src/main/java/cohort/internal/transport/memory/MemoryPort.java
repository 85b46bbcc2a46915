package cohort.internal.transport.memory;

import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Link;
import cohort.internal.transport.Port;
import cohort.internal.transport.ProcessId;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One endpoint's door, links and chunks. */
final class MemoryPort implements Port, LongConsumer {
  final MemoryTransport transport;
  final EndpointId id;
  final Door door;
  final Listener listener;
  final ChunkStock chunks;

  /**
   * A link has found its peer's door full. Nobody will say when it has room, so naps stay short.
   */
  boolean turnedAway;

  /** Where in the {@link SharedHeap} the last long message landed, or {@link Territory#NONE}. */
  long lastFilled = Territory.NONE;

  private final Map<EndpointId, MemoryLink> links = new HashMap<>();
  private @Nullable MemorySegment staging;

  MemoryPort(MemoryTransport transport, EndpointId id, Listener listener) {
    this.transport = transport;
    this.id = id;
    this.listener = listener;
    door = new Door(transport.territory.shared.memory(), id.index());
    chunks = new ChunkStock(transport.territory);
  }

  @Override
  public Link link(EndpointId peer) {
    MemoryLink link = links.get(peer);
    return link != null ? link : newLink(peer, transport.memoryOf(peer.process()));
  }

  @Override
  public int poll() {
    if (!door.hasAnnouncements()) {
      return 0;
    }
    door.collect(this);
    return 1;
  }

  @Override
  public void prepare() {
    chunks.prepare();
  }

  /** Takes one process's announcements. */
  @Override
  public void accept(long announcement) {
    MemorySegment memory = transport.memoryOfAnnouncer(announcement);
    if (memory == null) {
      return;
    }
    long channel = MemoryTransport.announcedChannel(announcement);
    for (; channel != 0; channel = Channel.earlier(memory, channel)) {
      EndpointId peer = Channel.writer(memory, channel);
      MemoryLink link = links.get(peer);
      (link != null ? link : newLink(peer, memory)).attach(channel);
      listener.linked(this, peer);
    }
  }

  @Override
  public boolean arm(boolean stalled) {
    long state = stalled ? Door.STALLED : Door.ASLEEP;
    if (door.exchangeState(state) != state || turnedAway) {
      turnedAway = false;
      return false;
    }
    chunks.trim();
    return true;
  }

  @Override
  public void disarm() {
    door.exchangeState(Door.AWAKE);
  }

  @Override
  public void forget(ProcessId process) {
    for (EndpointId peer : List.copyOf(links.keySet())) {
      if (peer.process().equals(process)) {
        Objects.requireNonNull(links.remove(peer)).close();
      }
    }
  }

  /** Private memory that holds one chunk's worth, in the nearest cache. */
  MemorySegment staging() {
    if (staging == null) {
      staging = Arena.ofAuto().allocate(Chunk.BYTES, 64);
    }
    return staging;
  }

  private MemoryLink newLink(EndpointId peer, MemorySegment memory) {
    MemoryLink link = new MemoryLink(this, peer, memory);
    links.put(peer, link);
    return link;
  }
}
