package cohort.internal.rma;

import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns one rank's operations on parts that it cannot reach into errands. Thread-safe. */
final class Courier {
  /** Above this, one run of memory moves as a message of its own, and is not copied on the way. */
  private static final int SHORT_BYTES = 2048;

  private final Context context;
  private final boolean dynamic;

  /** The lanes in use. Replaced, never changed. */
  private volatile Lane[] lanes = {};

  Courier(Context context, boolean dynamic) {
    this.context = context;
    this.dynamic = dynamic;
  }

  /** Starts an operation of at least one byte, and returns the errand that finishes last. */
  Errand start(String call, Part part, Access access) {
    Lane lane = laneTo(part);
    Pieces pieces = new Pieces();
    Update update = access.update();
    Span origin = access.origin();
    Span result = access.result();
    long bytes = access.bytes();
    if (update == null && bytes > SHORT_BYTES && access.isOneRun()) {
      pieces.cut(Plan.BYTES, access.address() + access.plan().trueLowerBound(), 0, bytes);
      long[] order = order(result == null ? Orders.LONG_PUT : Orders.LONG_GET, bytes, pieces, 0);
      Errand errand = new Errand(context, call, lane, order);
      if (result == null) {
        errand.sending(origin);
      } else {
        errand.filling(result, 0, bytes);
      }
      return launch(call, lane, errand);
    }
    int batch = update == null ? Pieces.BATCH_BYTES : update.wholeBytes(Pieces.BATCH_BYTES);
    // Only the target knows what is attached, and a refused operation must touch nothing.
    for (long done = 0; dynamic && bytes > batch && done < bytes; done += batch) {
      pieces.cut(access.plan(), access.address(), done, Math.min(batch, bytes - done));
      new Errand(context, call, lane, order(Orders.CHECK, 0, pieces, 0)).launch().finish();
    }
    for (long done = 0; ; done += batch) {
      long length = Math.min(batch, bytes - done);
      pieces.cut(access.plan(), access.address(), done, length);
      Errand errand = new Errand(context, call, lane, batchOrder(access, pieces, done, length));
      if (result != null) {
        errand.filling(result, done, length);
      }
      launch(call, lane, errand);
      if (done + length == bytes) {
        return errand;
      }
    }
  }

  private static long[] batchOrder(Access access, Pieces pieces, long position, long bytes) {
    Update update = access.update();
    boolean fetches = access.result() != null;
    int kind =
        update == null
            ? (fetches ? Orders.GET : Orders.PUT)
            : fetches ? Orders.FETCH : Orders.UPDATE;
    long data = access.origin().bytes() == 0 ? 0 : bytes;
    long[] order = order(kind, bytes, pieces, data);
    if (update != null) {
      order[Orders.SECOND] = update.encode();
      order[Orders.THIRD] = update.expected();
    }
    Span to = Orders.view(new Span(), order, Orders.dataAt(order), data);
    Span.copy(access.origin(), position, to, 0, data);
    return order;
  }

  private static long[] order(int kind, long bytes, Pieces pieces, long dataBytes) {
    long[] order = new long[Orders.HEADER + pieces.words() + Orders.words(dataBytes)];
    order[Orders.KIND] = kind;
    order[Orders.FIRST] = bytes;
    order[Orders.ROWS] = pieces.words();
    pieces.write(order, Orders.HEADER);
    return order;
  }

  private static Errand launch(String call, Lane lane, Errand errand) {
    lane.makeRoom(call);
    errand.launch();
    return errand;
  }

  /** Gives an order that touches no data, and waits for an answer of up to so many words. */
  long[] ask(String call, Part part, int words, long... order) {
    long[] answer = new long[words];
    question(call, part, answer, order).finish();
    return answer;
  }

  /** Gives such an order, whose answer fills the array once the errand is complete. */
  Errand question(String call, Part part, long[] answer, long... order) {
    long bytes = 8L * answer.length;
    Errand errand = new Errand(context, call, laneTo(part), Arrays.copyOf(order, Orders.HEADER));
    errand.filling(Orders.view(new Span(), answer, 0, bytes), 0, bytes);
    errand.launch();
    return errand;
  }

  /** Completes the operations on one part or, given null, on all; then throws if any failed. */
  void flush(String call, @Nullable Part part, boolean local) {
    Lane lane = part == null ? null : part.lane;
    if (part == null) {
      flushAll(call, local);
    } else if (lane != null) {
      lane.drain(call, local);
      lane.report();
    }
  }

  private void flushAll(String call, boolean local) {
    Lane[] all = lanes;
    for (Lane lane : all) {
      lane.drain(call, local);
    }
    for (Lane lane : all) {
      lane.report();
    }
  }

  private Lane laneTo(Part part) {
    Lane known = part.lane;
    return known != null ? known : newLane(part);
  }

  private synchronized Lane newLane(Part part) {
    if (part.lane == null) {
      Lane[] more = Arrays.copyOf(lanes, lanes.length + 1);
      more[lanes.length] = new Lane(context, part.rank);
      lanes = more;
      part.lane = more[more.length - 1];
    }
    return part.lane;
  }
}
