package cohort.internal.tools;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sums up time and bytes by call and by rank, for {@code mpirun --profile}. */
final class Profile implements Tool {
  private static final int MOST_CALLS = 12;
  private static final String OUTSIDE = "outside MPI";
  private static final String ROW = "  %-20s %10s %10s %10s %19s %19s%n";

  private record Key(int rank, String call) {}

  private record Sum(long calls, long bytes, long nanos) {
    static final Sum NONE = new Sum(0, 0, 0);

    Sum plus(Sum other) {
      return new Sum(calls + other.calls, bytes + other.bytes, nanos + other.nanos);
    }
  }

  /** One call's sums, by rank. */
  private record Row(String call, Map<Integer, Sum> byRank) {
    Sum total() {
      return byRank.values().stream().reduce(Sum.NONE, Sum::plus);
    }

    long nanos(int rank) {
      return Math.max(0, byRank.getOrDefault(rank, Sum.NONE).nanos);
    }

    List<Integer> quickestFirst(Set<Integer> ranks) {
      return ranks.stream().sorted(Comparator.comparingLong(this::nanos)).toList();
    }
  }

  private final Map<Key, Sum> sums = new ConcurrentHashMap<>();
  private final Map<Integer, Long> measuredSince = new ConcurrentHashMap<>();

  @Override
  public @Nullable Object around(Invocation call, Rest rest) {
    if (!call.measured()) {
      return rest.proceed();
    }
    Object result = null;
    long start = System.nanoTime();
    try {
      result = rest.proceed();
      return result;
    } finally {
      long nanos = System.nanoTime() - start;
      add(call.rank(), call.label(), new Sum(1, call.bytes(result), nanos));
      add(call.rank(), OUTSIDE, new Sum(0, 0, -nanos));
    }
  }

  @Override
  public void measuring(int rank, boolean on) {
    long now = System.nanoTime();
    Long since = on ? measuredSince.put(rank, now) : measuredSince.remove(rank);
    add(rank, OUTSIDE, new Sum(0, 0, since == null ? 0 : now - since));
  }

  private void add(int rank, String call, Sum sum) {
    sums.merge(new Key(rank, call), sum, Sum::plus);
  }

  @Override
  public void conclude(Debriefing job) {
    List<String> lines = new ArrayList<>();
    sums.forEach(
        (key, sum) ->
            lines.add(
                key.call + "\t" + key.rank + "\t" + sum.calls + "\t" + sum.bytes + "\t"
                    + sum.nanos));
    Map<String, Row> rows = new HashMap<>();
    for (String line : job.gather(lines)) {
      String[] fields = line.split("\t", -1);
      rows.computeIfAbsent(fields[0], call -> new Row(call, new TreeMap<>()))
          .byRank
          .put(
              Integer.parseInt(fields[1]),
              new Sum(
                  Long.parseLong(fields[2]), Long.parseLong(fields[3]), Long.parseLong(fields[4])));
    }
    Row outside = rows.remove(OUTSIDE);
    if (outside != null) {
      System.err.print(table(List.copyOf(rows.values()), outside));
    }
  }

  private static String table(List<Row> calls, Row outside) {
    Set<Integer> ranks = outside.byRank.keySet();
    StringBuilder table =
        new StringBuilder(
            "cohort: profile of " + ranks.size() + (ranks.size() == 1 ? " rank\n" : " ranks\n"));
    table.append(ROW.formatted("call", "calls", "bytes", "mean", "least (rank)", "most (rank)"));
    calls.stream()
        .sorted(Comparator.comparingLong(row -> -row.total().nanos))
        .limit(MOST_CALLS)
        .forEach(row -> table.append(line(row, ranks)));
    if (calls.size() > MOST_CALLS) {
      table.append("  ").append(calls.size() - MOST_CALLS).append(" quicker calls are left out\n");
    }
    table.append(line(outside, ranks));
    List<Integer> order = outside.quickestFirst(ranks);
    if (order.size() > 1) {
      table.append(
          "  rank %d spent longest outside MPI: %s, against a median of %s%n"
              .formatted(
                  order.getLast(),
                  time(outside.nanos(order.getLast())),
                  time(outside.nanos(order.get((order.size() - 1) / 2)))));
    }
    return table.toString();
  }

  private static String line(Row row, Set<Integer> ranks) {
    Sum total = row.total();
    List<Integer> order = row.quickestFirst(ranks);
    return ROW.formatted(
        row.call,
        total.calls == 0 ? "" : Long.toString(total.calls),
        total.bytes == 0 ? "" : size(total.bytes),
        time(ranks.stream().mapToLong(row::nanos).sum() / ranks.size()),
        time(row.nanos(order.getFirst())) + " (" + order.getFirst() + ")",
        time(row.nanos(order.getLast())) + " (" + order.getLast() + ")");
  }

  private static String time(long nanos) {
    return nanos < 1e9
        ? String.format(Locale.ROOT, "%.2f ms", nanos / 1e6)
        : String.format(Locale.ROOT, "%.2f s", nanos / 1e9);
  }

  private static String size(long bytes) {
    int unit = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return unit == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, unit), "KMGTPE".charAt(unit - 1));
  }

  @Override
  public String toString() {
    return "profile";
  }
}
