package cohort.internal.io;

import cohort.Buf;
import cohort.Comm;
import cohort.Op;
import cohort.Request;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in the two phases of an aggregated transfer. In each round, every aggregator
 * takes a buffer's worth of its domain, from the first byte that any rank has left there to the
 * last that fits, so empty stretches cost no round. It writes one buffer in the background while it
 * fills the other.
 *
 * <p>A rank that fails plays its round to the end, and all stop before the next.
 */
final class Rounds {
  private final Ranks ranks;
  private final Direct direct;
  private final Lane writer;
  private final TwoPhase.Kit kit;
  private final Access access;
  private final boolean writing;
  private final Outcome outcome;
  private final int count;

  /** This rank's index among the aggregators, or -1. */
  private final int self;

  /** For each aggregator: the round's start, and the positions that this rank has yet to send. */
  private final long[] starts;

  private final long[] from;
  private final long[] to;

  private RoundBuffer buffer;
  private @Nullable Chore flushing;

  /** The position at which a read met the end of the file. */
  private long reached;

  /** How many aggregators this rank is done with in this round; and the parcel on its way. */
  private int served;

  private long sentPosition;
  private @Nullable Request asking;

  Rounds(
      Ranks ranks,
      Direct direct,
      Lane writer,
      TwoPhase.Kit kit,
      Access access,
      boolean writing,
      Outcome outcome) {
    this.ranks = ranks;
    this.direct = direct;
    this.writer = writer;
    this.kit = kit;
    this.access = access;
    this.writing = writing;
    this.outcome = outcome;
    count = direct.hints.aggregators();
    self =
        IntStream.range(0, count).filter(i -> ranks.spread[i] == ranks.rank).findAny().orElse(-1);
    starts = new long[count + 1];
    from = new long[count];
    to = new long[count];
    buffer = kit.buffers().getFirst();
    reached = access.last;
  }

  /** Takes the range that all ranks' data lies in, and returns the bytes that this one moved. */
  long run(long low, long high) {
    try {
      playRounds(low, high);
    } finally {
      awaitFlush();
    }
    return reached - access.first;
  }

  private void playRounds(long low, long high) {
    Domains domains = Domains.of(direct.hints, low, high);
    long[] next = new long[count];
    Arrays.setAll(next, i -> domains.firstOf(i, access, low));
    long[] totals = new long[count];
    long[] ends = new long[count];
    for (int round = 0; agreeOnStarts(next); round++) {
      for (int i = 0; i < count; i++) {
        long limit = starts[i] == Domains.NONE ? 0 : domains.roundEnd(starts[i], bufferBytes());
        boolean involved = next[i] < limit;
        from[i] = involved ? access.positionFrom(next[i]) : 0;
        to[i] = involved ? access.positionFrom(limit) : 0;
        totals[i] = to[i] - from[i];
        ends[i] = involved ? access.offsetOf(to[i] - 1) + 1 : 0;
        next[i] = involved ? domains.firstOf(i, access, limit) : next[i];
      }
      Request summed = ranks.iallreduce(Buf.of(totals), Op.SUM);
      ranks.allreduce(Buf.of(ends), Op.MAX);
      summed.await();
      if (self >= 0 && totals[self] > 0) {
        buffer = kit.buffers().get(writing ? round % 2 : 0);
        aggregate(ends[self], totals[self] - (to[self] - from[self]), ends[self] == high);
      } else {
        exchange(0);
      }
    }
  }

  private int bufferBytes() {
    return direct.hints.bufferBytes();
  }

  /** False once no rank has data left, or one has failed. */
  private boolean agreeOnStarts(long[] next) {
    System.arraycopy(next, 0, starts, 0, count);
    starts[count] = outcome.hasFailed() ? 0 : 1;
    ranks.allreduce(Buf.of(starts), Op.MIN);
    return starts[count] == 1 && Arrays.stream(starts, 0, count).anyMatch(at -> at != Domains.NONE);
  }

