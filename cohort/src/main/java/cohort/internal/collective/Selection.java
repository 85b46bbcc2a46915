package cohort.internal.collective;

import static cohort.internal.collective.Algorithm.BINOMIAL;
import static cohort.internal.collective.Algorithm.BRUCK;
import static cohort.internal.collective.Algorithm.CHAIN;
import static cohort.internal.collective.Algorithm.DIRECT;
import static cohort.internal.collective.Algorithm.DISSEMINATION;
import static cohort.internal.collective.Algorithm.DOUBLING;
import static cohort.internal.collective.Algorithm.FLAT;
import static cohort.internal.collective.Algorithm.HALVING;
import static cohort.internal.collective.Algorithm.HOSTS;
import static cohort.internal.collective.Algorithm.PIPELINE;
import static cohort.internal.collective.Algorithm.RING;
import static cohort.internal.collective.Algorithm.SPLIT;
import static cohort.internal.collective.Algorithm.TREE;
import static cohort.internal.collective.Selection.Where.CROWDED_HOST;
import static cohort.internal.collective.Selection.Where.ONE_HOST;
import static cohort.internal.collective.Selection.Where.TINY_HOST;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that picks an algorithm: the first row that fits wins. All that it looks at is the same
 * on every rank. Bytes are one rank's block for gather, scatter and alltoall, and otherwise the
 * whole data.
 */
enum Selection {
  BARRIER(
      row(HOSTS),
      row(DIRECT).ranksTo(4).on(ONE_HOST),
      row(TREE).on(CROWDED_HOST),
      row(DISSEMINATION)),
  BCAST(
      row(HOSTS),
      row(TREE).ranksTo(2),
      row(TREE).on(ONE_HOST).bytesTo(1 << 20),
      row(PIPELINE).on(ONE_HOST),
      row(BINOMIAL).bytesEachTo(16 << 10),
      row(SPLIT)),
  GATHER(
      row(HOSTS).bytesTo(16 << 10),
      row(FLAT).ranksTo(32).on(ONE_HOST),
      row(BINOMIAL).bytesTo(2 << 10),
      row(FLAT)),
  SCATTER(GATHER),
  ALLGATHER(
      row(HOSTS),
      row(DIRECT).ranksTo(8).on(ONE_HOST),
      row(TREE).on(CROWDED_HOST).bytesEachTo(1 << 10),
      row(BRUCK).bytesEachTo(8 << 10),
      row(DIRECT).ranksTo(64).on(ONE_HOST),
      row(RING)),
  ALLTOALL(
      row(HOSTS).bytesTo(1 << 10), row(DIRECT).ranksTo(32), row(BRUCK).bytesTo(256), row(DIRECT)),
  REDUCE(
      row(HOSTS),
      row(TREE).ranksTo(2),
      row(TREE).on(CROWDED_HOST).bytesTo(64 << 10),
      row(TREE).on(TINY_HOST),
      row(BINOMIAL).bytesTo(32 << 10),
      row(SPLIT)),
  ALLREDUCE(
      row(HOSTS),
      row(DOUBLING).ranksTo(2).bytesTo(64 << 10),
      row(DIRECT).ranksTo(4).on(ONE_HOST).bytesTo(1 << 10),
      row(TREE).on(CROWDED_HOST).bytesTo(64 << 10),
      row(DOUBLING).bytesTo(8 << 10),
      row(SPLIT).ranksTo(32).on(ONE_HOST),
      row(HALVING).bytesEachTo(64 << 10),
      row(RING),
      row(SPLIT)),
  REDUCE_SCATTER(
      row(HOSTS),
      row(DIRECT).ranksTo(8).on(ONE_HOST),
      row(TREE).on(CROWDED_HOST).bytesTo(64 << 10),
      row(DIRECT).ranksTo(32).on(ONE_HOST),
      row(HALVING).bytesEachTo(64 << 10),
      row(RING),
      row(TREE).bytesTo(32 << 10),
      row(DIRECT)),
  SCAN(row(HOSTS), row(CHAIN).ranksTo(3), row(CHAIN).on(CROWDED_HOST).ranksTo(32), row(DOUBLING));

  private record Row(Algorithm algorithm, int ranks, long bytes, long bytesEach, Where where) {
    Row ranksTo(int most) {
      return new Row(algorithm, most, bytes, bytesEach, where);
    }

    Row bytesTo(long most) {
      return new Row(algorithm, ranks, most, bytesEach, where);
    }

    /** A limit on the bytes divided by the ranks. */
    Row bytesEachTo(long most) {
      return new Row(algorithm, ranks, bytes, most, where);
    }

    Row on(Where place) {
      return new Row(algorithm, ranks, bytes, bytesEach, place);
    }

    boolean fits(Team team, long size) {
      return team.size <= ranks
          && size <= bytes
          && size / team.size <= bytesEach
          && where.holds(team);
    }
  }

  enum Where {
    ANY_HOSTS,
    ONE_HOST,
    CROWDED_HOST,
    /** So crowded, and with so few cores, that spreading the arithmetic gains nothing. */
    TINY_HOST;

    boolean holds(Team team) {
      boolean load =
          switch (this) {
            case ANY_HOSTS, ONE_HOST -> true;
            case CROWDED_HOST -> team.crowded;
            case TINY_HOST -> team.crowded && team.cores <= 3 && team.size >= 2 * team.cores;
          };
      return load && (this == ANY_HOSTS || team.hostCount() == 1);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<Row> rows;

  Selection(Row... rows) {
    this.rows = List.of(rows);
  }

  Selection(Selection same) {
    rows = same.rows;
  }

  private static Row row(Algorithm algorithm) {
    return new Row(algorithm, Integer.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, Where.ANY_HOSTS);
  }

  List<Algorithm> algorithms() {
    return rows.stream().map(Row::algorithm).distinct().toList();
  }

  /** A forced algorithm is used wherever it gives the right result. */
  Algorithm pick(Team team, long bytes, @Nullable Algorithm forced) {
    if (forced != null && works(forced, team)) {
      return forced;
    }
    for (Row row : rows) {
      if (row.fits(team, bytes) && works(row.algorithm, team)) {
        return row.algorithm;
      }
    }
    throw new IllegalStateException("the last row of " + this + " must fit everything");
  }

  private boolean works(Algorithm algorithm, Team team) {
    boolean reduces = this == REDUCE || this == ALLREDUCE || this == REDUCE_SCATTER;
    boolean ordered = this == SCAN || (reduces && !team.isCommutative());
    return algorithm == HOSTS
        ? Levels.exist(team, ordered)
        : !(ordered && (algorithm == HALVING || algorithm == RING));
  }
}
