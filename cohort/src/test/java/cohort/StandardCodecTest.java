package cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StandardCodecTest {
  private final StandardCodec<Object[]> codec = new StandardCodec<>(Object[].class);

  @Test
  void arraysOfRowsKeepTheirClassAndContents() throws Exception {
    Object[][] samples = {
      new byte[][] {{1}, {}, {2, 3}},
      new short[][] {{-1}},
      new char[][] {{'\ud800'}, null},
      new int[][] {null, {1, 2}},
      new long[][] {{Long.MIN_VALUE}},
      new float[][] {{Float.NaN, -0f}},
      new double[][] {null},
      new double[0][],
      new boolean[][] {{true}, {false, true}},
      new Object[] {new int[] {1}, null, new int[] {2}},
      new Object[] {new int[] {1}, new long[] {2}, "three"},
      new Serializable[] {new int[] {1}},
      new int[][][] {{{1}, {2}}}
    };
    for (Object[] sample : samples) {
      Object[] copy = codec.decode(codec.encode(sample));
      assertThat(copy).hasSameClassAs(sample).isEqualTo(sample);
    }
  }

  @Test
  void rowThatOccursTwiceArrivesAsOneArray() throws Exception {
    int[] row = {1, 2};
    Object[] copy = codec.decode(codec.encode(new int[][] {row, {1, 2}, row}));
    assertThat(copy[0]).isEqualTo(row).isSameAs(copy[2]).isNotSameAs(copy[1]);
  }

  @Test
  void rowsThatAreCutShortAreRefused() throws Exception {
    byte[] bytes = codec.encode(new int[][] {{1, 2}, {3}});
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> codec.decode(cut)).isInstanceOf(IOException.class);
    }
  }
}
