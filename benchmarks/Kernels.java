import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import cohort.ArrayOrder;
import cohort.Buf;
import cohort.Datatype;
import cohort.Op;
import cohort.internal.data.Plan;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.os.Libc;
import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Times the copy, pack and reduce kernels on one thread, after a warm-up on every element type.
 *
 * <p>Run {@code bin/mpijava benchmarks/Kernels.java [REGEX]}; the pattern picks cases by name.
 */
public final class Kernels {
  private static final int CHUNK = 32 * 1024;
  private static final int ELEMENTS = 32 * 1024;
  private static final long ROUND_NANOS = 8_000_000;
  private static final int ROUNDS = 20;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final MemorySegment ring = allocate(CHUNK);
  private final Pattern wanted;

  private Kernels(Pattern wanted) {
    this.wanted = wanted;
  }

  public static void main(String[] args) {
    Kernels kernels = new Kernels(Pattern.compile(args.length > 0 ? args[0] : ""));
    kernels.useEveryType();
    System.out.printf("%-44s %12s %12s %10s%n", "case", "ns/call", "ns/element", "B/call");
    for (boolean heap : new boolean[] {true, false}) {
      kernels.copies(heap);
      kernels.packs(heap);
      kernels.reductions(heap);
    }
  }

  private static MemorySegment allocate(long bytes) {
    return Arena.ofAuto().allocate(bytes, 64);
  }

  private static Buf buffer(boolean heap, long count, Datatype type) {
    int words = (int) (count * type.extent() / 8 + 1);
    Object memory =
        !heap
            ? allocate(8L * words)
            : type == Datatype.FLOAT
                ? new float[2 * words]
                : type == Datatype.LONG
                    ? new long[words]
                    : type == Datatype.INT
                        ? new int[2 * words]
                        : type == Datatype.BYTE ? new byte[8 * words] : new double[words];
    return Buf.raw(memory, 0, count, type);
  }

  /** Real programs mix types, which spoils the profiles that the JDK's segment code shares. */
  private void useEveryType() {
    int n = 256;
    List<Buf> buffers =
        List.of(
            Buf.of(new byte[n]),
            Buf.of(new short[n]),
            Buf.of(new char[n]),
            Buf.of(new int[n]),
            Buf.of(new long[n]),
            Buf.of(new float[n]),
            Buf.of(new double[n]),
            buffer(false, n, Datatype.INT),
            buffer(false, n, Datatype.DOUBLE));
    for (Buf buffer : buffers) {
      Span dense = Span.of(buffer);
      Span sparse = Span.of(Buf.raw(buffer.memory(), 0, 1, buffer.type().vector(n / 2, 1, 2)));
      for (int i = 0; i < 3000; i++) {
        Reduction reduction = Reduction.of(i % 2 == 0 ? Op.SUM : Op.MAX, dense.plan());
        reduction.combinePacked(0, ring, 0, dense.bytes(), dense, dense, true);
        dense.pack(0, ring, 0, i % dense.bytes());
        sparse.unpack(0, ring, 0, sparse.bytes());
        buffer.segment().set(JAVA_BYTE, i % n, (byte) 0);
      }
    }
  }

  private void copies(boolean heap) {
    String where = heap ? "heap " : "native ";
    Span word = Span.of(buffer(heap, 8, Datatype.BYTE));
    time(where + "word of 8 bytes, both ways", 1, () -> word.unpackWord(word.packWord(), 8));
    for (int bytes : new int[] {8, 32, 48, 64, 256, 1024, CHUNK}) {
      Span span = Span.of(buffer(heap, bytes, Datatype.BYTE));
      time(where + "copy " + bytes, bytes, () -> span.pack(0, ring, 0, bytes));
    }
    Span chunk = Span.of(buffer(heap, CHUNK, Datatype.BYTE));
    if (Libc.isAvailable()) {
      time(where + "bulk copy " + CHUNK, CHUNK, () -> chunk.packBulk(0, ring, 0, CHUNK));
    }
    double[] array = new double[4];
    MemorySegment segment = allocate(32);
    Span target = new Span();
    time(
        where + "describe",
        1,
        heap
            ? () -> target.set(Buf.of(array, 1, 2))
            : () -> target.set(Buf.raw(segment, 8, 2, Datatype.DOUBLE)));
  }

