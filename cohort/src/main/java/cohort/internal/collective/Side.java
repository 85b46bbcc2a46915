package cohort.internal.collective;

import cohort.Buf;
import cohort.Collectives;
import cohort.Parts;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.data.Unwrapped;
import org.jspecify.annotations.Nullable;

/** What a call sends from or receives into: one buffer, or parts. Reusable. */
final class Side {
  enum State {
    ABSENT,
    IN_PLACE,
    GIVEN
  }

  /** The buffer; with parts, the one that {@link #part} returned last. */
  final Span span = new Span();

  @Nullable Parts parts;
  State state = State.ABSENT;
  private boolean inOneMemory;

  @SuppressWarnings("ReferenceEquality") // IN_PLACE is a sentinel.
  void set(@Nullable Buf buf) {
    if (buf == Collectives.IN_PLACE) {
      state = State.IN_PLACE;
    } else if (buf != null) {
      state = State.GIVEN;
      span.set(buf);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Memory is the same or it is not.
  void set(@Nullable Parts given) {
    parts = given;
    state = given == null ? State.ABSENT : State.GIVEN;
    inOneMemory = given != null && given.size() > 0;
    for (int i = 1; given != null && inOneMemory && i < given.size(); i++) {
      inOneMemory = Unwrapped.base(given.get(i)) == Unwrapped.base(given.get(0));
    }
  }

  void clear() {
    if (state != State.ABSENT) {
      state = State.ABSENT;
      parts = null;
      span.clear();
    }
  }

  boolean isGiven() {
    return state == State.GIVEN;
  }

  int partCount() {
    return parts == null ? 1 : parts.size();
  }

  /** So many of the first parts show all the arrays and segments that there are. */
  int memoryCount() {
    return inOneMemory ? 1 : partCount();
  }

  Span part(int index) {
    if (parts != null) {
      span.set(parts.get(index));
    }
    return span;
  }

  /**
   * Points a span at a region of this side. Unless the memory is dense, the region holds whole
   * elements.
   */
  void view(Region region, Span target) {
    Span whole = part(region.part());
    Plan plan = whole.plan();
    if (region.bytes() == whole.bytes()) {
      target.set(whole);
    } else if (whole.isDense()) {
      target.set(whole, plan.trueLowerBound() + region.position(), region.bytes(), Plan.BYTES);
    } else {
      target.setSlice(whole, region.position() / plan.size(), region.bytes() / plan.size());
    }
  }

  /** Whether both are single buffers that hold the same bytes in the same order. */
  boolean isSameAs(Side other) {
    Span that = other.span;
    return parts == null
        && other.parts == null
        && span.bytes() == that.bytes()
        && span.startsWith(that)
        && (span.plan() == that.plan() || (span.isDense() && that.isDense()));
  }

  /**
   * Whether the two may share memory. Parts that follow each other in one memory count as their
   * hull.
   */
  @SuppressWarnings("ReferenceEquality") // Memory is the same or it is not.
  boolean mayOverlap(Side other) {
    if (memoryCount() == 1 && other.memoryCount() == 1 && !part(0).mayShareMemory(other.part(0))) {
      return false;
    }
    for (int i = 0; i < partCount(); ) {
      Object space = part(i).addressSpace();
      long low = Long.MAX_VALUE;
      long high = Long.MIN_VALUE;
      for (; i < partCount() && part(i).addressSpace() == space; i++) {
        if (span.bytes() != 0) {
          low = Math.min(low, span.low());
          high = Math.max(high, span.high());
        }
      }
      if (other.touches(space, low, high)) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality") // Memory is the same or it is not.
  private boolean touches(Object space, long low, long high) {
    for (int i = 0; i < partCount(); i++) {
      if (part(i).addressSpace() == space
          && span.bytes() != 0
          && span.low() < high
          && low < span.high()) {
        return true;
      }
    }
    return false;
  }
}
