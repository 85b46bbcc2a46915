package cohort.internal.collective;

/**
 * Each round doubles the ranks that a prefix covers (Hillis and Steele): at most log p messages of
 * n bytes, and one more if exclusive. Wins when each rank has a core.
 */
final class DoublingScan {
  private DoublingScan() {}

  /** An exclusive scan is an inclusive one of the operands shifted up by one rank. */
  static void write(Team team, Region in, Region out, boolean exclusive) {
    Region sofar = in;
    int first = exclusive ? 1 : 0;
    if (exclusive) {
      if (team.me + 1 < team.size) {
        team.send(team.me + 1, in);
      }
      if (team.me == 0) {
        return;
      }
      sofar = team.scratch(in.bytes());
      team.receive(team.me - 1, sofar);
    }
    for (int distance = 1; distance < team.size; distance *= 2) {
      if (team.me + distance < team.size) {
        team.send(team.me + distance, sofar);
      }
      if (team.me - distance >= first) {
        team.receiveLeft(team.me - distance, sofar, out);
        sofar = out;
      }
    }
    team.copy(sofar, out);
  }
}
