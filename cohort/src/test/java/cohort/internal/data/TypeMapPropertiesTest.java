package cohort.internal.data;

import static cohort.internal.data.Memories.anyKind;
import static cohort.internal.data.Memories.bytesOf;
import static cohort.internal.data.Memories.holding;
import static cohort.internal.data.Memories.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cohort.Buf;
import cohort.Datatype;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/** Compares random nested datatypes with their naive type maps. */
class TypeMapPropertiesTest {
  /** Some elements of a random type, in memory that fits them exactly. */
  static final class Sample {
    final long seed;
    final Random random;
    final NaiveType element;
    final long count;
    final NaiveType row;
    final long origin;
    final long[] offsets;
    final byte[] content;

    Sample(long seed, Function<Random, NaiveType> maker) {
      this.seed = seed;
      random = new Random(seed);
      element = maker.apply(random);
      count = random.nextInt(element.entries().size() < 8 && random.nextBoolean() ? 900 : 4);
      row = element.row(count);
      origin = -row.trueLow();
      offsets = row.byteOffsets();
      content = noise(random, row.trueHigh() + origin);
    }

    Buf in(MemorySegment memory) {
      return Buf.raw(memory, origin, count, element.type());
    }

    byte[] packed() {
      byte[] packed = new byte[offsets.length];
      for (int i = 0; i < packed.length; i++) {
        packed[i] = content[(int) (origin + offsets[i])];
      }
      return packed;
    }

    /** The memory with every byte of data inverted, and the gaps as they should stay. */
    MemorySegment spoiled() {
      byte[] spoiled = content.clone();
      for (long offset : offsets) {
        spoiled[(int) (origin + offset)] = (byte) ~content[(int) (origin + offset)];
      }
      return holding(anyKind(random), spoiled);
    }

    long piece(long position) {
      return Math.min(
          offsets.length - position, 1 + random.nextInt(random.nextBoolean() ? 20 : 20_000));
    }

    @Override
    public String toString() {
      return "seed " + seed + ": " + count + " x " + element.type().contents();
    }
  }

  @Provide
  Arbitrary<Sample> samples() {
    return Arbitraries.frequencyOf(
        Tuple.of(9, samplesOf(TypeMapPropertiesTest::nested)),
        Tuple.of(1, samplesOf(NaiveType::irregular)));
  }

  private static Arbitrary<Sample> samplesOf(Function<Random, NaiveType> maker) {
    return Arbitraries.randomValue(random -> new Sample(random.nextLong(), maker));
  }

  private static NaiveType nested(Random random) {
    NaiveType type;
    do {
      type = NaiveType.random(random, random.nextInt(4));
    } while (type.entries().size() > 2000);
    return type;
  }

  @Property(seed = "1", tries = 2000)
  void boundsFollowTheStandard(@ForAll("samples") Sample sample) {
    NaiveType naive = sample.element;
    Datatype type = naive.type();
    assertEquals(naive.byteOffsets().length, type.size());
    assertEquals(naive.low(), type.lowerBound());
    assertEquals(naive.extent(), type.extent());
    assertEquals(naive.trueLow(), type.trueLowerBound());
    assertEquals(naive.trueHigh() - naive.trueLow(), type.trueExtent());
    if (sample.offsets.length > 0) {
      Plan plan = Plan.of(type);
      long[] bytes = naive.byteOffsets();
      assertEquals(
          IntStream.range(1, bytes.length).allMatch(i -> bytes[i] > bytes[i - 1]), plan.ascends());
      assertThat(plan.fits(sample.origin, sample.count, sample.content.length)).isTrue();
      assertThat(plan.fits(sample.origin, sample.count, sample.content.length - 1)).isFalse();
      assertThat(plan.fits(sample.origin - 1, sample.count, sample.content.length)).isFalse();
    }
  }

