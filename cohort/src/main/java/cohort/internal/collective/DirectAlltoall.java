package cohort.internal.collective;

/**
 * Each block goes straight to its rank, in order of distance so that no rank is everyone's first: p
 * - 1 messages, and each byte moves once. Wins unless blocks are short and ranks many, and takes
 * blocks of any size.
 */
final class DirectAlltoall {
  private DirectAlltoall() {}

  static void write(Team team, Region[] in, Region[] out) {
    for (int distance = 1; distance < team.size; distance++) {
      int target = team.wrap(team.me + distance);
      int source = team.wrap(team.me - distance);
      team.send(target, in[target]);
      team.receive(source, out[source]);
    }
    team.copy(in[team.me], out[team.me]);
  }
}
