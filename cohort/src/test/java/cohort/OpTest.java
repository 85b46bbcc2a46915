package cohort;

import static cohort.Refusals.assertRefused;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpTest {
  @Test
  void appliesWhereTheStandardSays() {
    List<Op> all = List.of(Op.SUM, Op.MAX, Op.LAND, Op.BOR, Op.MINLOC, Op.REPLACE);
    Datatype mixed =
        Datatype.struct(new long[] {1, 1}, new long[] {0, 8}, Datatype.DOUBLE, Datatype.INT);
    assertThat(all)
        .filteredOn(op -> op.appliesTo(Datatype.CHAR))
        .containsExactly(Op.SUM, Op.MAX, Op.LAND, Op.BOR, Op.REPLACE);
    assertThat(all)
        .filteredOn(op -> op.appliesTo(Datatype.FLOAT.vector(2, 1, 2)))
        .containsExactly(Op.SUM, Op.MAX, Op.REPLACE);
    assertThat(all)
        .filteredOn(op -> op.appliesTo(Datatype.DOUBLE_COMPLEX))
        .containsExactly(Op.SUM, Op.REPLACE);
    assertThat(all)
        .filteredOn(op -> op.appliesTo(Datatype.BOOLEAN))
        .containsExactly(Op.LAND, Op.REPLACE);
    assertThat(all)
        .filteredOn(op -> op.appliesTo(Datatype.INT2.contiguous(2)))
        .containsExactly(Op.MINLOC, Op.REPLACE);
    assertThat(all).filteredOn(op -> op.appliesTo(mixed)).containsExactly(Op.REPLACE);
  }

  @Test
  void mismatchesAreRefused() {
    assertRefused(
        ErrorClass.OP,
        "BAND",
        () -> Op.BAND.reduceLocal(Buf.of(new float[1]), Buf.of(new float[1])));
    assertRefused(
        ErrorClass.TYPE,
        "FLOAT",
        () -> Op.SUM.reduceLocal(Buf.of(new float[1]), Buf.of(new int[1])));
    assertRefused(
        ErrorClass.COUNT,
        "2 x INT",
        () -> Op.SUM.reduceLocal(Buf.of(new int[2]), Buf.of(new int[1])));
  }

  @Test
  void combinesBooleans() {
    for (int length : new int[] {4, 5000}) {
      boolean[] in = new boolean[length];
      boolean[] inout = new boolean[length];
      boolean[] expected = new boolean[length];
      for (int i = 0; i < length; i++) {
        in[i] = i % 2 == 0;
        inout[i] = i % 4 < 2;
        expected[i] = in[i] ^ inout[i];
      }
      Op.LXOR.reduceLocal(Buf.of(in), Buf.of(inout));
      assertThat(inout).isEqualTo(expected);
    }
  }

  @Test
  void combinesComplexNumbers() {
    double[] z = {3, 4};
    Op.PROD.reduceLocal(
        Buf.of(new double[] {1, 2}, 0, 1, Datatype.DOUBLE_COMPLEX),
        Buf.of(z, 0, 1, Datatype.DOUBLE_COMPLEX));
    assertThat(z).containsExactly(-5, 10);
    float[] w = {3, 4};
    Buf both = Buf.of(w, 0, 1, Datatype.FLOAT_COMPLEX);
    Op.PROD.reduceLocal(both, both);
    Op.SUM.reduceLocal(both, both);
    assertThat(w).containsExactly(-14, 48);
  }

  @Test
  void locatesInAdjacentPairs() {
    double[] in = {1, 7, 5, 7, 3, 7, 3, 1, Double.NaN, 7, -0.0, 7};
    double[] low = {2, 4, 4, 4, 3, 4, 3, 4, 0, 4, 0, 4};
    double[] high = low.clone();
    Op.MINLOC.reduceLocal(Buf.of(in, 0, 6, Datatype.DOUBLE2), Buf.of(low, 0, 6, Datatype.DOUBLE2));
    Op.MAXLOC.reduceLocal(Buf.of(in, 0, 6, Datatype.DOUBLE2), Buf.of(high, 0, 6, Datatype.DOUBLE2));
    assertThat(low).isEqualTo(new double[] {1, 7, 4, 4, 3, 4, 3, 1, Double.NaN, 7, 0, 4});
    assertThat(high).isEqualTo(new double[] {2, 4, 5, 7, 3, 4, 3, 1, Double.NaN, 7, 0, 4});
  }

  @Test
  void locatesInPaddedStructsAndKeepsThePadding() {
    int count = 1000;
    MemorySegment in = Arena.ofAuto().allocate(16L * count, 8);
    MemorySegment inout = Arena.ofAuto().allocate(16L * count, 8).fill((byte) -1);
    for (int i = 0; i < count; i++) {
      in.set(JAVA_DOUBLE, 16L * i, i % 3);
      in.set(JAVA_INT, 16L * i + 8, i);
      inout.set(JAVA_DOUBLE, 16L * i, 1.5);
    }
    Op.MAXLOC.reduceLocal(Buf.of(in, Datatype.DOUBLE_INT), Buf.of(inout, Datatype.DOUBLE_INT));
    for (int i = 0; i < count; i++) {
      assertThat(inout.get(JAVA_DOUBLE, 16L * i)).isEqualTo(Math.max(1.5, i % 3));
      assertThat(inout.asSlice(16L * i + 8, 8).toArray(JAVA_INT))
          .containsExactly(i % 3 == 2 ? i : -1, -1);
    }
  }

  @Test
  void replaceTakesTheArrivingValue() {
    int[] target = {1, 2};
    Op.NO_OP.reduceLocal(Buf.of(new int[] {8, 9}), Buf.of(target));
    assertThat(target).containsExactly(1, 2);
    Op.REPLACE.reduceLocal(Buf.of(new int[] {8, 9}), Buf.of(target));
    assertThat(target).containsExactly(8, 9);
  }

  @Test
  void primitiveLambdasSeeTheirOwnType() {
    double[] doubles = {1};
    Op.ofDouble(false, (a, b) -> a / b).reduceLocal(Buf.of(new double[] {0.5}), Buf.of(doubles));
    float[] floats = {4};
    Op.ofFloat(false, (a, b) -> a / b).reduceLocal(Buf.of(new float[] {-1}), Buf.of(floats));
    long[] longs = {1};
    Op minus = Op.ofLong(false, (a, b) -> a - b);
    minus.reduceLocal(Buf.of(new long[] {1L << 40}), Buf.of(longs));
    assertThat(List.<Object>of(doubles[0], floats[0], longs[0]))
        .containsExactly(0.5, -0.25f, (1L << 40) - 1);
    assertThat(minus.appliesTo(Datatype.DOUBLE)).isFalse();
    assertThat(minus.isCommutative()).isFalse();
  }

  @Test
  void userOperationsKeepTheirOrderWhereverTheResultGoes() {
    Datatype gapped = Datatype.INT.resized(0, 8);
    Op general =
        Op.of(
            false,
            (in, inout) -> {
              for (long at = 0; at < in.count() * in.type().extent(); at += in.type().extent()) {
                int digits =
                    10 * in.segment().get(JAVA_INT, at) + inout.segment().get(JAVA_INT, at);
                inout.segment().set(JAVA_INT, at, digits);
              }
            });
    for (Op op : List.of(general, Op.ofInt(false, (a, b) -> 10 * a + b))) {
      for (int target = 0; target < 3; target++) {
        int[][] arrays = {{1, -1, 2}, {3, -1, 4}, {0, -1, 0}};
        List<Span> spans =
            List.of(arrays).stream().map(array -> Span.of(Buf.of(array, 0, 2, gapped))).toList();
        Reduction.of(op, spans.get(0).plan())
            .combine(spans.get(0), spans.get(1), spans.get(target));
        int[][] expected = {{1, -1, 2}, {3, -1, 4}, {0, -1, 0}};
        expected[target] = new int[] {13, -1, 24};
        assertThat(arrays).isDeepEqualTo(expected);
      }
    }
  }
}
