package cohort.internal.data;

import cohort.ArrayOrder;
import cohort.Datatype;
import cohort.Distribution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A random datatype beside its type map, written out entry by entry as the standard defines it. */
record NaiveType(Datatype type, List<Entry> entries, List<Long> lows, List<Long> highs) {
  /** A primitive of {@code size} bytes, made of numbers of {@code width} bytes. */
  record Entry(long offset, int size, int width) {}

  private record Placed(NaiveType part, long offset) {}

  static NaiveType basic(Datatype type, int size, int width) {
    return new NaiveType(type, List.of(new Entry(0, size, width)), List.of(), List.of());
  }

  static NaiveType random(Random random, int depth) {
    if (depth == 0) {
      return List.of(
              basic(Datatype.BYTE, 1, 1),
              basic(Datatype.CHAR, 2, 2),
              basic(Datatype.INT, 4, 4),
              basic(Datatype.DOUBLE, 8, 8),
              basic(Datatype.FLOAT_COMPLEX, 8, 4),
              new NaiveType(
                  Datatype.SHORT_INT,
                  List.of(new Entry(0, 2, 2), new Entry(4, 4, 4)),
                  List.of(),
                  List.of()))
          .get(random.nextInt(6));
    }
    NaiveType old = random(random, depth - 1);
    Datatype base = old.type;
    int count = random.nextInt(old.entries.size() <= 3 && random.nextInt(4) == 0 ? 70 : 5);
    long length = random.nextInt(12) == 0 ? 0 : random.nextInt(1, 4);
    long stride = random.nextInt(-4, 9);
    long[] same = LongStream.generate(() -> length).limit(count).toArray();
    long[] lengths = random.longs(count, 0, 4).toArray();
    long[] places = random.longs(count, -6, 30).toArray();
    long[] steps = LongStream.range(0, count).map(i -> i * stride).toArray();
    return switch (random.nextInt(12)) {
      case 0 -> old.blocks(base.contiguous(count), new long[] {count}, new long[1], 0);
      case 1 -> old.blocks(base.vector(count, length, stride), same, steps, old.extent());
      case 2 -> old.blocks(base.hvector(count, length, 3 * stride), same, steps, 3);
      case 3 -> old.blocks(base.indexed(lengths, places), lengths, places, old.extent());
      case 4 -> old.blocks(base.hindexed(lengths, places), lengths, places, 1);
      case 5 -> old.blocks(base.indexedBlock(length, places), same, places, old.extent());
      case 6 -> old.blocks(base.hindexedBlock(length, steps), same, steps, 1);
      case 7 -> old.bounded(base.resized(stride, 5L * count - 5), stride, 5L * count - 5);
      case 8 -> old.subarray(random);
      case 9 -> old.darray(random);
      case 10 -> new NaiveType(base.dup(), old.entries, old.lows, old.highs);
      default -> struct(random, depth - 1);
    };
  }

  /** Up to thousands of blocks of a small type, short or long, some of which touch. */
  static NaiveType irregular(Random random) {
    NaiveType old;
    do {
      old = random(random, random.nextInt(2));
    } while (old.entries.size() > 4);
    int longest = new int[] {1, 3, 12, 40}[random.nextInt(4)];
    int count = 1 + random.nextInt(random.nextInt(4) == 0 ? 6000 : 30);
    long[] lengths = random.longs(count, random.nextInt(2), longest + 1).toArray();
    long[] places = new long[count];
    for (int i = 1; i < count; i++) {
      places[i] = places[i - 1] + lengths[i - 1] + random.nextInt(-1, 9);
    }
    return old.blocks(old.type.indexed(lengths, places), lengths, places, old.extent());
  }

