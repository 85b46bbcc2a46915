package cohort.internal.io;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One read or write, of any kind. The caller's thread {@linkplain #prepare prepares} it; then that
 * thread or a {@link Lane}'s {@linkplain #run runs} it.
 */
final class Transfer {
  enum Form {
    READ(false, false),
    WRITE(true, false),
    READ_ALL(false, true),
    WRITE_ALL(true, true);

    final boolean writing;
    final boolean collective;

    Form(boolean writing, boolean collective) {
      this.writing = writing;
      this.collective = collective;
    }
  }

  /** Where in the view it starts. */
  enum Place {
    OFFSET,
    POINTER,
    SHARED,
    ORDERED
  }

  /** The most of a confined buffer that is copied for another thread, if there is a choice. */
  private static final long MOST_COPIED = 4 << 20;

  private final Machinery file;
  private final View view;
  private final Form form;
  private final Place place;
  private final Outcome outcome = new Outcome();
  private Span data = new Span();
  private Plan plan = Plan.BYTES;
  private long storedBytes;
  private Access whole;
  private long moved;

  /** Whether the data moves in {@link #prepare}, on the only thread that may touch it. */
  private boolean early;

  // The state of a transfer that is converted.
  private @Nullable Conversion conversion;
  private Access batch;
  private long batchPosition;
  private boolean more;

  Transfer(Machinery file, Form form, Place place) {
    this.file = file;
    this.form = form;
    this.place = place;
    view = file.view;
    whole = Access.none(view);
    batch = whole;
  }

  /**
   * Checks the arguments and moves the pointer. A collective transfer keeps a refusal for {@link
   * #run}, where all ranks learn of it. With a chore, another thread will run the transfer.
   */
  void prepare(long offset, Buf buf, @Nullable Chore chore) {
    outcome.attempt(
        () -> {
          describe(buf);
          if (chore != null && data.isConfined()) {
            early = data.bytes() > MOST_COPIED && canGoAlone();
            data = early ? data : chore.standIn(data, form.writing);
          }
          long elements = storedBytes / view.elementBytes;
          switch (place) {
            case OFFSET -> locate(offset);
            case POINTER -> locate(file.pointer.getAndAdd(elements));
            case SHARED -> locate(file.keeper.advance(elements));
            case ORDERED -> {}
          }
        });
    if (!form.collective && outcome.hasFailed()) {
      if (chore != null) {
        chore.dropCopy();
      }
      outcome.check();
    }
    if (early) {
      // What is left for the chore is this rank's part in a collective, with no data.
      moveAlone();
      data = new Span();
      storedBytes = 0;
      whole = Access.none(view);
      conversion = null;
    }
  }

  /** Whether this rank needs no other to find its place, or to gather small pieces. */
  private boolean canGoAlone() {
    return place != Place.ORDERED && (!isAggregated() || view.tile.isDense());
  }

  private boolean isAggregated() {
    return form.collective && file.twoPhase.mayHelp(form.writing);
  }

  private void describe(Buf buf) {
    file.checkAllows(form.writing);
    if (place == Place.OFFSET || place == Place.POINTER) {
      file.checkSeekable();
    }
    data.set(Faults.present(buf, ErrorClass.BUFFER, "the buffer"));
    plan = data.plan();
    if (!form.writing && data.isReadOnly()) {
      throw new MpiException(ErrorClass.BUFFER, "the buffer is read-only");
    }
    if (!data.isAlive() || !data.isAccessible()) {
      throw new MpiException(
          ErrorClass.BUFFER, "the buffer's arena is closed, or belongs to another thread");
    }
    storedBytes = Math.multiplyExact(buf.count(), view.stored(buf.type()).size());
    view.checkWhole("the buffer", storedBytes);
    if (form.writing && storedBytes > 0 && view.isEmpty()) {
      throw new MpiException(ErrorClass.TYPE, "the view is empty, so it has no room for the data");
    }
  }

  private void locate(long element) {
    whole = new Access(view, view.positionOfElement(element), storedBytes, data);
  }

  /** Returns how many bytes of the user's buffer were moved. */
  long run() {
    if (place == Place.ORDERED) {
      takeTurn();
    }
    if (isAggregated()) {
      moved += inBatches(access -> file.twoPhase.move(view, access, form.writing, outcome), true);
    } else if (!early) {
      moveAlone();
    }
    if (form.collective) {
      file.ranks.agree(outcome);
    }
    outcome.check();
    return moved;
  }

  private void moveAlone() {
    boolean writing = form.writing;
    Direct direct = file.direct;
    outcome.attempt(
        () ->
            moved =
                direct.locked(
                    whole, writing, () -> inBatches(part -> direct.move(part, writing), false)));
  }

  /** The last rank hears from all, so every earlier move of the shared pointer has been made. */
  private void takeTurn() {
    Ranks ranks = file.ranks;
    long elements = outcome.hasFailed() ? 0 : storedBytes / view.elementBytes;
    long through = ranks.scan(elements, Op.SUM);
    int last = ranks.size - 1;
    long start = ranks.bcast(ranks.rank == last ? file.keeper.advance(through) : 0, last);
    outcome.attempt(() -> locate(start + through - elements));
  }

  /** Ranks that move together go on until none has a batch left. */
  private long inBatches(ToLongFunction<Access> mover, boolean together) {
    StoredTypes types = view.conversion;
    if (types == null) {
      return mover.applyAsLong(outcome.hasFailed() ? Access.none(view) : whole);
    }
    batchPosition = whole.first;
    outcome.attempt(() -> conversion = new Conversion(types, data, plan, storedBytes));
    try (Conversion converter = conversion) {
      more = converter != null;
      do {
        moveBatch(converter, mover);
      } while (together ? file.ranks.allreduce(more ? 1 : 0, Op.MAX) == 1 : more);
      return converter == null ? 0 : converter.done();
    }
  }

  private void moveBatch(@Nullable Conversion converter, ToLongFunction<Access> mover) {
    if (converter == null || !more || !outcome.attempt(() -> nextBatch(converter))) {
      more = false;
      var _ = mover.applyAsLong(Access.none(view));
      return;
    }
    long length = mover.applyAsLong(batch);
    batchPosition += length;
    more = false;
    outcome.attempt(() -> more = converter.finish(form.writing, length));
  }

  private void nextBatch(Conversion converter) {
    Span stored = converter.next(form.writing);
    batch = new Access(view, batchPosition, stored.bytes(), stored);
  }
}
