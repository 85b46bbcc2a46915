import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import mpi.*;

/**
 * The yardstick for Java MPI libraries, in Open MPI's Java dialect. yardstick.c times the same
 * cases. Usage: Yardstick CASE[:BYTES][:heap]... Prints "case microseconds-per-operation" on rank
 * 0. Buffers are direct unless the case ends in ":heap", which uses Java arrays. Each case checks
 * its result.
 */
public final class Yardstick {
  interface Call {
    void run() throws MPIException;
  }

  interface Cases {
    double secondsPerCall(String name, int bytes, boolean heap) throws MPIException;
  }

  /** Bytes or doubles, on heap or off, that hold small whole numbers. */
  record Data(Object buffer, int length, boolean doubles) {
    static Data of(int bytes, boolean heap, boolean doubles) {
      Object buffer =
          !heap ? MPI.newByteBuffer(bytes) : doubles ? new double[bytes / 8] : new byte[bytes];
      return new Data(buffer, doubles ? bytes / 8 : bytes, doubles).fill(i -> pattern(rank, i));
    }

    Data fill(IntUnaryOperator value) {
      for (int i = 0; i < length; i++) {
        int v = value.applyAsInt(i);
        if (buffer instanceof double[] array) array[i] = v;
        else if (buffer instanceof byte[] array) array[i] = (byte) v;
        else if (doubles) ((ByteBuffer) buffer).putDouble(8 * i, v);
        else ((ByteBuffer) buffer).put(i, (byte) v);
      }
      return this;
    }

    void expect(int count, IntUnaryOperator value) {
      for (int i = 0; i < count; i++) {
        double found =
            buffer instanceof double[] array
                ? array[i]
                : buffer instanceof byte[] array
                    ? array[i]
                    : doubles
                        ? ((ByteBuffer) buffer).getDouble(8 * i)
                        : ((ByteBuffer) buffer).get(i);
        if (found != value.applyAsInt(i))
          throw new AssertionError("rank " + rank + ": wrong element " + i);
      }
    }
  }

  static final int WINDOW = 64, ROUNDS = 7, DEPTH = 2048;
  static Intracomm world;
  static int rank, size, root;

  public static void main(String[] args) throws MPIException {
    report(args, Yardstick::run);
  }

  static void report(String[] args, Cases cases) throws MPIException {
    args = MPI.Init(args);
    world = MPI.COMM_WORLD;
    rank = world.getRank();
    size = world.getSize();
    useManyTypes();
    for (String spec : args) {
      String[] parts = spec.split(":", -1);
      int bytes = parts.length > 1 ? Integer.parseInt(parts[1]) : 8;
      double seconds = cases.secondsPerCall(parts[0], bytes, spec.endsWith(":heap"));
      if (rank == 0) System.out.printf(Locale.ROOT, "%s %.4f%n", spec, seconds * 1e6);
    }
    MPI.Finalize();
  }

  /** Real programs use several element types, so the JIT must not get to see only one. */
  static void useManyTypes() throws MPIException {
    int n = 1024;
    Object[] buffers = {
      new byte[n], new int[n], new long[n], new float[n], new double[n], MPI.newByteBuffer(8 * n)
    };
    Datatype[] types = {MPI.BYTE, MPI.INT, MPI.LONG, MPI.FLOAT, MPI.DOUBLE, MPI.DOUBLE};
    for (int i = 0; i < 3000; i++) {
      int kind = i % types.length, count = i / types.length % 2 == 0 ? 1 : n;
      exchange(buffers[kind], buffers[kind], count, types[kind]);
      if (kind > 0)
        world.allReduce(buffers[kind], count, types[kind], i % 5 == 0 ? MPI.MAX : MPI.SUM);
    }
  }

  static int pattern(int owner, int index) {
    return 1 + (owner * 17 + index) % 113;
  }

