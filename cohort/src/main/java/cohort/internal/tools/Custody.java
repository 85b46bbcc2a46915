package cohort.internal.tools;

import cohort.internal.tools.Loans.Loan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The loans that a later call on some handle ends: a window's by target, a partitioned request's by
 * partition, and a file's in a split collective. Thread-safe.
 */
final class Custody {
  /** In place of a part: all of them, or the only one. */
  static final int ALL = Integer.MIN_VALUE;

  /** A loan under one part of a handle. */
  record Held(int part, Loan loan) {}

  private final Map<Object, Map<Integer, Set<Held>>> byHandle = new HashMap<>();

  synchronized void add(Object handle, int part, Loan loan) {
    byHandle
        .computeIfAbsent(handle, _ -> new HashMap<>())
        .computeIfAbsent(part, _ -> new LinkedHashSet<>())
        .add(new Held(part, loan));
  }

  /** They stay listed, since another thread's call may end them first. */
  synchronized List<Held> list(Object handle, int part) {
    Map<Integer, Set<Held>> parts = byHandle.getOrDefault(handle, Map.of());
    return part == ALL
        ? parts.values().stream().flatMap(Set::stream).toList()
        : new ArrayList<>(parts.getOrDefault(part, Set.of()));
  }

  synchronized void remove(Object handle, Held held) {
    Map<Integer, Set<Held>> parts = byHandle.get(handle);
    if (parts != null) {
      parts.computeIfPresent(
          held.part, (_, some) -> some.remove(held) && some.isEmpty() ? null : some);
      if (parts.isEmpty()) {
        byHandle.remove(handle);
      }
    }
  }
}
