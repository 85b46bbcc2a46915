package cohort.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;

/** Segments of every kind for tests. */
final class Memories {
  static final List<Memory> KINDS =
      List.of(
          Memory.NATIVE,
          Memory.BYTES,
          Memory.SHORTS,
          Memory.CHARS,
          Memory.INTS,
          Memory.LONGS,
          Memory.FLOATS,
          Memory.DOUBLES);

  private Memories() {}

  static Memory anyKind(Random random) {
    return KINDS.get(random.nextInt(KINDS.size()));
  }

  static MemorySegment zeros(Memory kind, long bytes) {
    int length = (int) Math.ceilDiv(bytes, kind.width);
    Object base =
        switch (kind) {
          case BYTES -> new byte[length];
          case SHORTS -> new short[length];
          case CHARS -> new char[length];
          case INTS -> new int[length];
          case LONGS -> new long[length];
          case FLOATS -> new float[length];
          case DOUBLES -> new double[length];
          default -> Arena.ofAuto().allocate(bytes, 8);
        };
    return kind.view(base).asSlice(0, bytes);
  }

  static MemorySegment holding(Memory kind, byte[] content) {
    return zeros(kind, content.length).copyFrom(MemorySegment.ofArray(content));
  }

  static byte[] noise(Random random, long bytes) {
    byte[] noise = new byte[(int) bytes];
    random.nextBytes(noise);
    return noise;
  }

  static byte[] bytesOf(MemorySegment segment) {
    return segment.toArray(JAVA_BYTE);
  }
}
