package mpi;

import cohort.Buf;
import cohort.Parts;
import java.nio.Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns this API's buffer, count and datatype into a {@link Buf}. That needs no memory only if it
 * is made in line, and HotSpot inlines only what compiles to little code. So the common cases are
 * settled here in a few tests, and all else is left to {@link Memory}.
 */
final class Buffers {
  private Buffers() {}

  static Buf of(@Nullable Object buffer, long count, Datatype type) {
    return of(buffer, count, type, false);
  }

  /** The same in less code, for the calls that take only NIO buffers. */
  static Buf ofNio(@Nullable Buffer buffer, long count, Datatype type) {
    return Views.covering(buffer, count, type).slice(0, count);
  }

  /** For {@code send} and {@code recv}, where programs use one {@code int[]} for every datatype. */
  static Buf ofMessage(@Nullable Object buffer, long count, Datatype type) {
    return of(buffer, count, type, true);
  }

  private static Buf of(@Nullable Object buffer, long count, Datatype type, boolean intsAreRaw) {
    cohort.Datatype core = Datatype.core(type);
    Object memory = buffer;
    long byteOffset = 0;
    if (buffer instanceof Buffer nio) {
      Buf view = Views.covering(nio, count, type);
      memory = view.memory();
      byteOffset = view.byteOffset();
    } else if (buffer == null
        || !(buffer.getClass() == type.base.arrays
            || buffer instanceof byte[]
            || (intsAreRaw && buffer instanceof int[]))) {
      memory = Memory.array(buffer, count, type);
    }
    // One allocation site, since escape analysis gives up where two meet.
    return Buf.raw(memory, byteOffset, count, core);
  }

  /** The first {@code blocks} of a v collective's blocks, whose displacements are in extents. */
  static Parts parts(
      @Nullable Object buffer, int[] counts, int[] displs, Datatype type, int blocks) {
    Numbers.checkLength(counts, blocks, Numbers.COUNTS);
    Numbers.checkLength(displs, blocks, Numbers.DISPLACEMENTS);
    long extent = Datatype.core(type).extent();
    boolean forwards = !type.reachesBack;
    long end = 0;
    for (int i = 0; i < blocks; i++) {
      if (counts[i] != 0) {
        forwards &= (displs[i] | counts[i]) >= 0;
        end = Math.max(end, (long) displs[i] + counts[i]);
      }
    }
    if (!forwards) {
      Datatype[] types = new Datatype[blocks];
      Arrays.fill(types, type);
      return parts(buffer, counts, displs, extent, types, blocks);
    }
    Buf all = of(buffer, end, type);
    Buf[] parts = new Buf[blocks];
    for (int i = 0; i < blocks; i++) {
      parts[i] = all.slice(counts[i] == 0 ? 0 : displs[i], counts[i]);
    }
    return Parts.of(parts);
  }

  /** The same for a w collective, whose displacements are in bytes. */
  static Parts parts(
      @Nullable Object buffer, int[] counts, int[] displs, Datatype[] types, int blocks) {
    Numbers.checkLength(counts, blocks, Numbers.COUNTS);
    Numbers.checkLength(displs, blocks, Numbers.DISPLACEMENTS);
    Numbers.checkLength(types, blocks, Numbers.TYPES);
    return parts(buffer, counts, displs, 1, types, blocks);
  }

  private static Parts parts(
      @Nullable Object buffer,
      int[] counts,
      int[] displs,
      long unit,
      Datatype[] types,
      int blocks) {
    Buf[] parts = new Buf[blocks];
    for (int i = 0; i < blocks; i++) {
      long start = counts[i] == 0 ? 0 : Math.multiplyExact(unit, displs[i]);
      parts[i] = Memory.at(buffer, start, counts[i], types[i]);
    }
    return Parts.of(parts);
  }

  /** Data to send. Programs pass one buffer for both directions, and then this is a copy. */
  @SuppressWarnings("ReferenceEquality")
  static Buf apart(@Nullable Object buffer, long count, Datatype type, @Nullable Object received) {
    Buf data = of(buffer, count, type);
    return buffer == received ? packed(data) : data;
  }

  private static Buf packed(Buf data) {
    Buf copy =
        Buf.raw(
            new long[Math.toIntExact(Math.ceilDiv(data.bytes(), Long.BYTES))],
            0,
            data.bytes(),
            cohort.Datatype.PACKED);
    data.copyTo(copy);
    return copy;
  }
}
