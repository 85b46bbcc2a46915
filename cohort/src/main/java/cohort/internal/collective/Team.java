package cohort.internal.collective;

import java.util.BitSet;

/**
 * The ranks that an algorithm runs on, numbered from 0, and this rank's means of writing its steps.
 * It may be a whole group, one host's ranks, the hosts' leaders or any other list, so algorithms
 * compose.
 */
final class Team {
  /** Sharing a packed copy does not pay for less. */
  private static final long LEAST_SHARED_BYTES = 2048;

  private static final long CACHE_LINE = 64;

  final int size;

  /** This rank's number, or -1 in an intercommunicator's other group. */
  final int me;

  final Algorithms algorithms;
  final boolean crowded;
  final int cores;

  private final ScheduleWriter writer;
  private final int[] ranks;
  private final Placement placement;
  private final boolean withinGroup;

  private Team(
      ScheduleWriter writer, int[] ranks, int me, Placement placement, boolean withinGroup) {
    this.writer = writer;
    this.ranks = ranks;
    this.me = me;
    this.placement = placement;
    this.withinGroup = withinGroup;
    size = ranks.length;
    crowded = placement.crowded;
    cores = placement.cores;
    algorithms = writer.algorithms;
  }

  static Team ofGroup(ScheduleWriter writer, Placement placement, int rank, boolean withinGroup) {
    return new Team(writer, upTo(placement.hostOf.length), rank, placement, withinGroup);
  }

  /** An intercommunicator's other group, which is only for sending and receiving. */
  Team otherGroup(int count) {
    return new Team(writer, upTo(count), -1, placement, false);
  }

  private static int[] upTo(int count) {
    int[] numbers = new int[count];
    for (int i = 0; i < count; i++) {
      numbers[i] = i;
    }
    return numbers;
  }

  /** Some of these ranks, this one among them. */
  Team subset(int[] members) {
    int[] subset = new int[members.length];
    int index = -1;
    for (int i = 0; i < subset.length; i++) {
      subset[i] = ranks[members[i]];
      index = members[i] == me ? i : index;
    }
    return new Team(writer, subset, index, placement, withinGroup);
  }

  int host(int member) {
    return placement.hostOf[ranks[member]];
  }

  int hostCount() {
    BitSet hosts = new BitSet();
    for (int member = 0; member < size; member++) {
      hosts.set(host(member));
    }
    return hosts.cardinality();
  }

  /** The member at a distance from another, counted round the ring in either direction. */
  int wrap(int member) {
    return Math.floorMod(member, size);
  }

  boolean isCommutative() {
    return writer.key.has(Key.COMMUTATIVE);
  }

  /** Cuts a {@link #cuttable} region into a block for each member, the same way on all of them. */
  Region[] share(Region region) {
    long unit = Math.max(1, writer.key.unit);
    return region.share(size, CACHE_LINE % unit == 0 ? CACHE_LINE : unit);
  }

  void send(int member, Region data) {
    writer.send(ranks[member], withinGroup, data);
  }

  /** Sends the same data to several members, and packs it once. */
  void sendToEach(int[] members, Region data) {
    boolean shared = members.length > 1 && data.bytes() >= LEAST_SHARED_BYTES;
    if (shared) {
      writer.beginSharing();
    }
    for (int member : members) {
      send(member, data);
    }
    if (shared) {
      writer.endSharing();
    }
  }

  /** The members at the distances from {@code from} up to {@code to}, exclusive, after this one. */
  int[] ahead(int from, int to) {
    int[] members = new int[to - from];
    for (int i = 0; i < members.length; i++) {
      members[i] = wrap(me + from + i);
    }
    return members;
  }

  void receive(int member, Region data) {
    writer.receive(ranks[member], withinGroup, data);
  }

  /** Sets {@code result} to {@code incoming op operand}. */
  void receiveLeft(int member, Region operand, Region result) {
    writer.receiveCombined(ranks[member], withinGroup, operand, result, true);
  }

  /** Sets {@code result} to {@code operand op incoming}. */
  void receiveRight(int member, Region operand, Region result) {
    writer.receiveCombined(ranks[member], withinGroup, operand, result, false);
  }

  void awaitReceives() {
    writer.awaitReceives();
  }

  void combine(Region left, Region right, Region result) {
    writer.combine(left, right, result);
  }

  void copy(Region from, Region to) {
    writer.copy(from, to);
  }

  void copy(Region[] from, Region[] to) {
    for (int i = 0; i < from.length; i++) {
      copy(from[i], to[i]);
    }
  }

  Region scratch(long bytes) {
    return writer.scratch(bytes);
  }

  /** Adjacent blocks of scratch memory. */
  Region[] scratch(long[] sizes) {
    return scratch(Region.total(sizes)).cut(sizes);
  }

  /** Equal, adjacent blocks of scratch memory. */
  Region[] scratch(int count, long bytes) {
    return scratch(Math.multiplyExact(bytes, count)).cut(count);
  }

  /** The blocks if they are adjacent, or else scratch memory to stand in for them. */
  Region[] adjacent(Region[] blocks) {
    return Region.areAdjacent(blocks) ? blocks : scratch(Region.sizes(blocks));
  }

  /**
   * The region if it can be cut between any two bytes, or else scratch memory to stand in for it.
   */
  Region cuttable(Region region) {
    boolean dense =
        region.space() == Region.Space.SCRATCH
            || writer.key.has(
                region.space() == Region.Space.SEND ? Key.SEND_DENSE : Key.RECV_DENSE);
    return dense ? region : scratch(region.bytes());
  }

  /** As {@link #cuttable}, with the data in it. */
  Region cuttableCopy(Region region) {
    Region dense = cuttable(region);
    copy(region, dense);
    return dense;
  }
}
