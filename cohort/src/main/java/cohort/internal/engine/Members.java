package cohort.internal.engine;

import cohort.Comm;
import cohort.internal.transport.EndpointId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Distinct endpoints in rank order. Immutable, so ranks and communicators can share one. */
public final class Members {
  /** Where these endpoints run, once the collective layer has worked that out. */
  public volatile @Nullable Object placement;

  private final List<EndpointId> byRank;
  private volatile @Nullable Map<EndpointId, Integer> ranks;

  public Members(List<EndpointId> byRank) {
    this.byRank = List.copyOf(byRank);
  }

  public int size() {
    return byRank.size();
  }

  public EndpointId get(int rank) {
    return byRank.get(rank);
  }

  public List<EndpointId> asList() {
    return byRank;
  }

  /** Those of these distinct ranks, in that order. */
  public Members select(int[] chosen) {
    EndpointId[] selected = new EndpointId[chosen.length];
    for (int i = 0; i < selected.length; i++) {
      selected[i] = get(chosen[i]);
    }
    return new Members(List.of(selected));
  }

  /** The endpoint's rank, or {@link Comm#UNDEFINED}. */
  public int rankOf(EndpointId endpoint) {
    Map<EndpointId, Integer> index = ranks;
    if (index == null) {
      index = HashMap.newHashMap(size());
      for (int rank = 0; rank < size(); rank++) {
        index.put(byRank.get(rank), rank);
      }
      ranks = index;
    }
    return index.getOrDefault(endpoint, Comm.UNDEFINED);
  }
}
