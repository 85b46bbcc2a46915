package cohort.internal.collective;

/**
 * Each round doubles the blocks that a rank has (Bruck and others): log p rounds for any p, and no
 * byte twice. A range that wraps goes as two messages, which saves rotating the result. Wins for
 * short blocks and many ranks.
 */
final class BruckAllgather {
  private BruckAllgather() {}

  static void write(Team team, Region in, Region[] out) {
    Region[] blocks = team.adjacent(out);
    team.copy(in, blocks[team.me]);
    for (int have = 1; have < team.size; have *= 2) {
      int count = Math.min(have, team.size - have);
      int source = team.wrap(team.me + have);
      for (Region range : ranges(blocks, team.me, count)) {
        team.send(team.wrap(team.me - have), range);
      }
      for (Region range : ranges(blocks, source, count)) {
        team.receive(source, range);
      }
    }
    team.copy(blocks, out);
  }

  private static Region[] ranges(Region[] blocks, int first, int count) {
    int beyond = first + count - blocks.length;
    return beyond <= 0
        ? new Region[] {Region.join(blocks, first, first + count)}
        : new Region[] {Region.join(blocks, first, blocks.length), Region.join(blocks, 0, beyond)};
  }
}
