package cohort.internal.engine;

import cohort.internal.engine.Peer.Intake;
import cohort.internal.transport.Port;
import cohort.internal.transport.ProcessId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Moves one endpoint's work along. A poll looks at the active peers only; a sweep, now and then,
 * looks at all of them. Guarded by the endpoint's lock.
 */
final class Progress {
  /** The weight of a poll that follows the last at once. */
  static final int SPIN = 1;

  /** A sweep is due once polls of this much weight have passed. */
  private static final int SWEEP_WEIGHT = 1024;

  private static final int MOST_BYPASSES = 4096;

  /** This many peers stay active even when they are quiet. */
  private static final int ALWAYS_ACTIVE = 8;

  private final Endpoint endpoint;
  private final List<Peer> peers = new ArrayList<>();
  private Peer[] active = new Peer[2];
  private int activeCount;
  private int first;
  private int weight;
  private int bypasses;
  private boolean sweepRequested;

  /** Tasks whose operations are all complete. */
  private final ArrayDeque<Task> ready = new ArrayDeque<>(0);

  /** Operations that only their owner's thread can take further. */
  private final ArrayDeque<Operation> deferred = new ArrayDeque<>(0);

  /** What must not be done from within a delivery or a send. */
  private final ArrayDeque<Runnable> chores = new ArrayDeque<>(0);

  private int queued;

  Progress(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  void add(Peer peer) {
    peers.add(peer);
  }

  void remove(Peer peer) {
    peers.remove(peer);
    int index = Arrays.asList(active).subList(0, activeCount).indexOf(peer);
    if (index >= 0) {
      active[index] = active[--activeCount];
    }
    // It is left marked as active, so that nothing brings it back.
    peer.active = true;
  }

  void activate(Peer peer) {
    if (activeCount == active.length) {
      active = Arrays.copyOf(active, 2 * activeCount);
    }
    active[activeCount++] = peer;
    peer.active = true;
  }

  void schedule(Task task) {
    ready.addLast(task);
    queued++;
  }

  void defer(Operation operation) {
    deferred.addLast(operation);
    queued++;
  }

  void undefer(Operation operation) {
    if (deferred.remove(operation)) {
      queued--;
    }
  }

  void later(Runnable chore) {
    chores.addLast(chore);
    queued++;
    endpoint.sleepers.wakeFirst();
  }

  List<Peer> peersIn(ProcessId process) {
    List<Peer> found = new ArrayList<>();
    for (Peer peer : peers) {
      if (peer.id.process().equals(process)) {
        found.add(peer);
      }
    }
    return found;
  }

  /** The sends that wait for room or for their receiver's word. */
  Set<Send> unansweredSends() {
    Set<Send> sends = new LinkedHashSet<>(endpoint.sends.all());
    for (Peer peer : peers) {
      peer.outbox.addBacklog(sends);
    }
    return sends;
  }

  /** Returns the work done. The weight says how long it is since the last poll. */
  int poll(int weightOfPoll) {
    weight += weightOfPoll;
    if (endpoint.matcher.anySourceCount > 0 && activeCount < peers.size()) {
      // A quiet peer may hold the match, so sweep about as often as it costs one peer a poll.
      weight += SWEEP_WEIGHT / peers.size();
    }
    if (weight >= SWEEP_WEIGHT) {
      return sweep(sweepRequested ? Intake.ALL : Intake.MOST);
    }
    int work = 0;
    int count = activeCount;
    // The starting point rotates, or a wildcard receive would always favour one sender.
    int index = first < count ? first : 0;
    for (int i = 0; i < count; i++) {
      int done = active[index].poll(Intake.NONE);
      index = index + 1 == count ? 0 : index + 1;
      if (done > 0) {
        work += done;
        first = index;
      }
    }
    if (work == 0) {
      work = pollPorts();
    }
    return queued == 0 ? work : work + runQueued();
  }

  /** For a waiter that has a core to itself, and nothing to do. */
  void prepare() {
    for (Port port : endpoint.ports) {
      port.prepare();
    }
  }

  /** Counts a receive that needs no poll, until a sweep is due and it has to wait in line. */
  boolean mayBeBypassed() {
    endpoint.attended = true;
    if (bypasses < MOST_BYPASSES) {
      bypasses++;
      return true;
    }
    weight = SWEEP_WEIGHT;
    return false;
  }

  /** Has the next poll sweep. Needs no lock: a request that is lost is made again. */
  void requestSweep() {
    sweepRequested = true;
    bypasses = MOST_BYPASSES;
    weight = SWEEP_WEIGHT;
  }

  /** Takes in everything from everyone, and returns the work done. */
  int sweep() {
    return sweep(Intake.ALL);
  }

  private int sweep(Intake intake) {
    sweepRequested = false;
    weight = 0;
    bypasses = 0;
    int work = pollPorts();
    for (int i = 0; i < peers.size(); i++) {
      Peer peer = peers.get(i);
      if (peer.poll(intake) > 0) {
        work++;
        peer.activate();
      }
    }
    retireQuietPeers();
    return work + runQueued();
  }

  /** Takes in what one peer has sent. */
  void drain(Peer peer) {
    pollPorts();
    pollOne(peer, Intake.ALL);
  }

  /** From within another operation, so the tasks that this makes ready are left for a poll. */
  void pollOne(Peer peer, Intake intake) {
    peer.poll(intake);
    if (queued > 0) {
      endpoint.sleepers.wakeFirst();
    }
  }

  boolean hasQueued() {
    return queued > 0;
  }

  /** Whether something waits for room in a link. */
  boolean isStalled() {
    for (int i = 0; i < activeCount; i++) {
      if (!active[i].outbox.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  int pollPorts() {
    int work = 0;
    for (Port port : endpoint.ports) {
      work += port.poll();
    }
    return work;
  }

  private void retireQuietPeers() {
    for (int i = activeCount - 1; i >= 0 && activeCount > ALWAYS_ACTIVE; i--) {
      Peer peer = active[i];
      if (!peer.worked && !peer.isBusy()) {
        peer.active = false;
        active[i] = active[--activeCount];
      }
      peer.worked = false;
    }
  }

  private int runQueued() {
    int work = 0;
    for (Runnable chore; (chore = chores.pollFirst()) != null; work++) {
      queued--;
      chore.run();
    }
    for (int i = deferred.size(); i > 0; i--) {
      Operation operation = deferred.removeFirst();
      if (operation.isOnOwnerThread()) {
        queued--;
        operation.resumeOnOwner();
        work++;
      } else {
        deferred.addLast(operation);
      }
    }
    for (Task task; (task = ready.pollFirst()) != null; work++) {
      queued--;
      task.proceed();
    }
    return work;
  }
}
