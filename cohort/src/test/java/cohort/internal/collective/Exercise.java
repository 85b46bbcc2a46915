package cohort.internal.collective;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.Datatype;
import cohort.Op;
import cohort.Parts;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.internal.engine.Context;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Runs collectives on one rank and compares each result with a serial one. From call to call it
 * varies the form, the same on all ranks, and the memory and datatype, differently on each.
 */
final class Exercise {
  /**
   * Composes maps {@code x -> a x + b} of ints, held as a and b in the halves of a long. It is
   * associative, and not commutative.
   */
  static final Op COMPOSE = Op.ofLong(false, Exercise::compose);

  private static final long UNTOUCHED = -7;

  private final Collectives comm;
  private final int rank;
  private final int size;

  /** The group that data comes from and goes to. */
  private final int peers;

  private final int count;
  private int calls;
  private int buffers;

  Exercise(Comm comm, int count) {
    this(comm, comm.rank(), comm.size(), comm.size(), count);
  }

  Exercise(Collectives comm, int rank, int size, int peers, int count) {
    this.comm = comm;
    this.rank = rank;
    this.size = size;
    this.peers = peers;
    this.count = count;
  }

  private static long compose(long f, long g) {
    int a = (int) (f >> 32) * (int) (g >> 32);
    int b = (int) f * (int) (g >> 32) + (int) g;
    return (long) a << 32 | Integer.toUnsignedLong(b);
  }

  /** The odd upper half keeps a composition from losing its earlier operands. */
  private static long value(int owner, int index) {
    return Context.mix(owner, index) | 1L << 32;
  }

  private static long[] values(int owner, int first, int length) {
    return IntStream.range(first, first + length).mapToLong(i -> value(owner, i)).toArray();
  }

  private static long[] reduced(Op op, int ranks, int first, int length) {
    return IntStream.range(first, first + length)
        .mapToLong(
            i ->
                IntStream.range(0, ranks)
                    .mapToLong(owner -> value(owner, i))
                    .reduce(op.isCommutative() ? Long::sum : Exercise::compose)
                    .orElse(UNTOUCHED))
        .toArray();
  }

  private static long[] blank(int length) {
    return LongStream.generate(() -> UNTOUCHED).limit(length).toArray();
  }

  private long[] fromEach(int first, IntUnaryOperator length) {
    return IntStream.range(0, peers)
        .mapToObj(owner -> values(owner, first, length.applyAsInt(owner)))
        .flatMapToLong(Arrays::stream)
        .toArray();
  }

  /** Some ranks have nothing. */
  private int uneven(int owner) {
    return count * ((owner + 1) % 3);
  }

  /**
   * The values in an array, in a segment, with gaps, or as elements of {@code block} values each.
   */
  private Buf hold(long[] values, int block) {
    int n = values.length;
    Buf buf =
        switch ((rank + buffers++ / 3) % 4) {
          case 0 -> Buf.of(new long[n + 1], 1, n);
          case 1 -> Buf.of(Arena.ofAuto().allocate(8L * n, 8), Datatype.LONG);
          case 2 -> Buf.of(new long[2 * n], 0, n, Datatype.LONG.resized(0, 16));
          default ->
              block == 0
                  ? Buf.of(new long[n])
                  : Buf.of(new long[n], 0, n / block, Datatype.LONG.contiguous(block));
        };
    Buf.of(values).copyTo(buf);
    return buf;
  }

  private Buf hold(long[] values) {
    return hold(values, count);
  }

  /** Parts that lie in reverse order. */
  private Parts parts(IntUnaryOperator length) {
    long[] counts = IntStream.range(0, peers).mapToLong(length::applyAsInt).toArray();
    long total = Arrays.stream(counts).sum();
    long[] displacements =
        IntStream.range(0, peers)
            .mapToLong(i -> total - Arrays.stream(counts, 0, i + 1).sum())
            .toArray();
    return Parts.of(hold(blank((int) total), 0), counts, displacements);
  }

  private void expect(Buf buf, long[] expected) {
    long[] found = new long[(int) (buf.bytes() / 8)];
    buf.copyTo(Buf.of(found));
    if (!Arrays.equals(found, expected)) {
      assertThat(found)
          .as("call %d on rank %d of %d, count %d", calls, rank, size, count)
          .isEqualTo(expected);
    }
  }

  private void call(
      Runnable blocking, Supplier<Request> nonblocking, Supplier<PersistentRequest> persistent) {
    switch (calls++ % 3) {
      case 0 -> blocking.run();
      case 1 -> nonblocking.get().await();
      default -> {
        PersistentRequest request = persistent.get();
        request.start();
        request.await();
        request.free();
      }
    }
  }

