package cohort.internal.comm;

import cohort.Comm;
import cohort.Comparison;
import cohort.ErrorClass;
import cohort.Group;
import cohort.MpiException;
import cohort.internal.engine.Members;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The class behind {@link Group}: members, as one endpoint sees them. */
public final class MemberGroup implements Group {
  public static final MemberGroup EMPTY = new MemberGroup(new Members(List.of()), null);

  public final Members members;
  private final @Nullable EndpointId viewer;

  public MemberGroup(Members members, @Nullable EndpointId viewer) {
    this.members = members;
    this.viewer = viewer;
  }

  @Override
  public int size() {
    return members.size();
  }

  @Override
  public int rank() {
    return viewer == null ? Comm.UNDEFINED : members.rankOf(viewer);
  }

  @Override
  public int[] translateRanks(int[] ranks, Group other) {
    Members target = cast("translateRanks", other).members;
    int[] translated = ranks.clone();
    for (int i = 0; i < ranks.length; i++) {
      if (ranks[i] != Comm.PROC_NULL) {
        translated[i] = target.rankOf(members.get(checked("translateRanks", ranks[i])));
      }
    }
    return translated;
  }

  @Override
  public int[] translateRanks(Group other) {
    return translateRanks(IntStream.range(0, size()).toArray(), other);
  }

  @Override
  public Comparison compare(Group other) {
    MemberGroup that = cast("compare", other);
    if (equals(that)) {
      return Comparison.IDENT;
    }
    return size() == that.size() && difference(that).isEmpty()
        ? Comparison.SIMILAR
        : Comparison.UNEQUAL;
  }

  @Override
  public Group union(Group other) {
    MemberGroup that = cast("union", other);
    List<EndpointId> both = new ArrayList<>(members.asList());
    both.addAll(that.difference(this).members.asList());
    return new MemberGroup(new Members(both), viewer != null ? viewer : that.viewer);
  }

  @Override
  public MemberGroup intersection(Group other) {
    return filter(cast("intersection", other)::contains);
  }

  @Override
  public MemberGroup difference(Group other) {
    return filter(Predicate.not(cast("difference", other)::contains));
  }

  @Override
  public Group incl(int... ranks) {
    return select("incl", IntStream.of(ranks));
  }

  @Override
  public Group excl(int... ranks) {
    return difference(select("excl", IntStream.of(ranks)));
  }

  @Override
  public Group rangeIncl(Range... ranges) {
    return select("rangeIncl", expand("rangeIncl", ranges));
  }

  @Override
  public Group rangeExcl(Range... ranges) {
    return difference(select("rangeExcl", expand("rangeExcl", ranges)));
  }

  public MemberGroup filter(Predicate<EndpointId> wanted) {
    return new MemberGroup(new Members(members.asList().stream().filter(wanted).toList()), viewer);
  }

  private boolean contains(EndpointId endpoint) {
    return members.rankOf(endpoint) != Comm.UNDEFINED;
  }

  /** Stops at the first bad rank, so a huge range is refused at once. */
  private MemberGroup select(String call, IntStream ranks) {
    BitSet seen = new BitSet();
    List<EndpointId> selected = new ArrayList<>();
    ranks.forEachOrdered(
        rank -> {
          if (seen.get(checked(call, rank))) {
            throw refusal(ErrorClass.RANK, call, "rank " + rank + " is given twice");
          }
          seen.set(rank);
          selected.add(members.get(rank));
        });
    return new MemberGroup(new Members(selected), viewer);
  }

  private static IntStream expand(String call, Range[] ranges) {
    return List.of(ranges).stream()
        .mapMultiToInt(
            (range, ranks) -> {
              long length = (long) range.last() - range.first();
              if (range.stride() == 0 || length * range.stride() < 0) {
                throw refusal(ErrorClass.ARG, call, range + " never gets from first to last");
              }
              for (long step = 0; step <= length / range.stride(); step++) {
                ranks.accept((int) (range.first() + step * range.stride()));
              }
            });
  }

  private int checked(String call, int rank) {
    if (rank < 0 || rank >= size()) {
      throw refusal(ErrorClass.RANK, call, "there is no rank " + rank + " in a group of " + size());
    }
    return rank;
  }

  private static MemberGroup cast(String call, @Nullable Group group) {
    if (group instanceof MemberGroup known) {
      return known;
    }
    throw refusal(ErrorClass.GROUP, call, group + " is not one of Cohort's groups");
  }

  private static MpiException refusal(ErrorClass errorClass, String call, String detail) {
    return new MpiException(errorClass, "Group." + call + ": " + detail);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MemberGroup that && members.asList().equals(that.members.asList());
  }

  @Override
  public int hashCode() {
    return members.asList().hashCode();
  }

  @Override
  public String toString() {
    return "group of " + size();
  }
}
