package cohort.internal.rma;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.data.Unwrapped;
import cohort.internal.rma.Mappings.SharedPart;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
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

    Span view(long at, long count, Plan plan, Span view) {
      view.set(kind, base, offsetOf(at), count, plan);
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

  private final Mappings mappings;
  private final TreeMap<Long, Area> areas = new TreeMap<>();
  private @Nullable Area only;
  private long invented = FIRST_INVENTED;

  /** By an area's address, the parts in shared memory that it overlaps, if there are any. */
  private final Map<Long, List<SharedPart>> overlaps = new HashMap<>();

  /** Of those parts, in the one order in which all agents close them. */
  private List<Gate> gates = List.of();

  Exposure(@Nullable Area only, Mappings mappings) {
    this.only = only;
    this.mappings = mappings;
    if (only != null) {
      addGates(only);
    }
  }

  /** Runs an accumulate, and keeps away those of origins that reach the memory without an agent. */
  void exclusively(Runnable accumulate) {
    int closed = 0;
    try {
      for (; closed < gates.size(); closed++) {
        gates.get(closed).close();
      }
      accumulate.run();
    } finally {
      while (closed > 0) {
        gates.get(--closed).open();
      }
    }
  }

  private void addGates(Area area) {
    if (area.base instanceof MemorySegment segment) {
      List<SharedPart> parts = mappings.partsWithin(segment.address() + area.start, area.bytes);
      if (!parts.isEmpty()) {
        overlaps.put(area.address, parts);
        listGates();
      }
    }
  }

  private void listGates() {
    Set<SharedPart> all = new TreeSet<>();
    overlaps.values().forEach(all::addAll);
    gates = new ArrayList<>();
    for (SharedPart part : all) {
      gates.add(part.gate());
    }
  }

  /** Returns memory that a window can expose, and throws for any other. */
  static Buf exposable(@Nullable Buf buf) {
    Span span = buf == null ? null : Span.of(buf);
    if (buf == null || span == null) {
      throw new MpiException(ErrorClass.BUFFER, "the memory is null; Buf.EMPTY stands for none");
    } else if (span.isConfined()) {
      throw new MpiException(
          ErrorClass.BUFFER,
          "the memory is confined to one thread; allocate it from Arena.ofShared()");
    } else if (span.isReadOnly() || !span.isAlive()) {
      throw new MpiException(ErrorClass.BUFFER, "the memory is read-only, or its arena is closed");
    } else if (!span.isDense()) {
      throw new MpiException(ErrorClass.TYPE, "the memory, " + buf + ", has gaps");
    }
    return buf;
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
    addGates(area);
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
    if (area == null || !same) {
      return false;
    }
    areas.remove(area.address);
    if (overlaps.remove(area.address) != null) {
      listGates();
    }
    return true;
  }

  void withdraw() {
    only = null;
    areas.clear();
    overlaps.clear();
    listGates();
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
