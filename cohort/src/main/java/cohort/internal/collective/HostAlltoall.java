package cohort.internal.collective;

import java.util.Arrays;

/**
 * Each leader gathers its host's equal blocks, sends every other host one message, and scatters
 * what came. Wins for short blocks, which would each pay for a packet.
 */
final class HostAlltoall {
  private HostAlltoall() {}

  static void write(Team team, Region[] in, Region[] out) {
    Levels levels = new Levels(team, 0, false);
    Team local = levels.local;
    Region[] given = levels.inHostOrder(in);
    Region[] sent = team.adjacent(given);
    team.copy(given, sent);
    Region[] wanted = levels.inHostOrder(out);
    Region[] received = team.adjacent(wanted);

    Region[] rows =
        levels.leads ? team.scratch(local.size, Region.join(sent).bytes()) : Region.NONE;
    FlatGather.write(local, Region.join(sent), rows, 0);
    if (levels.leads) {
      trade(team, levels, rows);
    }
    FlatScatter.write(local, rows, Region.join(received), 0);
    team.copy(received, wanted);
  }

  /**
   * Turns each local rank's row of blocks to send into its row of blocks received. A message holds
   * its blocks by receiver, and then by sender.
   */
  private static void trade(Team team, Levels levels, Region[] rows) {
    long bytes = rows[0].bytes() / team.size;
    long[] sizes =
        Arrays.stream(levels.hosts)
            .mapToLong(members -> members.length * bytes * rows.length)
            .toArray();
    Region[] outgoing = team.scratch(sizes);
    Region[] incoming = team.scratch(sizes);
    Region[] columns = Region.join(outgoing).cut(team.size * rows.length);
    for (int i = 0; i < columns.length; i++) {
      team.copy(rows[i % rows.length].slice(i / rows.length * bytes, bytes), columns[i]);
    }
    DirectAlltoall.write(levels.leaders, outgoing, incoming);
    for (int row = 0; row < rows.length; row++) {
      Region[] perHost = levels.perHost(rows[row].cut(team.size));
      for (int host = 0; host < perHost.length; host++) {
        team.copy(
            incoming[host].slice(row * perHost[host].bytes(), perHost[host].bytes()),
            perHost[host]);
      }
    }
  }
}