  /** Everything that the row of the table picks an algorithm for. */
  void run(Selection family) {
    int[] roots = IntStream.of(0, size / 2, size - 1).distinct().toArray();
    for (boolean inPlace : new boolean[] {false, true}) {
      switch (family) {
        case BARRIER -> barrier();
        case BCAST -> Arrays.stream(roots).forEach(root -> bcast(root, root == rank));
        case GATHER ->
            Arrays.stream(roots)
                .forEach(root -> gather(root, root == rank, inPlace && root == rank));
        case SCATTER ->
            Arrays.stream(roots)
                .forEach(root -> scatter(root, root == rank, inPlace && root == rank));
        case ALLGATHER -> allgather(inPlace);
        case ALLTOALL -> alltoall(inPlace);
        default -> List.of(Op.SUM, COMPOSE).forEach(op -> reductions(family, op, roots, inPlace));
      }
    }
  }

  private void reductions(Selection family, Op op, int[] roots, boolean inPlace) {
    switch (family) {
      case REDUCE ->
          Arrays.stream(roots)
              .forEach(root -> reduce(op, root, root == rank, inPlace && root == rank));
      case ALLREDUCE -> allreduce(op, inPlace);
      case REDUCE_SCATTER -> {
        reduceScatterBlock(op, count, inPlace);
        reduceScatter(op, IntStream.range(0, size).mapToLong(this::uneven).toArray(), inPlace);
      }
      default -> scan(op, inPlace);
    }
  }

  void barrier() {
    call(comm::barrier, comm::ibarrier, comm::barrierInit);
  }

  void bcast(int root, boolean isRoot) {
    Buf buf = hold(isRoot ? values(rank, 0, count) : blank(count));
    call(
        () -> comm.bcast(buf, root), () -> comm.ibcast(buf, root), () -> comm.bcastInit(buf, root));
    expect(buf, root >= 0 || isRoot ? values(isRoot ? rank : root, 0, count) : blank(count));
  }

  void gather(int root, boolean isRoot, boolean inPlace) {
    Buf recv = isRoot ? hold(blank(peers * count)) : null;
    Buf send =
        inPlace
            ? placed(recv.slice(rank * recv.count() / size, recv.count() / size), count)
            : hold(values(rank, 0, count));
    call(
        () -> comm.gather(send, recv, root),
        () -> comm.igather(send, recv, root),
        () -> comm.gatherInit(send, recv, root));
    Parts parts = isRoot ? parts(this::uneven) : null;
    Buf part =
        inPlace ? placed(parts.get(rank), uneven(rank)) : hold(values(rank, 0, uneven(rank)));
    call(
        () -> comm.gatherv(part, parts, root),
        () -> comm.igatherv(part, parts, root),
        () -> comm.gathervInit(part, parts, root));
    Parts sized = comm.gatherv(hold(values(rank, 0, uneven(rank))), root);
    if (isRoot) {
      expect(recv, fromEach(0, _ -> count));
      expectUneven(parts, sized);
    } else {
      assertThat(sized.size()).isZero();
    }
  }

  private Buf placed(Buf block, int length) {
    Buf.of(values(rank, 0, length)).copyTo(block);
    return Comm.IN_PLACE;
  }

  private void expectUneven(Parts parts, Parts sized) {
    for (int owner = 0; owner < peers; owner++) {
      expect(parts.get(owner), values(owner, 0, uneven(owner)));
      expect(sized.get(owner), values(owner, 0, uneven(owner)));
    }
    expect(sized.whole(), fromEach(0, this::uneven));
  }

  void scatter(int root, boolean isRoot, boolean inPlace) {
    Buf send = isRoot ? hold(fromEach(0, _ -> count)) : Buf.EMPTY;
    Buf recv = inPlace ? Comm.IN_PLACE : hold(blank(count));
    call(
        () -> comm.scatter(send, recv, root),
        () -> comm.iscatter(send, recv, root),
        () -> comm.scatterInit(send, recv, root));
    Parts parts = isRoot ? parts(this::uneven) : null;
    for (int owner = 0; isRoot && owner < peers; owner++) {
      Buf.of(values(owner, 0, uneven(owner))).copyTo(parts.get(owner));
    }
    Buf part = inPlace ? Comm.IN_PLACE : hold(blank(uneven(rank)));
    call(
        () -> comm.scatterv(parts, part, root),
        () -> comm.iscatterv(parts, part, root),
        () -> comm.scattervInit(parts, part, root));
    Parts sized = comm.scatterv(parts, Datatype.LONG, root);
    if (root >= 0 && !inPlace) {
      expect(recv, values(rank, 0, count));
      expect(part, values(rank, 0, uneven(rank)));
      assertThat(sized.array(long[].class)).isEqualTo(values(rank, 0, uneven(rank)));
    }
  }