  @SuppressWarnings("StatementSwitchToExpressionSwitch") // Its cases declare variables.
  static double run(String name, int bytes, boolean heap) throws MPIException {
    int room = bytes * (name.equals("alltoall") ? size : name.equals("stream") ? WINDOW : 2);
    boolean doubles = name.equals("allreduce") || name.equals("strided");
    Data sent = Data.of(room, heap, doubles), got = Data.of(room, heap, doubles);
    Object out = sent.buffer(), in = got.buffer();
    switch (name) {
      case "pingpong":
        return timeAndCheck(
                () -> exchange(out, in, bytes, MPI.BYTE),
                got,
                rank < 2 ? bytes : 0,
                i -> pattern(0, i))
            / 2;
      case "strided":
        Datatype shape = Datatype.createVector(bytes / 8, 1, 2, MPI.DOUBLE);
        shape.commit();
        return timeAndCheck(
                () -> exchange(out, in, 1, shape),
                got,
                rank < 2 ? bytes / 4 : 0,
                i -> i % 2 == 0 ? pattern(0, i) : 0)
            / 2;
      case "stream":
        return timeAndCheck(
                stream((ByteBuffer) out, (ByteBuffer) in, bytes),
                got,
                rank == 1 ? room : 0,
                i -> pattern(0, i % bytes))
            / WINDOW;
      case "deepqueue":
        return timeAndCheck(
                () -> deepQueue(out, in, bytes), got, rank == 1 ? bytes : 0, i -> pattern(0, i))
            / DEPTH;
      case "allreduce":
        return timeAndCheck(
            () -> world.allReduce(out, in, bytes / 8, MPI.DOUBLE, MPI.SUM),
            got,
            bytes / 8,
            i -> java.util.stream.IntStream.range(0, size).map(r -> pattern(r, i)).sum());
      case "alltoall":
        return timeAndCheck(
            () -> world.allToAll(out, bytes, MPI.BYTE, in, bytes, MPI.BYTE),
            got,
            room,
            i -> pattern(i / bytes, rank * bytes + i % bytes));
      case "bcast":
        Call bcast = () -> world.bcast(in, bytes, MPI.BYTE, root++ % size);
        double seconds = time(bcast);
        got.fill(i -> pattern(rank, i));
        bcast.run();
        got.expect(bytes, i -> pattern((root - 1) % size, i));
        return seconds;
      case "barrier":
        return time(world::barrier);
      case "commdup":
        return time(
            () -> {
              Comm copy = world.dup();
              copy.barrier();
              copy.free();
            });
      default:
        throw new IllegalArgumentException("unknown case " + name);
    }
  }

  static void exchange(Object out, Object in, int count, Datatype type) throws MPIException {
    if (rank == 0) {
      world.send(out, count, type, 1, 0);
      world.recv(in, count, type, 1, 0);
    } else if (rank == 1) {
      world.recv(in, count, type, 0, 0);
      world.send(in, count, type, 0, 0);
    }
  }

  static Call stream(ByteBuffer out, ByteBuffer in, int bytes) {
    ByteBuffer[] slots = new ByteBuffer[WINDOW];
    Arrays.setAll(slots, i -> MPI.slice(in, i * bytes));
    Request[] requests = new Request[WINDOW];
    return () -> {
      if (rank > 1) return;
      for (int i = 0; i < WINDOW; i++) {
        requests[i] =
            rank == 0
                ? world.iSend(out, bytes, MPI.BYTE, 1, 0)
                : world.iRecv(slots[i], bytes, MPI.BYTE, 0, 0);
      }
      Request.waitAll(requests);
      if (rank == 0) world.recv(in, 0, MPI.BYTE, 1, 1);
      else world.send(out, 0, MPI.BYTE, 0, 1);
    };
  }

  static void deepQueue(Object out, Object in, int bytes) throws MPIException {
    if (rank == 0) for (int t = 0; t < DEPTH; t++) world.send(out, bytes, MPI.BYTE, 1, t);
    if (rank == 1) for (int t = DEPTH - 1; t >= 0; t--) world.recv(in, bytes, MPI.BYTE, 0, t);
    world.barrier();
  }

  static double timeAndCheck(Call call, Data got, int count, IntUnaryOperator expected)
      throws MPIException {
    double seconds = time(call);
    got.fill(i -> 0);
    call.run();
    got.expect(count, expected);
    return seconds;
  }

  /**
   * Median seconds per call on the slowest rank, after a warm-up that also picks the loop length.
   */
  static double time(Call call) throws MPIException {
    long n = 1;
    for (double warm = 0; warm < 1.2; ) {
      double t = timed(call, n);
      warm += t;
      if (t < 0.04) n *= 2;
    }
    double[] rounds = new double[ROUNDS];
    for (int r = 0; r < ROUNDS; r++) rounds[r] = timed(call, n) / n;
    Arrays.sort(rounds);
    return rounds[ROUNDS / 2];
  }

  static double timed(Call call, long n) throws MPIException {
    world.barrier();
    long start = System.nanoTime();
    for (long i = 0; i < n; i++) call.run();
    double[] mine = {(System.nanoTime() - start) / 1e9}, slowest = new double[1];
    world.allReduce(mine, slowest, 1, MPI.DOUBLE, MPI.MAX);
    return slowest[0];
  }
}
