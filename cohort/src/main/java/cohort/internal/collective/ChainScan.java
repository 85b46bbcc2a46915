package cohort.internal.collective;

/**
 * Each rank passes its prefix to the next: one message from each, but p - 1 rounds. Wins for a few
 * ranks, and on a crowded host, where the total work counts.
 */
final class ChainScan {
  private ChainScan() {}

  static void write(Team team, Region in, Region out, boolean exclusive) {
    boolean last = team.me == team.size - 1;
    Region prefix = in;
    if (team.me > 0 && !exclusive) {
      team.receiveLeft(team.me - 1, in, out);
      prefix = out;
    } else if (team.me > 0 && last) {
      team.receive(team.me - 1, out);
    } else if (team.me > 0) {
      prefix = team.scratch(in.bytes());
      team.copy(in, prefix);
      team.receive(team.me - 1, out);
      team.combine(out, prefix, prefix);
    }
    if (!last) {
      team.send(team.me + 1, prefix);
    }
    if (!exclusive) {
      team.copy(prefix, out);
    }
  }
}