  @Property(seed = "2", tries = 800)
  void packsAndUnpacksInAnyPieces(@ForAll("samples") Sample sample) {
    MemorySegment source = holding(anyKind(sample.random), sample.content);
    Span from = Span.of(sample.in(sample.random.nextInt(4) == 0 ? source.asReadOnly() : source));
    MemorySegment target = sample.spoiled();
    Span to = Span.of(sample.in(target));
    MemorySegment stream = Memories.zeros(Memory.NATIVE, sample.offsets.length);
    for (long at = 0, piece; at < from.bytes(); at += piece) {
      piece = sample.piece(at);
      from.pack(at, stream, at, piece);
    }
    assertArrayEquals(sample.packed(), bytesOf(stream));
    for (long at = 0, piece; at < to.bytes(); at += piece) {
      piece = sample.piece(at);
      to.unpack(at, stream, at, piece);
    }
    assertArrayEquals(sample.content, bytesOf(target));
  }

  @Property(seed = "3", tries = 300)
  void copiesBetweenLayoutsAndThroughScratch(@ForAll("samples") Sample sample) {
    Span scratch = new Span();
    new Scratch().lend(scratch, Plan.of(sample.element.type()), sample.count);
    MemorySegment target = sample.spoiled();
    Span.copy(
        Span.of(sample.in(MemorySegment.ofArray(sample.content))), 0, scratch, 0, scratch.bytes());
    Span.copy(scratch, 0, Span.of(sample.in(target)), 0, scratch.bytes());
    assertArrayEquals(sample.content, bytesOf(target));
  }

  @Property(seed = "4", tries = 500)
  void wordsHoldTheFirstBytes(@ForAll("samples") Sample sample) {
    byte[] packed = sample.packed();
    int length = Math.min(packed.length, sample.random.nextInt(9));
    long word = Values.get(Arrays.copyOf(Arrays.copyOf(packed, length), 8), 0, 8);
    Span span = Span.of(sample.in(sample.spoiled()));
    span.unpackWord(word, length);
    assertEquals(word, span.packWord(length));
    assertEquals(
        word, Span.of(sample.in(holding(anyKind(sample.random), sample.content))).packWord(length));
  }

  @Property(seed = "5", tries = 800)
  void runsAreMaximalAndInOrder(@ForAll("samples") Sample sample) {
    Assume.that(sample.offsets.length > 0);
    int from = sample.random.nextInt(sample.offsets.length);
    int to = sample.random.nextInt(from, sample.offsets.length + 1);
    Runs runs = new Runs();
    runs.reset(Plan.of(sample.element.type()), from, to - from);
    LongStream.Builder walked = LongStream.builder();
    long position = from;
    long previousEnd = Long.MIN_VALUE;
    while (runs.next()) {
      assertThat(runs.offset()).isNotEqualTo(previousEnd);
      assertEquals(position, runs.position());
      position += runs.length();
      previousEnd = runs.offset() + runs.length();
      LongStream.range(runs.offset(), previousEnd).forEach(walked);
    }
    assertArrayEquals(Arrays.copyOfRange(sample.offsets, from, to), walked.build().toArray());
  }

  @Property(seed = "6", tries = 500)
  void countsPrimitives(@ForAll("samples") Sample sample) {
    Datatype type = sample.element.type();
    long bytes = 0;
    long primitives = 0;
    for (NaiveType.Entry entry : sample.row.entries()) {
      if (entry.size() > 1) {
        assertEquals(OptionalLong.empty(), type.elementsIn(bytes + entry.size() / 2));
      }
      bytes += entry.size();
      primitives++;
      assertEquals(OptionalLong.of(primitives), type.elementsIn(bytes));
      assertEquals(bytes, type.bytesOf(primitives));
    }
  }

  @Property(seed = "7", tries = 400)
  void external32IsBigEndian(@ForAll("samples") Sample sample) {
    byte[] packed = sample.packed();
    byte[] expected = new byte[3 + packed.length];
    int at = 0;
    for (NaiveType.Entry entry : sample.row.entries()) {
      for (int i = 0; i < entry.size(); i++) {
        expected[3 + at + i] = packed[at + (i ^ (entry.width() - 1))];
      }
      at += entry.size();
    }
    byte[] external = new byte[expected.length];
    assertEquals(
        external.length,
        sample.in(MemorySegment.ofArray(sample.content)).packExternal(Buf.of(external), 3));
    assertArrayEquals(expected, external);
    MemorySegment target = sample.spoiled();
    sample.in(target).unpackExternal(Buf.of(external), 3);
    assertArrayEquals(sample.content, bytesOf(target));
  }
}