  private void packs(boolean heap) {
    MemoryLayout layout =
        MemoryLayout.structLayout(
            JAVA_INT, MemoryLayout.paddingLayout(4), JAVA_DOUBLE, JAVA_DOUBLE);
    Datatype particle = Datatype.of(layout);
    pack("every second double", heap, 1, Datatype.DOUBLE.vector(ELEMENTS, 1, 2));
    pack("3 of 5 doubles", heap, 1, Datatype.DOUBLE.vector(ELEMENTS / 4, 3, 5));
    pack("column of 100", heap, 1, Datatype.DOUBLE.vector(1024, 1, 100));
    for (int longest : new int[] {1, 3, 12, 24, 64}) {
      pack("indexed, 1-" + longest + " doubles", heap, 1, indexed(Datatype.DOUBLE, longest));
    }
    pack("indexed, 1-8 bytes", heap, 1, indexed(Datatype.BYTE, 8));
    pack("indexed, 1-40 bytes", heap, 1, indexed(Datatype.BYTE, 40));
    pack("indexed, 1-3 structs", heap, 1, indexed(particle, 3));
    pack("structs of 20 bytes", heap, ELEMENTS / 4, particle);
    pack("subarray 32x32x32", heap, 1, box(32, 32, 32));
    pack("subarray 32x32x6", heap, 1, box(32, 32, 6));
    pack("subarray 1024x2x2", heap, 1, box(1024, 2, 2));
  }

  /** Blocks of random lengths, with random gaps. */
  private static Datatype indexed(Datatype type, int longest) {
    Random random = new Random(1);
    long[] lengths = random.longs(ELEMENTS / 8, 1, longest + 1).toArray();
    long[] places = new long[lengths.length];
    for (int i = 1; i < places.length; i++) {
      places[i] = places[i - 1] + lengths[i - 1] + random.nextInt(1, 4);
    }
    return type.indexed(lengths, places);
  }

  /** The inside of an array of doubles, without a border of one. */
  private static Datatype box(long x, long y, long z) {
    return Datatype.DOUBLE.subarray(
        new long[] {x + 2, y + 2, z + 2}, new long[] {x, y, z}, new long[] {1, 1, 1}, ArrayOrder.C);
  }

  private void pack(String name, boolean heap, long count, Datatype type) {
    Span span = Span.of(buffer(heap, count, type));
    long blocks = count * span.plan().runs();
    String where = heap ? "heap " : "native ";
    time(
        where + "pack " + name,
        blocks,
        inChunks(span, (at, length) -> span.pack(at, ring, 0, length)));
    time(
        where + "unpack " + name,
        blocks,
        inChunks(span, (at, length) -> span.unpack(at, ring, 0, length)));
  }

  private void reductions(boolean heap) {
    reduce(heap, Op.SUM, Datatype.DOUBLE, 64 << 10);
    reduce(heap, Op.SUM, Datatype.DOUBLE, 1 << 20);
    reduce(heap, Op.MAX, Datatype.DOUBLE, 64 << 10);
    reduce(heap, Op.SUM, Datatype.FLOAT, 64 << 10);
    reduce(heap, Op.SUM, Datatype.LONG, 64 << 10);
    reduce(heap, Op.SUM, Datatype.INT, 64 << 10);
    reduce(heap, Op.BXOR, Datatype.BYTE, 64 << 10);
    Span one = Span.of(buffer(heap, 1, Datatype.DOUBLE));
    time(
        (heap ? "heap" : "native") + " SUM of a word",
        1,
        () -> Reduction.of(Op.SUM, one.plan()).combineWord(0, 8, one, one, true));
  }

  private void reduce(boolean heap, Op op, Datatype type, long bytes) {
    long count = bytes / type.size();
    Span a = Span.of(buffer(heap, count, type));
    Span b = Span.of(buffer(heap, count, type));
    Span c = Span.of(buffer(heap, count, type));
    Reduction reduction = Reduction.of(op, Plan.of(type));
    String name = (heap ? "heap " : "native ") + op + " " + type + " " + (bytes >> 10) + " KiB ";
    time(name + "b = a op b", count, () -> reduction.combine(a, b, b));
    time(name + "c = a op b", count, () -> reduction.combine(a, b, c));
    time(
        name + "b = ring op b",
        count,
        inChunks(b, (at, length) -> reduction.combinePacked(at, ring, 0, length, b, b, true)));
    time(
        name + "c = ring op b",
        count,
        inChunks(b, (at, length) -> reduction.combinePacked(at, ring, 0, length, b, c, true)));
  }

  private interface Chunk {
    void run(long position, long length);
  }

  private static Runnable inChunks(Span span, Chunk chunk) {
    return () -> {
      for (long at = 0; at < span.bytes(); at += CHUNK) {
        chunk.run(at, Math.min(CHUNK, span.bytes() - at));
      }
    };
  }

  /** Prints the best of several rounds, and the garbage of the last. */
  private void time(String name, long elements, Runnable call) {
    if (!wanted.matcher(name).find()) {
      return;
    }
    double best = Double.MAX_VALUE;
    long garbage = 0;
    long calls = 1;
    for (int round = 0; round < ROUNDS; round++) {
      long allocated = threads.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      for (long i = 0; i < calls; i++) {
        call.run();
      }
      double each = (System.nanoTime() - start) / (double) calls;
      garbage = (threads.getCurrentThreadAllocatedBytes() - allocated) / calls;
      best = Math.min(best, each);
      calls = (long) Math.max(1, ROUND_NANOS / each);
    }
    System.out.printf("%-44s %12.1f %12.3f %10d%n", name, best, best / elements, garbage);
  }
}
