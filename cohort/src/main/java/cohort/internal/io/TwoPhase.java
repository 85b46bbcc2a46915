package cohort.internal.io;

import cohort.Buf;
import cohort.internal.io.FileHints.Choice;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A collective transfer: decides which ranks gain from aggregation, takes those through {@link
 * Rounds}, and lets the others go to the file system themselves. For one thread at a time.
 */
final class TwoPhase {
  /** A range of this size is worth a call of its own, if it mingles with no other. */
  private static final long LARGE_RANGE = 64 << 10;

  /** Pieces of this size are, even if they do. */
  private static final long LARGE_PIECE = 1 << 20;

  private record Reach(int rank, long start, long end, long bytes, long pieces) {
    static final int LONGS = 4;
  }

  /** What {@link Rounds} keeps from one transfer to the next. */
  record Kit(Parcel outgoing, Parcel incoming, List<RoundBuffer> buffers) {}

  private final Ranks ranks;
  private final Direct direct;
  private final Lane writer;
  private @Nullable Kit kit;

  TwoPhase(Ranks ranks, Direct direct, Lane writer) {
    this.ranks = ranks;
    this.direct = direct;
    this.writer = writer;
  }

  /** Whether the ranks should compare their ranges at all. The same on all ranks. */
  boolean mayHelp(boolean writing) {
    Choice choice = direct.hints.aggregate(writing);
    return !direct.atomic
        && (choice == Choice.ENABLE
            || (choice == Choice.AUTOMATIC && ranks.size > 1 && !direct.maps()));
  }

  /** Collective. Returns the bytes moved, and leaves a failure in the outcome. */
  long move(View view, Access access, boolean writing, Outcome outcome) {
    List<Reach> aggregated = choose(reaches(access), writing);
    boolean joins = aggregated.stream().anyMatch(reach -> reach.rank == ranks.rank);
    long[] moved = {0};
    if (!aggregated.isEmpty()) {
      long low = aggregated.getFirst().start;
      long high = aggregated.stream().mapToLong(Reach::end).max().orElseThrow();
      Access share = joins ? access : Access.none(view);
      moved[0] = new Rounds(ranks, direct, writer, kit(), share, writing, outcome).run(low, high);
    }
    if (!joins) {
      outcome.attempt(
          () -> moved[0] = direct.locked(access, writing, () -> direct.move(access, writing)));
    }
    return moved[0];
  }

  /** The ranges that are not empty and can be aggregated, by their starts. */
  private List<Reach> reaches(Access access) {
    long[] mine = {
      access.start(), access.end(), access.ascend() ? access.bytes() : 0, access.count()
    };
    long[] all = new long[Reach.LONGS * ranks.size];
    ranks.allgather(Buf.of(mine), Buf.of(all));
    return IntStream.range(0, ranks.size)
        .mapToObj(
            rank -> {
              int at = Reach.LONGS * rank;
              return new Reach(rank, all[at], all[at + 1], all[at + 2], all[at + 3]);
            })
        .filter(reach -> reach.bytes > 0)
        .sorted(Comparator.comparingLong(Reach::start))
        .toList();
  }

  private List<Reach> choose(List<Reach> sorted, boolean writing) {
    if (direct.hints.aggregate(writing) == Choice.ENABLE) {
      return sorted;
    }
    boolean[] gains = new boolean[sorted.size()];
    long reached = -1;
    for (int i = 0; i < gains.length; i++) {
      Reach reach = sorted.get(i);
      long following = i + 1 < gains.length ? sorted.get(i + 1).start : Long.MAX_VALUE;
      boolean mingles = reach.start < reached || following < reach.end;
      boolean touches = reach.start == reached || following == reach.end;
      gains[i] =
          mingles ? reach.bytes / reach.pieces < LARGE_PIECE : touches && reach.bytes < LARGE_RANGE;
      reached = Math.max(reached, reach.end);
    }
    List<Reach> chosen =
        IntStream.range(0, gains.length).filter(i -> gains[i]).mapToObj(sorted::get).toList();
    return chosen.size() > 1 ? chosen : List.of();
  }

  private Kit kit() {
    if (kit == null) {
      kit = new Kit(new Parcel(), new Parcel(), List.of(new RoundBuffer(), new RoundBuffer()));
    }
    return kit;
  }

  void dropBuffers() {
    kit = null;
  }
}
