package cohort.internal.collective;

/**
 * Each rank sends its block to every other: one round of p - 1 messages. On one host a block is
 * written once and read p - 1 times, which wins up to a few dozen ranks.
 */
final class DirectAllgather {
  private DirectAllgather() {}

  static void write(Team team, Region in, Region[] out) {
    exchange(team, in, out);
    team.copy(in, out[team.me]);
  }

  /** Leaves this rank's own block out. */
  static void exchange(Team team, Region in, Region[] out) {
    int batch = ScheduleWriter.WINDOW / 2;
    for (int first = 1; first < team.size; first += batch) {
      int end = Math.min(team.size, first + batch);
      team.sendToEach(team.ahead(first, end), in);
      for (int distance = first; distance < end; distance++) {
        int source = team.wrap(team.me - distance);
        team.receive(source, out[source]);
      }
    }
  }
}
