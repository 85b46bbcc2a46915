package cohort.internal.collective;

import cohort.internal.collective.Region.Space;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a schedule. An algorithm lists its transfers as if each took effect at once, and never
 * waits. The writer puts in the waits: before a step, for just those earlier transfers whose
 * regions conflict with it, and for the oldest when {@link #WINDOW} are under way. So an algorithm
 * cannot deadlock if all ranks list their transfers by rounds, in one order, and no rank does more
 * in a round than the window holds.
 */
final class ScheduleWriter {
  static final int WINDOW = 64;

  private static final int CACHE_LINE = 64;

  /** A transfer that no step has waited for yet. */
  private record Open(
      boolean isSend, int slot, int index, int replicas, Region reads, Region writes) {}

  final Key key;
  final Algorithms algorithms;

  private final List<Step> steps = new ArrayList<>();
  private final List<Open> open = new ArrayList<>();
  private final BitSet sendSlots = new BitSet();
  private final BitSet receiveSlots = new BitSet();
  private final BitSet replicaSlots = new BitSet();

  /** The buffers that hold something received, copied or computed, by {@link #number}. */
  private final BitSet derived = new BitSet();

  private int window = WINDOW;
  private int openReplicas = -1;
  private long scratchBytes;
  private int scratchPieces;
  private Region landing = Region.EMPTY;

  ScheduleWriter(Key key, Algorithms algorithms) {
    this.key = key;
    this.algorithms = algorithms;
  }

  /** For transfers that have no order common to all ranks. */
  void liftWindow() {
    window = Integer.MAX_VALUE;
  }

  Region scratch(long bytes) {
    Region region = new Region(Space.SCRATCH, ++scratchPieces, scratchBytes, bytes);
    scratchBytes =
        Math.addExact(
            scratchBytes, Math.multiplyExact(Math.ceilDiv(bytes, CACHE_LINE), CACHE_LINE));
    return region;
  }

  /** Until {@link #endSharing}, all sends are of one region, which is packed only once. */
  void beginSharing() {
    openReplicas = claim(replicaSlots);
  }

  void endSharing() {
    int replicas = openReplicas;
    openReplicas = -1;
    releaseIfUnused(replicas);
  }

  void send(int peer, boolean withinGroup, Region data) {
    awaitConflicts(data, Region.EMPTY);
    makeRoom();
    int slot = claim(sendSlots);
    steps.add(
        new Step.Send(slot, peer, withinGroup, data, derived.get(number(data)), openReplicas));
    open.add(new Open(true, slot, steps.size() - 1, openReplicas, data, Region.EMPTY));
  }

  void receive(int peer, boolean withinGroup, Region data) {
    openReceive(peer, withinGroup, null, data, false);
  }

  /**
   * Sets {@code result} to {@code incoming op operand}, or the reverse. It may wait for the
   * message, so the round's sends come first.
   */
  void receiveCombined(
      int peer, boolean withinGroup, Region operand, Region result, boolean incomingIsLeft) {
    if (result.bytes() == 0) {
      receive(peer, withinGroup, result);
    } else if (key.has(Key.STREAMS) && !isBeingSent(result)) {
      openReceive(peer, withinGroup, operand, result, incomingIsLeft);
    } else {
      if (landing.bytes() < result.bytes()) {
        landing = scratch(result.bytes());
      }
      Region incoming = landing.slice(0, result.bytes());
      receive(peer, withinGroup, incoming);
      combine(incomingIsLeft ? incoming : operand, incomingIsLeft ? operand : incoming, result);
    }
  }

  void combine(Region left, Region right, Region result) {
    if (result.bytes() != 0) {
      awaitConflicts(left, result);
      awaitConflicts(right, Region.EMPTY);
      steps.add(new Step.Combine(left, right, result));
      derived.set(number(result));
    }
  }

  /** Fails when it runs if the sizes differ. Copies of adjacent regions become one. */
  void copy(Region from, Region to) {
    if (from.equals(to) || (from.bytes() | to.bytes()) == 0) {
      return;
    }
    awaitConflicts(from, to);
    // Any copy can fail, if an arena closes, and would then leave stale bytes to be sent.
    derived.set(number(to));
    if (!steps.isEmpty()
        && steps.getLast() instanceof Step.Copy last
        && continues(last, from, to)) {
      long bytes = last.from().bytes() + from.bytes();
      steps.set(
          steps.size() - 1, new Step.Copy(last.from().slice(0, bytes), last.to().slice(0, bytes)));
    } else {
      steps.add(new Step.Copy(from, to));
    }
  }

  private static boolean continues(Step.Copy last, Region from, Region to) {
    return last.from().isFollowedBy(from)
        && last.to().isFollowedBy(to)
        && last.from().bytes() == last.to().bytes()
        && from.bytes() == to.bytes()
        && number(from) != number(to);
  }

  /** Waits for the receives so far, where what matters is not their data but that they came. */
  void awaitReceives() {
    for (int i = 0; i < open.size(); ) {
      if (open.get(i).isSend) {
        i++;
      } else {
        await(i);
      }
    }
  }

  Schedule finish() {
    // Sends are mostly complete by now, so they are tidied up while the messages travel.
    for (int i = 0; i < open.size(); ) {
      if (open.get(i).isSend) {
        await(i);
      } else {
        i++;
      }
    }
    awaitReceives();
    return new Schedule(steps.toArray(new Step[0]), scratchBytes);
  }

  private void openReceive(
      int peer,
      boolean withinGroup,
      @Nullable Region operand,
      Region data,
      boolean incomingIsLeft) {
    Region reads = operand != null ? operand : Region.EMPTY;
    awaitConflicts(reads, data);
    makeRoom();
    int slot = claim(receiveSlots);
    open.add(new Open(false, slot, steps.size(), -1, reads, data));
    derived.set(number(data));
    steps.add(new Step.Receive(slot, peer, withinGroup, data, operand, incomingIsLeft));
  }

  private boolean isBeingSent(Region region) {
    for (Open transfer : open) {
      if (transfer.isSend && transfer.reads.overlaps(region)) {
        return true;
      }
    }
    return false;
  }

  private void awaitConflicts(Region reads, Region writes) {
    for (int i = 0; i < open.size(); ) {
      Open transfer = open.get(i);
      if (transfer.writes.overlaps(reads)
          || transfer.writes.overlaps(writes)
          || transfer.reads.overlaps(writes)) {
        await(i);
      } else {
        i++;
      }
    }
  }

  private void makeRoom() {
    if (open.size() >= window) {
      await(0);
    }
  }

  private void await(int index) {
    Open transfer = open.remove(index);
    steps.add(
        transfer.isSend
            ? new Step.AwaitSend(transfer.slot)
            : new Step.AwaitReceive((Step.Receive) steps.get(transfer.index), transfer.index));
    (transfer.isSend ? sendSlots : receiveSlots).clear(transfer.slot);
    releaseIfUnused(transfer.replicas);
  }

  private void releaseIfUnused(int replicas) {
    if (replicas < 0 || replicas == openReplicas) {
      return;
    }
    for (Open transfer : open) {
      if (transfer.replicas == replicas) {
        return;
      }
    }
    steps.add(new Step.ReleaseReplicas(replicas));
    replicaSlots.clear(replicas);
  }

  private static int claim(BitSet slots) {
    int slot = slots.nextClearBit(0);
    slots.set(slot);
    return slot;
  }

  @SuppressWarnings("EnumOrdinal") // The numbers live only as long as this writer.
  private static int number(Region region) {
    return region.part() * 3 + region.space().ordinal();
  }
}
