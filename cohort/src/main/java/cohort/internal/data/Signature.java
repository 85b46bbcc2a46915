package cohort.internal.data;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sequence of primitives in a packed stream, as a pattern that repeats: either one primitive,
 * or stretches that each repeat a pattern of their own. So a row of any length costs nothing.
 */
final class Signature {
  /** Whole repeats of a pattern, {@code bytes} long in all. */
  record Stretch(Signature pattern, long bytes) {}

  final @Nullable Primitive primitive;
  final List<Stretch> stretches;

  /** The bytes in one repeat. */
  final long period;

  final int depth;
  private final long elements;

  Signature(Primitive primitive) {
    this.primitive = primitive;
    stretches = List.of();
    period = primitive.size;
    elements = 1;
    depth = 0;
  }

  private Signature(List<Stretch> stretches) {
    primitive = null;
    this.stretches = List.copyOf(stretches);
    long bytes = 0;
    long count = 0;
    int deepest = 0;
    for (Stretch stretch : stretches) {
      bytes += stretch.bytes;
      count += stretch.pattern.elementsIn(stretch.bytes);
      deepest = Math.max(deepest, stretch.pattern.depth);
    }
    period = bytes;
    elements = count;
    depth = deepest + 1;
  }

  /** The number of primitives in the first bytes of the stream; -1 if that splits one. */
  long elementsIn(long bytes) {
    long count = bytes / period * elements;
    long rest = bytes % period;
    for (int i = 0; rest > 0 && i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      long piece = Math.min(rest, stretch.bytes);
      long inside = stretch.pattern.elementsIn(piece);
      if (inside < 0) {
        return -1;
      }
      count += inside;
      rest -= piece;
    }
    return rest == 0 ? count : -1;
  }

  /** The bytes that the first {@code count} primitives of the stream take. */
  long bytesOf(long count) {
    long bytes = Math.multiplyExact(count / elements, period);
    long rest = count % elements;
    for (int i = 0; rest > 0; i++) {
      Stretch stretch = stretches.get(i);
      long piece = Math.min(rest, stretch.pattern.elementsIn(stretch.bytes));
      bytes = Math.addExact(bytes, stretch.pattern.bytesOf(piece));
      rest -= piece;
    }
    return bytes;
  }

  Plan.Alike alikeAt(long position, long limit) {
    if (primitive != null) {
      return new Plan.Alike(primitive, limit);
    }
    long rest = position % period;
    int i = 0;
    while (rest >= stretches.get(i).bytes) {
      rest -= stretches.get(i++).bytes;
    }
    Stretch stretch = stretches.get(i);
    return stretch.pattern.alikeAt(rest, Math.min(limit, stretch.bytes - rest));
  }

  /** Joins stretches into one pattern. */
  static final class Builder {
    private final List<Stretch> stretches = new ArrayList<>();

    void add(Signature pattern, long bytes) {
      if (!stretches.isEmpty() && stretches.getLast().pattern == pattern) {
        bytes += stretches.removeLast().bytes;
      }
      stretches.add(new Stretch(pattern, bytes));
    }

    Signature build() {
      return switch (stretches.size()) {
        case 0 -> new Signature(Primitive.BYTE);
        case 1 -> stretches.getFirst().pattern;
        default -> new Signature(stretches);
      };
    }
  }
}
