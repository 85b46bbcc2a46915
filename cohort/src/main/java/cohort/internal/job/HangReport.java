package cohort.internal.job;

import cohort.internal.job.Standing.Entry;
import cohort.internal.job.Standing.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Who waits for whom, in words. */
public final class HangReport {
  private static final int MOST_LINES = 40;
  private static final int MOST_HINTS = 8;
  private static final int MOST_STEPS = 8;

  private final List<Entry> entries = new ArrayList<>();
  private final BitSet finalized = new BitSet();
  private final int ranks;

  HangReport(Iterable<Standing> standings) {
    standings.forEach(standing -> entries.addAll(standing.entries()));
    entries.sort(Comparator.comparingInt(Entry::rank));
    for (Entry entry : entries) {
      if (entry.state() == State.FINALIZED) {
        finalized.set(entry.rank());
      }
    }
    ranks = entries.isEmpty() ? 0 : entries.getLast().rank() + 1;
  }

  boolean has(State state) {
    return entries.stream().anyMatch(entry -> entry.state() == state);
  }

  /** Why a job in which nothing moves has to end, if it has to. */
  Optional<String> doom() {
    for (Entry entry : entries) {
      for (BitSet needed : entry.needs()) {
        if (!needed.isEmpty() && needed.stream().allMatch(finalized::get)) {
          String have = needed.cardinality() == 1 ? "has" : "have";
          return Optional.of(
              "%s waits for %s, which %s finalized".formatted(name(entry), name(needed), have));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    Map<String, List<Entry>> alike = new LinkedHashMap<>();
    for (Entry entry : entries) {
      alike.computeIfAbsent(entry.text(), _ -> new ArrayList<>()).add(entry);
    }
    List<String> states = new ArrayList<>();
    alike.values().forEach(group -> describe(group, states));
    List<String> lines = new ArrayList<>(atMost(MOST_LINES, states));
    cycle().ifPresent(lines::add);
    List<String> hints =
        entries.stream()
            .flatMap(entry -> entry.hints().stream().map(hint -> name(entry) + " " + hint))
            .map(hint -> "near miss: " + hint)
            .distinct()
            .toList();
    lines.addAll(atMost(MOST_HINTS, hints));
    return "  " + String.join("\n  ", lines);
  }

  private static List<String> atMost(int most, List<String> lines) {
    return lines.size() <= most
        ? lines
        : Stream.concat(lines.stream().limit(most), Stream.of((lines.size() - most) + " more"))
            .toList();
  }

  /** Entries of one text share a line if they have one peer, or peers at one distance. */
  private void describe(List<Entry> group, List<String> lines) {
    Map<Integer, List<Entry>> byPeer = new LinkedHashMap<>();
    group.forEach(entry -> byPeer.computeIfAbsent(entry.peer(), _ -> new ArrayList<>()).add(entry));
    int distance = distance(group.getFirst());
    if (byPeer.size() > 2 && group.stream().allMatch(entry -> distance(entry) == distance)) {
      lines.add(line(group, "its rank " + (distance < 0 ? "- " : "+ ") + Math.abs(distance)));
    } else {
      byPeer.forEach((peer, same) -> lines.add(line(same, "rank " + peer)));
    }
  }

  /** The shorter way round the ring of all ranks. */
  private int distance(Entry entry) {
    int ring = Math.max(1, ranks);
    return Math.floorMod(entry.peer() - entry.rank() + ring / 2, ring) - ring / 2;
  }

  private static String line(List<Entry> group, String peer) {
    BitSet members = new BitSet();
    group.stream().mapToInt(Entry::rank).filter(rank -> rank >= 0).forEach(members::set);
    String who = members.isEmpty() ? name(group.getFirst()) : name(members);
    return who + ": " + group.getFirst().text().replace(Standing.PEER, peer);
  }

  /** Strips the ranks that wait for nobody who is left; a walk among the rest must come round. */
  private Optional<String> cycle() {
    Map<Integer, BitSet> awaited = new TreeMap<>();
    BitSet left = new BitSet();
    for (Entry entry : entries) {
      for (BitSet needed : entry.needs()) {
        if (needed.cardinality() == 1 && entry.rank() >= 0) {
          awaited.computeIfAbsent(entry.rank(), _ -> new BitSet()).or(needed);
          left.set(entry.rank());
        }
      }
    }
    for (int before = -1; before != left.cardinality(); ) {
      before = left.cardinality();
      awaited.forEach(
          (rank, others) -> {
            others.and(left);
            left.set(rank, !others.isEmpty());
          });
    }
    if (left.isEmpty()) {
      return Optional.empty();
    }
    List<Integer> walk = new ArrayList<>();
    int rank = left.nextSetBit(0);
    for (; left.get(rank); rank = Objects.requireNonNull(awaited.get(rank)).nextSetBit(0)) {
      left.clear(rank);
      walk.add(rank);
    }
    List<String> steps =
        walk.subList(walk.indexOf(rank), walk.size()).stream().map(String::valueOf).toList();
    return Optional.of("cycle: " + String.join(" -> ", atMost(MOST_STEPS, steps)) + " -> " + rank);
  }

  private static String name(Entry entry) {
    return entry.rank() < 0 ? "an added endpoint" : "rank " + entry.rank();
  }

  /** As in "ranks 0-2,5". */
  public static String name(BitSet ranks) {
    StringJoiner ranges = new StringJoiner(",", ranks.cardinality() == 1 ? "rank " : "ranks ", "");
    for (int first = ranks.nextSetBit(0); first >= 0; ) {
      int end = ranks.nextClearBit(first);
      ranges.add(end - first == 1 ? Integer.toString(first) : first + "-" + (end - 1));
      first = ranks.nextSetBit(end);
    }
    return ranges.toString();
  }
}