  private static NaiveType struct(Random random, int depth) {
    int count = random.nextInt(5);
    long[] lengths = random.longs(count, 0, 3).toArray();
    long[] places = random.longs(count, -2, 12).map(place -> 4 * place).toArray();
    Datatype[] types = new Datatype[count];
    List<Placed> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      NaiveType field = random(random, random.nextInt(depth + 1));
      types[i] = field.type;
      field.addRow(parts, places[i], lengths[i]);
    }
    return join(Datatype.struct(lengths, places, types), parts);
  }

  private NaiveType blocks(Datatype made, long[] lengths, long[] places, long unit) {
    List<Placed> parts = new ArrayList<>();
    for (int i = 0; i < lengths.length; i++) {
      addRow(parts, places[i] * unit, lengths[i]);
    }
    return join(made, parts);
  }

  private NaiveType subarray(Random random) {
    long[] sizes = random.longs(random.nextInt(1, 4), 1, 5).toArray();
    long[] starts = Arrays.stream(sizes).map(random::nextLong).toArray();
    long[] subsizes = new long[sizes.length];
    Arrays.setAll(subsizes, d -> random.nextLong(1, sizes[d] - starts[d] + 1));
    ArrayOrder order = random.nextBoolean() ? ArrayOrder.C : ArrayOrder.FORTRAN;
    return cells(
        type.subarray(sizes, subsizes, starts, order),
        sizes,
        order,
        cell ->
            IntStream.range(0, sizes.length)
                .allMatch(d -> cell[d] >= starts[d] && cell[d] < starts[d] + subsizes[d]));
  }

  private NaiveType darray(Random random) {
    long[] sizes = random.longs(random.nextInt(1, 3), 1, 9).toArray();
    int[] grid = random.ints(sizes.length, 1, 4).toArray();
    long[] blocks = new long[sizes.length];
    Distribution[] distributions = new Distribution[sizes.length];
    for (int d = 0; d < sizes.length; d++) {
      long even = Math.ceilDiv(sizes[d], grid[d]);
      int choice = random.nextInt(5);
      blocks[d] = new long[] {even, even + 1, 1, 3, sizes[d]}[choice];
      distributions[d] =
          List.of(
                  Distribution.BLOCK,
                  Distribution.block(even + 1),
                  Distribution.CYCLIC,
                  Distribution.cyclic(3),
                  Distribution.NONE)
              .get(choice);
    }
    int size = Arrays.stream(grid).reduce(1, (a, b) -> a * b);
    int rank = random.nextInt(size);
    ArrayOrder order = random.nextBoolean() ? ArrayOrder.C : ArrayOrder.FORTRAN;
    return cells(
        type.darray(size, rank, sizes, distributions, grid, order),
        sizes,
        order,
        cell -> {
          long owner = 0;
          for (int d = 0; d < sizes.length; d++) {
            owner = owner * grid[d] + cell[d] / blocks[d] % grid[d];
          }
          return owner == rank;
        });
  }

  private NaiveType cells(Datatype made, long[] sizes, ArrayOrder order, Predicate<long[]> taken) {
    long total = Arrays.stream(sizes).reduce(1, (a, b) -> a * b);
    List<Placed> parts = new ArrayList<>();
    for (long index = 0; index < total; index++) {
      long[] cell = new long[sizes.length];
      long rest = index;
      for (int i = 0; i < sizes.length; i++) {
        int d = order == ArrayOrder.C ? sizes.length - 1 - i : i;
        cell[d] = rest % sizes[d];
        rest /= sizes[d];
      }
      if (taken.test(cell)) {
        parts.add(new Placed(this, index * extent()));
      }
    }
    return join(made, parts).bounded(made, 0, total * extent());
  }

  private NaiveType bounded(Datatype made, long low, long extent) {
    return new NaiveType(made, entries, List.of(low), List.of(low + extent));
  }

  private void addRow(List<Placed> parts, long offset, long count) {
    long extent = extent();
    for (long i = 0; i < count; i++) {
      parts.add(new Placed(this, offset + i * extent));
    }
  }

  private static NaiveType join(Datatype made, List<Placed> parts) {
    NaiveType joined = new NaiveType(made, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Placed placed : parts) {
      placed.part.entries.forEach(
          e -> joined.entries.add(new Entry(placed.offset + e.offset, e.size, e.width)));
      placed.part.lows.forEach(low -> joined.lows.add(placed.offset + low));
      placed.part.highs.forEach(high -> joined.highs.add(placed.offset + high));
    }
    return joined;
  }

  /** The entries of several elements. */
  NaiveType row(long count) {
    return blocks(type.contiguous(count), new long[] {count}, new long[1], 0);
  }

  /** The offset of each packed byte. */
  long[] byteOffsets() {
    return entries.stream()
        .flatMapToLong(e -> LongStream.range(e.offset, e.offset + e.size))
        .toArray();
  }

  long trueLow() {
    return entries.stream().mapToLong(Entry::offset).min().orElse(0);
  }

  long trueHigh() {
    return entries.stream().mapToLong(e -> e.offset + e.size).max().orElse(0);
  }

  long low() {
    return lows.stream().min(Long::compare).orElseGet(this::trueLow);
  }

  long extent() {
    if (!highs.isEmpty()) {
      return highs.stream().max(Long::compare).orElseThrow() - low();
    }
    int alignment = entries.stream().mapToInt(Entry::width).max().orElse(1);
    return Math.ceilDiv(trueHigh() - trueLow(), alignment) * alignment;
  }
}
