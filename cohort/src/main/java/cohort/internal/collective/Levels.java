package cohort.internal.collective;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A team split by host, with one leader on each that alone uses the network. */
final class Levels {
  /** The members on each host, in order. */
  final int[][] hosts;

  /** This rank's host and the root's, as indexes of {@link #hosts}. */
  final int host;

  final int rootHost;

  /** This host's members, and which of them leads. */
  final Team local;

  final int leader;
  final boolean leads;

  /** Of use only to a rank that {@link #leads}. */
  final Team leaders;

  /**
   * The root leads its host, and the first member each other.
   *
   * @param ordered whether to split a host wherever another's members come between, so that each
   *     part is a range
   */
  Levels(Team team, int root, boolean ordered) {
    int[] partOf = parts(team, ordered);
    List<List<Integer>> members = new ArrayList<>();
    for (int member = 0; member < team.size; member++) {
      if (partOf[member] == members.size()) {
        members.add(new ArrayList<>());
      }
      members.get(partOf[member]).add(member);
    }
    hosts = new int[members.size()][];
    Arrays.setAll(hosts, i -> members.get(i).stream().mapToInt(Integer::intValue).toArray());
    host = partOf[team.me];
    rootHost = partOf[root];
    int[] leading = new int[hosts.length];
    Arrays.setAll(leading, i -> i == rootHost ? root : hosts[i][0]);
    local = team.subset(hosts[host]);
    leader = Arrays.binarySearch(hosts[host], leading[host]);
    leads = local.me == leader;
    leaders = team.subset(leading);
  }

  /** Whether there are two levels: several hosts, and several members on one of them. */
  static boolean exist(Team team, boolean ordered) {
    int count = 1;
    for (int member = 1; member < team.size; member++) {
      count += team.host(member) != team.host(member - 1) ? 1 : 0;
    }
    count = ordered || count == 1 ? count : team.hostCount();
    return count > 1 && count < team.size;
  }

  private static int[] parts(Team team, boolean ordered) {
    int[] partOf = new int[team.size];
    Map<Integer, Integer> partOfHost = new HashMap<>();
    for (int member = 0; member < team.size; member++) {
      if (!ordered) {
        partOf[member] = partOfHost.computeIfAbsent(team.host(member), _ -> partOfHost.size());
      } else if (member > 0) {
        partOf[member] = partOf[member - 1] + (team.host(member) != team.host(member - 1) ? 1 : 0);
      }
    }
    return partOf;
  }

  /** The members' blocks, host after host. */
  Region[] inHostOrder(Region[] blocks) {
    return Region.pick(blocks, Arrays.stream(hosts).flatMapToInt(Arrays::stream).toArray());
  }

  /** Adjacent blocks in host order, as one region for each host. */
  Region[] perHost(Region[] ordered) {
    Region[] joined = new Region[hosts.length];
    int first = 0;
    for (int i = 0; i < hosts.length; i++) {
      joined[i] = Region.join(ordered, first, first + hosts[i].length);
      first += hosts[i].length;
    }
    return joined;
  }

  /** Of blocks in host order, those of this host. */
  Region[] ofThisHost(Region[] ordered) {
    int first = Arrays.stream(hosts, 0, host).mapToInt(members -> members.length).sum();
    return Arrays.copyOfRange(ordered, first, first + local.size);
  }
}
