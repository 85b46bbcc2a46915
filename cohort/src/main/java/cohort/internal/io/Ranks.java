package cohort.internal.io;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.comm.FirstFailure;
import cohort.internal.engine.Context;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.transport.Directory;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The ranks that share a file, on a context of the file's own that has no error handler. */
final class Ranks implements PointToPointCalls, CollectiveCalls {
  static final int KEEPER_TAG = 0;
  static final int PARCEL_TAG = 1;
  static final int REPLY_TAG = 2;
  static final int FIRST_ANSWER_TAG = 3;

  final int rank;
  final int size;
  final int hosts;

  /** The order in which ranks become aggregators: each host's first, then each host's second. */
  final int[] spread;

  /** For the messages of a collective transfer, which fail when the collectives do. */
  final PointToPointCalls parcels;

  private final Context context;

  Ranks(Context context) {
    this.context = context;
    context.setErrorHandler(null);
    Context view = context.view(context.id, context.members);
    parcels = () -> view;
    rank = context.rank;
    size = context.members.size();
    Directory directory = context.endpoint.engine.directory;
    Map<String, Integer> seen = new HashMap<>();
    int[] placeOnHost = new int[size];
    for (int i = 0; i < size; i++) {
      String host = directory.card(context.members.get(i).process()).host();
      placeOnHost[i] = seen.merge(host, 1, Integer::sum);
    }
    hosts = seen.size();
    spread =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingInt(i -> placeOnHost[i]))
            .mapToInt(i -> i)
            .toArray();
  }

  @Override
  public Context context() {
    return context;
  }

  /** Waits for all ranks, and throws on all if any has failed. */
  void agree(Outcome outcome) {
    FirstFailure first = FirstFailure.among(context, outcome.failure());
    if (first != null) {
      outcome.check();
      throw new MpiException(
          first.errorClass(), "rank " + first.rank() + " failed: " + first.message());
    }
  }

  /** Every rank takes a step, and all throw if any fails. */
  void all(Runnable step) {
    agree(Outcome.of(step));
  }

  /** Rank 0 takes a step, and all throw if it fails. */
  void first(Runnable step) {
    agree(rank == 0 ? Outcome.of(step) : new Outcome());
  }

  /** Waits for all ranks, and throws on all unless they give equal values. */
  void same(String what, long... values) {
    long[] extremes = new long[2 * values.length];
    for (int i = 0; i < values.length; i++) {
      extremes[2 * i] = values[i];
      extremes[2 * i + 1] = ~values[i];
    }
    allreduce(Buf.of(extremes), Op.MIN);
    for (int i = 0; i < extremes.length; i += 2) {
      if (extremes[i] != ~extremes[i + 1]) {
        throw new MpiException(ErrorClass.NOT_SAME, "all ranks must give the same " + what);
      }
    }
  }
}
