package cohort.internal.data;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Brings a long reduction into a form that the JIT vectorises: see {@link Kernel}. An operand that
 * might overlap the result is first copied, a tile at a time, into the result or into memory of
 * another kind. All predefined operations commute, so operands may swap. For one thread.
 */
@SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
final class Vectoriser {
  /** Bytes in one call. Short calls get the kernel compiled whole, not mid-loop. */
  static final int BATCH = 32 * 1024;

  private static final int TILE = 8 * 1024;

  /** Where an operand or the result starts. */
  static final class Place {
    private Memory kind = Memory.BYTES;
    private Object base = Span.NOTHING;
    private long at;

    void set(Memory kind, Object base, long at) {
      this.kind = kind;
      this.base = base;
      this.at = at;
    }

    private boolean isSame(Place other) {
      if (kind == Memory.NATIVE && other.kind == Memory.NATIVE) {
        return ((MemorySegment) base).address() + at
            == ((MemorySegment) other.base).address() + other.at;
      }
      return base == other.base && at == other.at;
    }

    private boolean isPaired(Place result, boolean typed) {
      return kind == result.kind
          && at == result.at
          && (base == result.base || (typed && kind != Memory.NATIVE));
    }

    private boolean mayOverlap(Place result, boolean typed) {
      return kind == result.kind && !isPaired(result, typed);
    }

    private boolean holdsReals(Memory carrier) {
      return (kind == carrier || kind == Memory.NATIVE) && (at & (carrier.width - 1)) == 0;
    }
  }

  final Place left = new Place();
  final Place right = new Place();
  final Place result = new Place();
  private final Place tile = new Place();
  private final Views views;
  private MemorySegment nativeTile = MemorySegment.NULL;
  private Object heapTile = Span.NOTHING;

  Vectoriser(Views views) {
    this.views = views;
  }

  /** Combines the three places, and then forgets them. */
  void combine(int operation, Memory carrier, long length) {
    try {
      if (left.isSame(result)) {
        combine(operation, carrier, right, left, length);
      } else {
        combine(operation, carrier, left, right, length);
      }
    } finally {
      left.base = Span.NOTHING;
      right.base = Span.NOTHING;
      result.base = Span.NOTHING;
    }
  }

  private void combine(int operation, Memory carrier, Place first, Place second, long length) {
    boolean real = carrier == Memory.DOUBLES || carrier == Memory.FLOATS;
    boolean typed =
        real
            && first.holdsReals(carrier)
            && second.holdsReals(carrier)
            && result.holdsReals(carrier);
    // With values of 8 bytes, two copies cost as much as vectors save; native doubles need none.
    boolean bothOverlap = first.mayOverlap(result, typed) && second.mayOverlap(result, typed);
    boolean stages =
        typed == real
            && !(carrier.width == 8 && (bothOverlap || (real && result.kind == Memory.NATIVE)));
    Place a = stages && first.mayOverlap(result, typed) ? tile() : first;
    Place b = stages && second.mayOverlap(result, typed) ? result : second;
    int paired =
        (a.isPaired(result, typed) ? Kernel.LEFT_PAIRED : 0)
            | (b.isPaired(result, typed) ? Kernel.RIGHT_PAIRED : 0);
    Kernel kernel =
        Kernel.of(operation, carrier, a.kind, b.kind, result.kind, paired | Kernel.VIEWED);
    int step = a != first || b != second ? TILE : BATCH;
    for (long done = 0; done < length; done += step) {
      int piece = (int) Math.min(step, length - done);
      long aAt = a == tile ? 0 : a.at + done;
      long bAt = b.at + done;
      long resultAt = result.at + done;
      if (a != first) {
        Mover.of(first.kind, a.kind).copy(first.base, first.at + done, a.base, aAt, piece);
      }
      if (b != second) {
        Mover.of(second.kind, b.kind).copy(second.base, second.at + done, b.base, bAt, piece);
      }
      int count = piece / carrier.width;
      if (typed) {
        kernel.combineReals(
            reals(a, aAt, carrier),
            index(a, aAt, carrier),
            reals(b, bAt, carrier),
            index(b, bAt, carrier),
            reals(result, resultAt, carrier),
            index(result, resultAt, carrier),
            count);
      } else {
        kernel.combine(view(a), aAt, view(b), bAt, view(result), resultAt, count);
      }
    }
  }

  private Object view(Place place) {
    return views.of(place.base, place.kind);
  }

  private Object reals(Place place, long at, Memory carrier) {
    return place.kind == Memory.NATIVE ? views.ofReals(place.base, at, carrier) : place.base;
  }

  private static int index(Place place, long at, Memory carrier) {
    return place.kind == Memory.NATIVE ? Views.index(at, carrier) : (int) (at / carrier.width);
  }

  /** Memory of another kind than the result's. On the heap, floats can lie in it as themselves. */
  private Place tile() {
    if (result.kind != Memory.NATIVE) {
      if (nativeTile.byteSize() == 0) {
        nativeTile = Arena.ofAuto().allocate(TILE, 64);
      }
      tile.set(Memory.NATIVE, nativeTile, 0);
    } else {
      if (heapTile == Span.NOTHING) {
        heapTile = new float[TILE / Float.BYTES];
      }
      tile.set(Memory.FLOATS, heapTile, 0);
    }
    return tile;
  }
}
