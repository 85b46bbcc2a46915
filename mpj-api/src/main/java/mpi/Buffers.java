package mpi;

import cohort.Buf;
import cohort.Parts;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Turns this API's array, offset, count and datatype into a {@link Buf}. */
final class Buffers {
  private static final byte[] NOTHING = {};

  private Buffers() {}

  static Buf of(@Nullable Object array, long offset, long count, Datatype type) {
    return of(array, offset, count, type, type.core);
  }

  /** The same array, in another layout of its elements. */
  static Buf of(
      @Nullable Object array, long offset, long count, Datatype type, cohort.Datatype layout) {
    Object memory =
        array != null && array.getClass() == type.holder ? array : absent(array, count, type);
    return Buf.raw(memory, count == 0 ? 0 : offset << type.shift, count, layout);
  }

  /** Programs give receives a generous count, and MPJ Express minds only what arrives. */
  static Buf forReceive(@Nullable Object array, int offset, int count, Datatype type) {
    int items = count;
    if (type.dense && array != null && array.getClass() == type.holder) {
      long room = (long) Array.getLength(array) - offset;
      if (room >= 0 && (long) count * type.size > room) {
        items = (int) room / type.size;
      }
    }
    return of(array, offset, items, type);
  }

  private static Object absent(@Nullable Object array, long count, Datatype type) {
    if (count != 0) {
      throw type.base.refuse(array);
    }
    return NOTHING;
  }

  /** The blocks of a v collective, whose displacements count elements. */
  static Parts parts(
      @Nullable Object array, int offset, int[] counts, int[] displs, Datatype type, int ranks) {
    Numbers.checkBlocks(counts, displs, ranks);
    Datatype.present(type);
    Buf[] parts = new Buf[ranks];
    for (int i = 0; i < ranks; i++) {
      parts[i] = of(array, (long) offset + displs[i], counts[i], type);
    }
    return Parts.of(parts);
  }
}
