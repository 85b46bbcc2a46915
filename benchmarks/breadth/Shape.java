import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Set;
import java.util.stream.IntStream;

/** One case, written NAME[.i|.init]:SIZE[:heap], with its buffers and counts on this rank. */
final class Shape {
  static final int WINDOW = 32;
  private static final int LINE_DOUBLES = 8;

  /** The cases whose size counts requests or communicators. Other sizes are bytes a peer. */
  private static final Set<String> COUNTED =
      Set.of("waitall", "waitany", "waitsome", "unexpected", "wildcards", "comms");

  final String name;

  /** Empty for a blocking call, "i" for a nonblocking one and "init" for a persistent one. */
  final String form;

  final int rank;
  final int size;
  final int peer;

  /** The doubles in one block. */
  final int n;

  final int blocks;
  final DoubleBuffer out;
  final DoubleBuffer in;

  /** What each rank gives to a v variant, what this rank swaps with it, and where both lie. */
  final int[] counts;

  final int[] swaps;
  final int[] starts;

  /** The ranks on either side, in a ring. */
  final int[] neighbors;

  Shape(String spec, int rank, int size) {
    String[] fields = spec.split(":", -1);
    String[] words = fields[0].split("\\.", -1);
    int amount = Integer.parseInt(fields[1]);
    this.rank = rank;
    this.size = size;
    name = words[0];
    form = words.length > 1 ? words[1] : "";
    peer = rank ^ 1;
    n = COUNTED.contains(name) ? 1 : amount / Double.BYTES;
    blocks = COUNTED.contains(name) ? amount : name.equals("stream") ? WINDOW : Math.max(size, 2);
    out = allocate(blocks * (n + 1), fields.length > 2);
    in = allocate(blocks * (n + 1), fields.length > 2);
    counts = IntStream.range(0, size).map(i -> n + i % 2).toArray();
    swaps = IntStream.range(0, size).map(i -> n + (rank + i) % 2).toArray();
    starts = IntStream.range(0, size).map(i -> i * (n + 1)).toArray();
    neighbors = IntStream.of((rank + size - 1) % size, (rank + 1) % size).distinct().toArray();
    refill(0);
  }

  private static DoubleBuffer allocate(int doubles, boolean onHeap) {
    return onHeap
        ? DoubleBuffer.allocate(doubles)
        : ByteBuffer.allocateDirect(doubles * Double.BYTES)
            .order(ByteOrder.nativeOrder())
            .asDoubleBuffer();
  }

  /** Gives the rank new data to send, and forgets what it has received. */
  void refill(int seed) {
    for (int i = 0; i < out.capacity(); i++) {
      out.put(i, 1 + seed + 3 * rank + i % 101);
      in.put(i, 0);
    }
  }

  /** Writes to each cache line of the data to send, and leaves its values as they are. */
  void rewrite() {
    for (int i = 0; i < out.capacity(); i += LINE_DOUBLES) {
      out.put(i, Math.abs(out.get(i)));
    }
  }

  /** A sum of what was received, weighted by place. It is exact, so all libraries must agree. */
  double checksum() {
    boolean undefined = name.equals("exscan") && rank == 0;
    double sum = 0;
    for (int i = 0; i < in.capacity() && !undefined; i++) {
      sum += in.get(i) * (1 + rank + i % 103);
    }
    return sum;
  }

  int[] ofNeighbors(int[] byRank) {
    return IntStream.of(neighbors).map(neighbor -> byRank[neighbor]).toArray();
  }

  int[] neighborStarts() {
    return IntStream.of(starts).limit(neighbors.length).toArray();
  }
}
