package cohort.internal.transport.tcp;

import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import cohort.internal.transport.Outgoing;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pair of endpoints' share of the connection between their processes. */
final class TcpLink implements Link {
  private static final int MOST_SPARE_RUNS = 4;

  /** Consecutive frames in a block, which goes back to its owner, if it has one, after them. */
  private static final class Run {
    @Nullable Block block;
    @Nullable Inflow owner;
    int at;
    int end;
  }

  final TcpPort port;
  final EndpointId peer;
  final long inwardRoute;
  final long outwardRoute;
  private final Connection connection;
  private final Frame frame = new Frame();

  /** Both are guarded by this link's monitor, since any thread may read the connection. */
  private final ArrayDeque<Run> runs = new ArrayDeque<>(0);

  private final ArrayDeque<Run> spareRuns = new ArrayDeque<>(0);
  private volatile boolean hasRuns;
  private boolean announced;

  private @Nullable Run current;
  private int peekedBytes;

  TcpLink(Connection connection, TcpPort port, int peerIndex) {
    this.connection = connection;
    this.port = port;
    peer = new EndpointId(connection.peer, peerIndex);
    inwardRoute = Framing.route(peerIndex, port.index);
    outwardRoute = Framing.route(port.index, peerIndex);
  }

  @Override
  public boolean offerWord(int kind, long a, long b, long word, int length) {
    Outflow out = connection.outflow();
    try {
      return (out != null && out.offerWord(this, Framing.wordShape(kind, length), a, b, word))
          || refuse();
    } catch (IOException e) {
      connection.broke(e);
      return false;
    }
  }

  @Override
  public boolean offer(Outgoing outgoing) {
    Outflow out = connection.outflow();
    try {
      return (out != null && out.offer(this, outgoing)) || refuse();
    } catch (IOException e) {
      connection.broke(e);
      return false;
    }
  }

  @Override
  public @Nullable Frame peek() {
    Run run = current;
    if (run == null) {
      if (!hasRuns && !frame.hasLanded) {
        port.flush();
        connection.poll(this);
      }
      if (frame.hasLanded || !hasRuns) {
        return frame.hasLanded ? frame : null;
      }
      run = nextRun();
    }
    peekedBytes = Framing.read(frame.memory, run.at, frame);
    return frame;
  }

  @Override
  public void consume() {
    if (frame.hasLanded) {
      frame.hasLanded = false;
      return;
    }
    Run run = Objects.requireNonNull(current);
    run.at += peekedBytes;
    if (run.at == run.end) {
      current = null;
      if (run.owner != null) {
        run.owner.release(Objects.requireNonNull(run.block));
      }
      recycle(run);
    }
  }

  /** From within {@link #peek}: where the payload that follows a header may land, or null. */
  @Nullable MemorySegment landing(MemorySegment header) {
    if (hasRuns) {
      return null;
    }
    Framing.read(header, 0, frame);
    return port.landing(peer, frame);
  }

  /** The first bytes have come to the last {@link #landing}, and are the next frame. */
  void landed(int length) {
    frame.length = length;
    frame.hasLanded = true;
  }

  /** From the thread that reads the connection. */
  void arrived(Block block, int start, int end, @Nullable Inflow owner) {
    synchronized (this) {
      Run run = spareRuns.isEmpty() ? new Run() : spareRuns.removeLast();
      run.block = block;
      run.owner = owner;
      run.at = start;
      run.end = end;
      runs.addLast(run);
      hasRuns = true;
    }
    if (!announced) {
      announced = true;
      port.announce(this);
    }
    port.frameArrived();
  }

  private synchronized Run nextRun() {
    Run run = runs.removeFirst();
    hasRuns = !runs.isEmpty();
    frame.memory = Objects.requireNonNull(run.block).memory;
    current = run;
    return run;
  }

  private synchronized void recycle(Run run) {
    run.block = null;
    if (spareRuns.size() < MOST_SPARE_RUNS) {
      spareRuns.addLast(run);
    }
  }

  private boolean refuse() {
    connection.awaitRoom(port);
    return false;
  }
}
