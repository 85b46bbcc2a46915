package cohort.internal.collective;

/**
 * Each rank signals those at growing distances (Hensgen, Finkel and Manber). With radix k it takes
 * log_k p rounds of k - 1 messages a rank. Wins when each rank has a core.
 */
final class DisseminationBarrier {
  private DisseminationBarrier() {}

  static void write(Team team, int radix) {
    for (long distance = 1; distance < team.size; distance *= radix) {
      for (long step = distance; step < Math.min(team.size, distance * radix); step += distance) {
        team.send(team.wrap(team.me + (int) step), Region.EMPTY);
        team.receive(team.wrap(team.me - (int) step), Region.EMPTY);
      }
      team.awaitReceives();
    }
  }
}
