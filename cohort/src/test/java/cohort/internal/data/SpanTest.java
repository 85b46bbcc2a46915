package cohort.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cohort.Buf;
import cohort.Datatype;
import cohort.Op;
import cohort.internal.os.Libc;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpanTest {
  private final MemorySegment ring = Memories.zeros(Memory.NATIVE, 4096);

  @Test
  void denseCopiesMayOverlap() {
    for (Memory kind : List.of(Memory.NATIVE, Memory.INTS)) {
      for (int length = 0; length < 80; length++) {
        for (int to = 0; to < 20; to++) {
          byte[] expected = Memories.noise(new Random(length), 100);
          MemorySegment memory = Memories.holding(kind, expected);
          Span span = Span.of(Buf.of(memory));
          Span.copy(span, 10, span, to, length);
          System.arraycopy(expected, 10, expected, to, length);
          assertThat(Memories.bytesOf(memory)).isEqualTo(expected);
        }
      }
    }
  }

  @Test
  void booleansTravelAsBytes() {
    boolean[] flags = {true, false, false, true, true, true};
    Span everySecond = Span.of(Buf.of(flags, 0, 1, Datatype.BOOLEAN.vector(3, 1, 2)));
    assertThat(everySecond.packWord()).isEqualTo(0x010001);
    assertThat(Span.of(Buf.of(flags)).packBulk(0, ring, 0, 6)).isFalse();
    everySecond.unpackWord(0x00_80_00, 3);
    assertThat(flags).containsExactly(false, false, true, true, false, true);
  }

  @Test
  void booleansTravelInRunsOfAnyLength() {
    for (int unit : new int[] {1, 21}) {
      long[] lengths = {unit, 2L * unit, unit, 3L * unit};
      Datatype type = Datatype.BOOLEAN.indexed(lengths, new long[] {0, 100, 200, 300});
      boolean[] flags = new boolean[400];
      Span span = Span.of(Buf.of(flags, 0, 1, type));
      span.unpack(0, ring.fill((byte) 2), 0, span.bytes());
      for (int i = 0; i < flags.length; i++) {
        assertThat(flags[i]).isEqualTo(i % 100 < lengths[i / 100]);
      }
      span.pack(0, ring, 0, span.bytes());
      assertThat(Memories.bytesOf(ring.asSlice(0, span.bytes()))).containsOnly(1);
    }
  }

  @Test
  void bulkCopiesOnlyDenseSpans() {
    assumeTrue(Libc.isAvailable());
    double[] values = {1, 2, 3, 4};
    assertThat(
            Span.of(Buf.of(values, 0, 1, Datatype.DOUBLE.vector(2, 1, 2))).packBulk(0, ring, 0, 16))
        .isFalse();
    assertThat(Span.of(Buf.of(values, 1, 3)).packBulk(8, ring, 8, 16)).isTrue();
    assertThat(ring.asSlice(0, 32).toArray(JAVA_DOUBLE)).containsExactly(0, 3, 4, 0);
  }

  @Test
  void slicesCountExtents() {
    Span slice = new Span();
    slice.setSlice(
        Span.of(Buf.of(new int[] {0, 1, 2, 3, 4, 5}, 1, 3, Datatype.INT.resized(0, 8))), 1, 2);
    assertThat(slice.packWord()).isEqualTo(5L << 32 | 3);
    slice.clear();
    assertThat(slice.bytes()).isZero();
  }

  @Test
  void knowsWhoMayTouchItsMemory() {
    try (Arena arena = Arena.ofConfined()) {
      Span confined = Span.of(Buf.of(arena.allocate(8)));
      assertThat(confined.isConfined()).isTrue();
      assertThat(confined.isAccessible()).isTrue();
      assertThat(CompletableFuture.supplyAsync(confined::isAccessible).join()).isFalse();
    }
    assertThat(Span.of(Buf.of(ring)).isConfined()).isFalse();
    assertThat(Span.of(Buf.of(ring)).isReadOnly()).isFalse();
    assertThat(Span.of(Buf.of(ring.asReadOnly())).isReadOnly()).isTrue();
  }

  @Test
  void aClosedArenaThrowsOnEveryPath() {
    Reduction sum = Reduction.of(Op.SUM, Plan.of(Datatype.DOUBLE));
    Span dense;
    Span sparse;
    try (Arena arena = Arena.ofShared()) {
      MemorySegment memory = arena.allocate(4096);
      dense = Span.of(Buf.of(memory, Datatype.DOUBLE));
      sparse = Span.of(Buf.of(memory, 0, 1, Datatype.DOUBLE.vector(64, 1, 2)));
      sum.combine(dense, dense, dense);
    }
    assertThatIllegalStateException().isThrownBy(() -> dense.pack(0, ring, 0, 100));
    assertThatIllegalStateException().isThrownBy(() -> dense.unpackWord(1, 8));
    assertThatIllegalStateException().isThrownBy(() -> sparse.unpack(0, ring, 0, 512));
    assertThatIllegalStateException().isThrownBy(() -> sum.combine(dense, dense, dense));
    if (Libc.isAvailable()) {
      assertThatIllegalStateException().isThrownBy(() -> dense.packBulk(0, ring, 0, 100));
    }
  }

  @Test
  void reachesBeyondFourGibibytes(@TempDir Path directory) throws IOException {
    long bytes = 5L << 30;
    try (Arena arena = Arena.ofConfined();
        FileChannel sparseFile =
            FileChannel.open(
                directory.resolve("sparse"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
      MemorySegment memory = sparseFile.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
      Span all = Span.of(Buf.of(memory, Datatype.DOUBLE));
      Span everySecond = Span.of(Buf.of(memory, 0, 1, Datatype.DOUBLE.vector(bytes / 16, 1, 2)));
      long at = (4L << 30) - 2048;
      for (int i = 0; i < 512; i++) {
        ring.setAtIndex(JAVA_DOUBLE, i, i);
      }
      everySecond.unpack(at / 2, ring, 0, 2048);
      Reduction.of(Op.SUM, all.plan()).combinePacked(at, ring, 0, 4096, all, all, true);
      for (int i = 0; i < 512; i++) {
        assertThat(memory.get(JAVA_DOUBLE, at + 8L * i)).isEqualTo(i + (i % 2 == 0 ? i / 2 : 0));
      }
    }
  }

  @Test
  void findsThePositionOfAnOffset() {
    Plan view = Plan.of(Datatype.INT.resized(0, 16));
    Runs runs = new Runs();
    assertThat(runs.offsetOf(view, 1L << 40)).isEqualTo(1L << 42);
    assertThat(runs.positionOf(view, 34, 0, 100)).isEqualTo(10);
    assertThat(runs.positionOf(view, 36, 0, 100)).isEqualTo(12);
    assertThat(runs.positionOf(view, 1000, 0, 100)).isEqualTo(100);
  }

  /** In a JVM of its own that compiles in the foreground, so that the JIT's choices repeat. */
  @Test
  void aSteadyLoopMakesNoGarbage() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process loop =
        new ProcessBuilder(
                java,
                "-Xbatch",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                SteadyLoop.class.getName())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(loop.inputReader().lines())
          .hasSizeGreaterThan(8)
          .allMatch(line -> line.endsWith(": 0 bytes"));
    } finally {
      loop.destroyForcibly();
    }
  }

  @Test
  void kernelsAreTooLongToBeInlined() throws IOException {
    try (InputStream in = Span.class.getResourceAsStream("MoverTemplate.class")) {
      assertThat(ClassFile.of().parse(in.readAllBytes()).methods())
          .filteredOn(method -> method.methodName().stringValue().matches("copy|copyBlocks"))
          .hasSize(2)
          .allMatch(
              method -> method.findAttribute(Attributes.code()).orElseThrow().codeLength() > 325);
    }
  }
}