  void allgather(boolean inPlace) {
    Buf recv = hold(blank(peers * count));
    Buf send =
        inPlace
            ? placed(recv.slice(rank * recv.count() / size, recv.count() / size), count)
            : hold(values(rank, 0, count));
    call(
        () -> comm.allgather(send, recv),
        () -> comm.iallgather(send, recv),
        () -> comm.allgatherInit(send, recv));
    expect(recv, fromEach(0, _ -> count));
    Parts parts = parts(this::uneven);
    Buf part =
        inPlace ? placed(parts.get(rank), uneven(rank)) : hold(values(rank, 0, uneven(rank)));
    call(
        () -> comm.allgatherv(part, parts),
        () -> comm.iallgatherv(part, parts),
        () -> comm.allgathervInit(part, parts));
    expectUneven(parts, comm.allgatherv(hold(values(rank, 0, uneven(rank)))));
  }

  void alltoall(boolean inPlace) {
    Buf recv = hold(inPlace ? values(rank, 0, peers * count) : blank(peers * count));
    Buf send = inPlace ? Comm.IN_PLACE : hold(values(rank, 0, peers * count));
    call(
        () -> comm.alltoall(send, recv),
        () -> comm.ialltoall(send, recv),
        () -> comm.alltoallInit(send, recv));
    expect(recv, fromEach(rank * count, _ -> count));

    Parts sent =
        Parts.of(
            IntStream.range(0, peers)
                .mapToObj(peer -> hold(values(rank, peer, uneven(rank + peer))))
                .toArray(Buf[]::new));
    Parts sized = comm.alltoallv(sent);
    Parts got = inPlace ? sent : parts(peer -> uneven(rank + peer));
    call(
        () -> comm.alltoallv(sent, got),
        () -> comm.ialltoallw(sent, got),
        () -> comm.alltoallvInit(sent, got));
    for (int peer = 0; peer < peers; peer++) {
      expect(got.get(peer), values(peer, rank, uneven(rank + peer)));
      expect(sized.get(peer), values(peer, rank, uneven(rank + peer)));
    }
  }

  void reduce(Op op, int root, boolean isRoot, boolean inPlace) {
    Buf recv = isRoot ? hold(inPlace ? values(rank, 0, count) : blank(count)) : null;
    Buf send = inPlace ? Comm.IN_PLACE : hold(values(rank, 0, count));
    call(
        () -> comm.reduce(send, recv, op, root),
        () -> comm.ireduce(send, recv, op, root),
        () -> comm.reduceInit(send, recv, op, root));
    if (isRoot) {
      expect(recv, reduced(op, peers, 0, count));
    }
  }

  void allreduce(Op op, boolean inPlace) {
    Buf send = hold(values(rank, 0, count));
    Buf recv = inPlace ? send : hold(blank(count));
    call(
        () -> comm.allreduce(send, recv, op),
        () -> comm.iallreduce(send, recv, op),
        () -> comm.allreduceInit(send, recv, op));
    expect(recv, reduced(op, peers, 0, count));
    if (!inPlace) {
      expect(send, values(rank, 0, count));
    }
  }

  void reduceScatterBlock(Op op, int block, boolean inPlace) {
    Buf input = hold(values(rank, 0, size * block), 0);
    Buf send = inPlace ? Comm.IN_PLACE : input;
    Buf recv = inPlace ? input : hold(blank(block), 0);
    call(
        () -> comm.reduceScatterBlock(send, recv, op),
        () -> comm.ireduceScatterBlock(send, recv, op),
        () -> comm.reduceScatterBlockInit(send, recv, op));
    expect(recv.slice(0, block), reduced(op, peers, rank * block, block));
  }

  void reduceScatter(Op op, long[] counts, boolean inPlace) {
    Buf send = hold(values(rank, 0, (int) Arrays.stream(counts).sum()), 0);
    Buf recv = inPlace ? send : hold(blank((int) counts[rank]), 0);
    call(
        () -> comm.reduceScatter(send, recv, counts, op),
        () -> comm.ireduceScatter(send, recv, counts, op),
        () -> comm.reduceScatterInit(send, recv, counts, op));
    expect(
        recv.slice(0, counts[rank]),
        reduced(op, peers, (int) Arrays.stream(counts, 0, rank).sum(), (int) counts[rank]));
  }

  private void scan(Op op, boolean inPlace) {
    Buf send = hold(values(rank, 0, count));
    Buf recv = inPlace ? send : hold(blank(count));
    call(
        () -> comm.scan(send, recv, op),
        () -> comm.iscan(send, recv, op),
        () -> comm.scanInit(send, recv, op));
    expect(recv, reduced(op, rank + 1, 0, count));
    Buf own = hold(values(rank, 0, count));
    Buf before = inPlace ? own : hold(blank(count));
    call(
        () -> comm.exscan(own, before, op),
        () -> comm.iexscan(own, before, op),
        () -> comm.exscanInit(own, before, op));
    expect(before, rank == 0 && inPlace ? values(0, 0, count) : reduced(op, rank, 0, count));
  }
}