  /** An aggregator with an empty round has no data left, so its buffers strictly alternate. */
  private void aggregate(long end, long expected, boolean lastRound) {
    RoundBuffer filled = buffer;
    outcome.attempt(
        () -> {
          filled.open(starts[self], end);
          if (!writing) {
            filled.readFrom(direct.storage);
          }
        });
    exchange(expected);
    if (writing) {
      awaitFlush();
      if (lastRound) {
        flush(filled);
      } else {
        flushing = writer.start(() -> flush(filled));
      }
    }
  }

  private void flush(RoundBuffer filled) {
    outcome.attempt(
        () -> {
          filled.seal();
          var _ = direct.locked(filled, true, () -> direct.write(filled));
        });
  }

  private void awaitFlush() {
    if (flushing != null) {
      flushing.finish();
      flushing = null;
    }
  }

  /** Sends this rank's parcels one by one, while it takes in so many bytes' worth from others. */
  @SuppressWarnings("NullAway") // awaitAny passes over null entries.
  private void exchange(long expected) {
    Parcel parcel = kit.incoming();
    Request incoming = null;
    Request outgoing = null;
    served = 0;
    while (true) {
      if (incoming == null && expected > 0) {
        incoming = ranks.parcels.irecv(parcel.room(), Comm.ANY_SOURCE, Ranks.PARCEL_TAG);
      }
      outgoing = outgoing != null ? outgoing : sendNext();
      Request.Completion done = Request.awaitAny(incoming, outgoing).orElse(null);
      if (done == null) {
        return;
      }
      if (done.index() == 0) {
        incoming = null;
        expected -= parcel.bytes();
        long length = handle(parcel);
        if (!writing) {
          // The asker posted its receive first, so this cannot wait for it in turn.
          ranks.parcels.send(
              Buf.of(parcel.data(), 0, length), done.status().source(), Ranks.REPLY_TAG);
          direct.storage.counters.exchanged.add(length);
        }
      } else {
        outgoing = null;
        takeReply(done.status().bytes());
      }
    }
  }

  /** The aggregator's work on a parcel. Returns the length of the reply to a read. */
  private long handle(Parcel parcel) {
    long[] length = {0};
    outcome.attempt(writing ? () -> buffer.accept(parcel) : () -> length[0] = buffer.serve(parcel));
    return length[0];
  }

  /** Returns the request that ends the next parcel's trip, or null if all have gone. */
  private @Nullable Request sendNext() {
    Parcel parcel = kit.outgoing();
    while (served < count) {
      // Ranks start at different aggregators, and each aggregator ends with itself.
      int i = ((self >= 0 ? self + 1 : ranks.rank) + served) % count;
      if (from[i] == to[i]) {
        served++;
        continue;
      }
      parcel.describe(access, from[i], to[i], starts[i]);
      sentPosition = from[i];
      from[i] += parcel.bytes();
      if (writing && !outcome.attempt(() -> access.pack(sentPosition, parcel.data()))) {
        parcel.makeVoid();
      }
      if (i != self) {
        return send(parcel, ranks.spread[i]);
      }
      takeReply(handle(parcel));
    }
    return null;
  }

  private Request send(Parcel parcel, int aggregator) {
    if (writing) {
      direct.storage.counters.exchanged.add(parcel.bytes());
      return ranks.parcels.isend(parcel.message(true), aggregator, Ranks.PARCEL_TAG);
    }
    Request reply = ranks.parcels.irecv(Buf.of(parcel.data()), aggregator, Ranks.REPLY_TAG);
    asking = ranks.parcels.isend(parcel.message(false), aggregator, Ranks.PARCEL_TAG);
    return reply;
  }

  private void takeReply(long length) {
    if (writing) {
      return;
    }
    if (asking != null) {
      asking.await();
      asking = null;
    }
    Parcel parcel = kit.outgoing();
    outcome.attempt(() -> access.unpack(sentPosition, parcel.data().asSlice(0, length)));
    if (length < parcel.bytes()) {
      reached = Math.min(reached, sentPosition + length);
    }
  }
}
