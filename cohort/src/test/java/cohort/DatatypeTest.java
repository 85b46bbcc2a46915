package cohort;

import static cohort.Datatype.DOUBLE;
import static cohort.Datatype.INT;
import static cohort.Refusals.assertRefused;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatatypeTest {
  private static long[] of(long... values) {
    return values;
  }

  @Test
  void hugeTypesTakeNoMemory() {
    long n = 1 << 19;
    Datatype mixed = Datatype.DOUBLE_INT.vector(n, 1, 2).vector(n, 3, 5);
    assertThat(mixed.size()).isEqualTo(36 * n * n);
    assertThat(mixed.elementsIn(mixed.size() - 4)).hasValue(6 * n * n - 1);
    Distribution[] cyclic = {Distribution.CYCLIC, Distribution.cyclic(3), Distribution.BLOCK};
    assertThat(DOUBLE.darray(4, 3, of(n, n, n), cyclic, new int[] {2, 1, 2}, ArrayOrder.C).size())
        .isEqualTo(2 * n * n * n);
  }

  @Test
  void overflowAndEndlessNestingAreErrors() {
    assertRefused(ErrorClass.VALUE_TOO_LARGE, "contiguous", () -> DOUBLE.contiguous(1L << 60));
    assertRefused(ErrorClass.VALUE_TOO_LARGE, "vector", () -> DOUBLE.vector(3, 1, 1L << 59));
    assertRefused(ErrorClass.VALUE_TOO_LARGE, "resized", () -> DOUBLE.resized(Long.MAX_VALUE, 1));
    assertRefused(
        ErrorClass.VALUE_TOO_LARGE, "hindexed", () -> INT.hindexedBlock(1, of(Long.MIN_VALUE, 8)));
    assertRefused(
        ErrorClass.VALUE_TOO_LARGE,
        "nesting",
        () -> {
          Datatype type = INT;
          for (int i = 0; i < 1000; i++) {
            type = Datatype.struct(of(1, 1), of(0, type.extent() + 8), type, DOUBLE);
          }
        });
  }

  @Test
  void badArgumentsAreNamed() {
    assertRefused(ErrorClass.COUNT, "count -1", () -> INT.vector(-1, 1, 1));
    assertRefused(ErrorClass.COUNT, "block length -2", () -> INT.indexed(of(1, -2), of(0, 1)));
    assertRefused(ErrorClass.ARG, "1 block lengths but 2", () -> INT.indexed(of(1), of(0, 1)));
    assertRefused(ErrorClass.TYPE, "null", () -> Datatype.struct(of(1, 1), of(0, 4), INT, null));
    assertRefused(
        ErrorClass.ARG,
        "dimension 1",
        () -> INT.subarray(of(4, 4), of(2, 3), of(0, 2), ArrayOrder.C));
    Distribution[] small = {Distribution.block(2)};
    assertRefused(
        ErrorClass.ARG,
        "do not cover",
        () -> INT.darray(2, 0, of(5), small, new int[] {2}, ArrayOrder.C));
    assertRefused(
        ErrorClass.ARG,
        "grid of [3]",
        () -> INT.darray(2, 0, of(4), small, new int[] {3}, ArrayOrder.C));
    assertRefused(
        ErrorClass.RANK,
        "rank 2",
        () -> INT.darray(2, 2, of(4), small, new int[] {2}, ArrayOrder.C));
  }

  @Test
  void decodesToACopyOfItsArguments() {
    long[] places = {4, 0};
    Datatype type = INT.indexedBlock(2, places);
    places[0] = 99;
    assertThat(type.contents()).isEqualTo(new TypeContents.IndexedBlock(2, List.of(4L, 0L), INT));
    assertThat(type.dup().contents()).isEqualTo(new TypeContents.Dup(type));
    assertThat(INT.contents()).isEqualTo(new TypeContents.Named());
  }

  @Test
  void namesAndCounts() {
    Datatype triple = INT.contiguous(3);
    assertThat(triple.name()).isEmpty();
    assertThat(triple).hasToString("contiguous of INT");
    triple.setName("point");
    assertThat(triple).hasToString("point");
    assertThat(triple.countIn(24)).hasValue(2);
    assertThat(triple.countIn(16)).isEmpty();
    assertThat(INT.contiguous(0).countIn(0)).hasValue(0);
  }

  @Test
  void convertsLayouts() {
    MemoryLayout particle =
        MemoryLayout.structLayout(
            JAVA_BYTE,
            MemoryLayout.paddingLayout(7),
            MemoryLayout.sequenceLayout(3, JAVA_DOUBLE),
            JAVA_INT,
            MemoryLayout.paddingLayout(12));
    Datatype type = Datatype.of(particle);
    assertThat(List.of(type.size(), type.extent(), type.trueExtent()))
        .containsExactly(29L, 48L, 36L);
    assertThat(type.elementsIn(29)).hasValue(5);
    assertThat(Datatype.of(JAVA_INT.withName("id"))).isSameAs(INT);
    assertRefused(ErrorClass.TYPE, "union", () -> Datatype.of(MemoryLayout.unionLayout(JAVA_INT)));
    assertRefused(
        ErrorClass.TYPE, "byte order", () -> Datatype.of(JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN)));
  }

  @Test
  void findsPredefinedTypes() {
    assertThat(Datatype.matchSize(Datatype.TypeClass.REAL, 8)).isSameAs(DOUBLE);
    assertRefused(
        ErrorClass.ARG, "3 bytes", () -> Datatype.matchSize(Datatype.TypeClass.INTEGER, 3));
    assertThat(Datatype.valueIndex(DOUBLE, INT)).isSameAs(Datatype.DOUBLE_INT);
    assertThat(List.of(Datatype.DOUBLE_INT.size(), Datatype.DOUBLE_INT.extent()))
        .containsExactly(12L, 16L);
    assertThat(Datatype.valueIndex(Datatype.FLOAT, Datatype.LONG).trueExtent()).isEqualTo(16);
    assertRefused(ErrorClass.TYPE, "BOOLEAN", () -> Datatype.valueIndex(Datatype.BOOLEAN, INT));
  }

  @Test
  void displacementsStayWithinOneSegment() {
    MemorySegment whole = Arena.ofAuto().allocate(64);
    assertThat(Datatype.displacement(whole, whole.asSlice(24, 8))).isEqualTo(24);
    assertRefused(
        ErrorClass.ARG,
        "not within",
        () ->
            Datatype.displacement(
                MemorySegment.ofArray(new int[4]), MemorySegment.ofArray(new int[2])));
  }
}
