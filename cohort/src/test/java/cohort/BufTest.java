package cohort;

import static cohort.Refusals.assertRefused;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;

class BufTest {
  private final int[] digits = {0, 1, 2, 3, 4, 5, 6, 7};

  private static int[] ints(Buf buffer) {
    int[] values = new int[(int) buffer.bytes() / 4];
    buffer.copyTo(Buf.of(values));
    return values;
  }

  @Test
  void infersTypeAndCount() {
    assertThat(Buf.of(new char[3]).type()).isSameAs(Datatype.CHAR);
    assertThat(Buf.of(new boolean[3]).bytes()).isEqualTo(3);
    assertThat(Buf.of(new double[3]).bytes()).isEqualTo(24);
    assertThat(Buf.EMPTY.count()).isZero();
    assertThat(ints(Buf.of(digits, 2, 3))).containsExactly(2, 3, 4);
    assertThat(ints(Buf.of(digits, 8, 0))).isEmpty();
    assertThat(ints(Buf.of(digits, 1, 4, Datatype.INT.resized(0, 8)).slice(1, 2)))
        .containsExactly(3, 5);
    assertThat(ints(Buf.of(digits, 7, 1, Datatype.INT.vector(3, 1, -3)))).containsExactly(7, 4, 1);
  }

  @Test
  void segmentsOfEveryKindAgree() {
    MemorySegment heap = MemorySegment.ofArray(digits);
    MemorySegment off = Arena.ofAuto().allocateFrom(JAVA_INT, digits);
    for (MemorySegment segment : new MemorySegment[] {heap, heap.asReadOnly(), off}) {
      assertThat(ints(Buf.of(segment.asSlice(8), 1, 2, Datatype.INT))).containsExactly(3, 4);
      assertThat(ints(Buf.of(segment.asSlice(24)))).containsExactly(6, 7);
      assertRefused(
          ErrorClass.BUFFER, "8 bytes", () -> Buf.of(segment.asSlice(8, 8), 0, 3, Datatype.INT));
      assertRefused(
          ErrorClass.COUNT, "whole number", () -> Buf.of(segment.asSlice(1), Datatype.INT));
    }
    assertRefused(
        ErrorClass.BUFFER, "read-only", () -> Buf.of(digits).copyTo(Buf.of(heap.asReadOnly())));
  }

  @Test
  void anNioBufferMeansPositionToLimit() {
    IntBuffer direct =
        ByteBuffer.allocateDirect(32).order(ByteOrder.nativeOrder()).asIntBuffer().put(digits);
    for (IntBuffer buffer :
        new IntBuffer[] {
          direct, IntBuffer.wrap(digits), IntBuffer.wrap(digits).asReadOnlyBuffer()
        }) {
      buffer.position(2).limit(5);
      assertThat(ints(Buf.of(buffer))).containsExactly(2, 3, 4);
      assertThat(ints(Buf.of(buffer, 1, 2))).containsExactly(3, 4);
      assertThat(buffer.position()).isEqualTo(2);
      assertRefused(ErrorClass.BUFFER, "count 4", () -> Buf.of(buffer, 0, 4));
    }
  }

  @Test
  void foreignByteOrderIsRefusedForWideTypes() {
    ByteBuffer foreign = ByteBuffer.allocate(8);
    assertThat(Buf.of(foreign).count()).isEqualTo(8);
    assertRefused(ErrorClass.BUFFER, "nativeOrder", () -> Buf.of(foreign, Datatype.INT));
    assertRefused(ErrorClass.BUFFER, "nativeOrder", () -> Buf.of(foreign.asDoubleBuffer()));
    assertRefused(ErrorClass.BUFFER, "toCharArray", () -> Buf.of(CharBuffer.wrap("text")));
  }

  @Test
  void badRangesAndTypesAreRefused() {
    assertRefused(ErrorClass.BUFFER, "null", () -> Buf.of((int[]) null));
    assertRefused(ErrorClass.COUNT, "-1", () -> Buf.of(digits, 0, -1));
    assertRefused(ErrorClass.COUNT, "-1", () -> Buf.of(digits, 0, -1, Datatype.INT));
    assertRefused(ErrorClass.BUFFER, "offset -1", () -> Buf.of(digits, -1, 1));
    assertRefused(ErrorClass.BUFFER, "length of 8", () -> Buf.of(digits, 1, Long.MAX_VALUE));
    assertRefused(ErrorClass.BUFFER, "beyond", () -> Buf.of(digits, 1L << 62, 1, Datatype.INT));
    assertRefused(
        ErrorClass.BUFFER, "32 bytes", () -> Buf.of(digits, 0, (1L << 62) + 1, Datatype.INT));
    assertRefused(
        ErrorClass.BUFFER,
        "32 bytes",
        () -> Buf.of(digits, 0, 1L << 62, Datatype.INT.resized(0, 0)));
    assertRefused(ErrorClass.BUFFER, "length of 2", () -> Buf.of(digits, 0, 2).slice(1, 2));
    assertRefused(ErrorClass.TYPE, "FLOAT", () -> Buf.of(digits, 0, 1, Datatype.FLOAT));
    assertRefused(ErrorClass.TYPE, "null", () -> Buf.of(digits, 0, 1, null));
  }

  @Test
  void rawChecksOnlyBounds() {
    assertThat(ints(Buf.raw(digits, 4, 2, Datatype.FLOAT))).containsExactly(1, 2);
    assertRefused(ErrorClass.BUFFER, "offset 29", () -> Buf.raw(digits, 29, 1, Datatype.INT));
    assertRefused(ErrorClass.BUFFER, "String[]", () -> Buf.raw(new String[1], 0, 1, Datatype.BYTE));
  }

  @Test
  void packsSeveralBuffersInTurn() {
    byte[] packed = new byte[16];
    long position = Buf.of(digits, 3, 2).pack(Buf.of(packed), 0);
    assertThat(Buf.of(new double[] {0.5}).pack(Buf.of(packed), position)).isEqualTo(16);
    double[] half = new double[1];
    Buf.of(half).unpack(Buf.of(packed), position);
    assertThat(half).containsExactly(0.5);
    assertRefused(ErrorClass.TRUNCATE, "position 9", () -> Buf.of(half).pack(Buf.of(packed), 9));
    assertRefused(ErrorClass.TRUNCATE, "16 bytes", () -> Buf.of(digits).unpack(Buf.of(packed), 0));
    assertThat(ints(Buf.of(packed, 0, 8))).containsExactly(3, 4);
  }
}
