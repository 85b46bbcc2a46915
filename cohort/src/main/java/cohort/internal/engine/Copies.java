package cohort.internal.engine;

import cohort.internal.data.Span;
import java.lang.foreign.Arena;

/** Private copies of a user's data, for sends that must not depend on the user's buffer. */
final class Copies {
  private static final long MOST_ON_HEAP = 1 << 30;

  private Copies() {}

  /** Points {@code copy} at fresh memory that holds the packed bytes of {@code original}. */
  static void pack(Span original, Span copy) {
    allocate(copy, original.bytes());
    Span.copy(original, 0, copy, 0, original.bytes());
  }

  /** Points {@code copy} at fresh bytes. */
  static void allocate(Span copy, long bytes) {
    if (bytes <= MOST_ON_HEAP) {
      copy.setBytes(new byte[(int) bytes], (int) bytes);
    } else {
      copy.setBytes(Arena.ofAuto().allocate(bytes), 0, bytes);
    }
  }
}
