package cohort.internal.collective;

/**
 * A block makes one hop for each bit of its distance (Bruck and others): log p messages from each
 * rank, of half its blocks each. Wins for short, equal blocks and many ranks.
 */
final class BruckAlltoall {
  private BruckAlltoall() {}

  static void write(Team team, Region[] in, Region[] out) {
    long bytes = in[0].bytes();
    Region[] byDistance = team.scratch(team.size, bytes);
    Region outgoing = team.scratch(team.size / 2 * bytes);
    Region incoming = team.scratch(outgoing.bytes());
    team.copy(Region.rotate(in, team.me), byDistance);
    for (int bit = 1; bit < team.size; bit *= 2) {
      Region[] hopping = new Region[Math.ceilDiv(team.size - bit, 2 * bit)];
      for (int i = 0; i < hopping.length; i++) {
        int first = (2 * i + 1) * bit;
        hopping[i] = Region.join(byDistance, first, Math.min(team.size, first + bit));
      }
      long[] sizes = Region.sizes(hopping);
      team.copy(hopping, outgoing.cut(sizes));
      team.send(team.wrap(team.me + bit), outgoing.slice(0, Region.total(sizes)));
      team.receive(team.wrap(team.me - bit), incoming.slice(0, Region.total(sizes)));
      team.copy(incoming.cut(sizes), hopping);
    }
    for (int distance = 0; distance < team.size; distance++) {
      team.copy(byDistance[distance], out[team.wrap(team.me - distance)]);
    }
  }
}
