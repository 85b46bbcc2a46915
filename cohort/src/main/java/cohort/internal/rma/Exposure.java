package cohort.internal.rma;

import cohort.Buf;
import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.data.Unwrapped;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The memory behind one part, by address: a byte offset or, on a dynamic window, what attaching
 * returned. Over the user's memory it changes, and the endpoint's lock guards it.
 */
final class Exposure {
  /** Arrays have no address, and are given ones above those of all native memory. */
  private static final long FIRST_INVENTED = 1L << 60;

  /** A run of memory, whose first byte is at {@code start} in its base. */
  record Area(long address, Memory kind, Object base, long start, long bytes) {
    static Area of(long address, Buf memory) {
      long start = memory.byteOffset() + memory.type().trueLowerBound();
      return new Area(address, Unwrapped.kind(memory), memory.memory(), start, memory.bytes());
    }

    long offsetOf(long at) {
      return start + at - address;
    }

    Span view(long at, long length, Span view) {
      view.set(kind, base, offsetOf(at), length, Plan.BYTES);
      return view;
    }

    boolean isAlive() {
      return !(base instanceof MemorySegment segment) || segment.scope().isAlive();
    }

    @SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
    boolean overlaps(Area other) {
      return kind == Memory.NATIVE
          ? other.kind == kind && meet(address, other.address, other.bytes)
          : other.base == base && meet(start, other.start, other.bytes);
    }

    private boolean meet(long own, long other, long otherBytes) {
      return own == other || (own < other + otherBytes && other < own + bytes);
    }
  }

  /** Null if only the owner's agent reaches this memory. */
  final @Nullable Guard guard;

  private final TreeMap<Long, Area> areas = new TreeMap<>();
  private @Nullable Area only;
  private long invented = FIRST_INVENTED;

  Exposure(@Nullable Area only, @Nullable Guard guard) {
    this.only = only;
    this.guard = guard;
  }

  /** The area that holds all of a range, if there is one. */
  @Nullable Area find(long address, long length) {
    Area area = only != null ? only : valueOf(areas.floorEntry(address));
    return area != null
            && address >= area.address
            && length <= area.bytes - (address - area.address)
        ? area
        : null;
  }

  /** Returns the address, or -1 if some of the memory is attached already. */
  long attach(Buf memory) {
    Area area = located(memory);
    if (overlapping(area) != null) {
      return -1;
    }
    areas.put(area.address, area);
    if (area.address == invented) {
      invented += Region.align(area.bytes, Region.PAGE) + Region.PAGE;
    }
    return area.address;
  }

  /** Says whether the memory was attached. */
  boolean detach(Buf memory) {
    Area given = located(memory);
    Area area = overlapping(new Area(given.address, given.kind, given.base, given.start, 0));
    boolean same =
        area != null
            && (area.kind == Memory.NATIVE
                ? area.address == given.address
                : area.start == given.start);
    return area != null && same && areas.remove(area.address) != null;
  }

  void withdraw() {
    only = null;
    areas.clear();
  }

  private Area located(Buf memory) {
    Area area = Area.of(invented, memory);
    return area.base instanceof MemorySegment segment
        ? Area.of(segment.address() + area.start, memory)
        : area;
  }

  private @Nullable Area overlapping(Area area) {
    Area below = valueOf(areas.floorEntry(area.address + Math.max(0, area.bytes - 1)));
    if (area.kind == Memory.NATIVE) {
      return below != null && area.overlaps(below) ? below : null;
    }
    return areas.tailMap(FIRST_INVENTED).values().stream()
        .filter(area::overlaps)
        .findAny()
        .orElse(null);
  }

  private static @Nullable Area valueOf(Map.@Nullable Entry<Long, Area> entry) {
    return entry == null ? null : entry.getValue();
  }
}
