package cohort.internal.data;

import java.lang.foreign.MemorySegment;

/** The base of the public buffer class, which keeps its fields out of users' sight. */
public abstract class Described {
  /** A primitive array or a segment, as {@link #kind} says. */
  final Object base;

  final Memory kind;

  /** The byte offset of the first element's origin. */
  final long offset;

  final long count;
  final Plan plan;

  /** Describes memory whose bounds the caller has checked. */
  protected Described(Memory kind, Object base, long offset, long count, Typed type) {
    this.kind = kind;
    this.base = base;
    this.offset = offset;
    this.count = count;
    plan = type.plan;
  }

  /** The array or segment. */
  protected static Object baseOf(Described buffer) {
    return buffer.base;
  }

  /** The kind of the base. */
  protected static Memory kindOf(Described buffer) {
    return buffer.kind;
  }

  /** The byte offset of the first element's origin. */
  protected static long offsetOf(Described buffer) {
    return buffer.offset;
  }

  /** The number of elements. */
  protected static long countOf(Described buffer) {
    return buffer.count;
  }

  /** The base as a segment. It must not be a {@code boolean[]}. */
  protected static MemorySegment viewOf(Described buffer) {
    return buffer.kind.view(buffer.base);
  }
}
