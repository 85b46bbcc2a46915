import static cohort.Op.SUM;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.DistGraphComm;
import cohort.Parts;
import cohort.PersistentRequest;
import cohort.Request;
import java.nio.DoubleBuffer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The collectives through Cohort's own API, over the world or over a ring of neighbours. */
final class CohortCollectives {
  private final Comm world;
  private final Shape shape;
  private final Buf out;
  private final Buf outMine;
  private final Buf outAll;
  private final Buf in;
  private final Buf inMine;
  private final Buf inAll;
  private final Parts outParts;
  private final Parts outSwaps;
  private final Parts inParts;
  private final Parts inSwaps;

  CohortCollectives(Comm world, Shape shape) {
    this.world = world;
    this.shape = shape;
    boolean ring = shape.name.startsWith("nall");
    int[] counts = ring ? shape.ofNeighbors(shape.counts) : shape.counts;
    int[] swaps = ring ? shape.ofNeighbors(shape.swaps) : shape.swaps;
    int[] starts = ring ? shape.neighborStarts() : shape.starts;
    out = first(shape.out, shape.n);
    in = first(shape.in, shape.n);
    outMine = first(shape.out, shape.counts[shape.rank]);
    inMine = first(shape.in, shape.counts[shape.rank]);
    outAll = first(shape.out, shape.n * counts.length);
    inAll = first(shape.in, shape.n * counts.length);
    outParts = parts(shape.out, counts, starts);
    inParts = parts(shape.in, counts, starts);
    outSwaps = parts(shape.out, swaps, starts);
    inSwaps = parts(shape.in, swaps, starts);
  }

  private static Buf first(DoubleBuffer memory, int count) {
    return CohortCalls.buf(memory, 0, count, Datatype.DOUBLE);
  }

  private static Parts parts(DoubleBuffer memory, int[] counts, int[] starts) {
    return Parts.of(first(memory, memory.capacity()), counts, starts);
  }

  Step step(String name, int root) {
    Buf data = shape.rank == root ? out : in;
    Buf outUneven = first(shape.out, IntStream.of(shape.counts).sum());
    long[] counts = IntStream.of(shape.counts).asLongStream().toArray();
    return switch (name) {
      case "barrier" ->
          inForm(() -> world.barrier(), () -> world.ibarrier(), () -> world.barrierInit());
      case "bcast" ->
          inForm(
              () -> world.bcast(data, root),
              () -> world.ibcast(data, root),
              () -> world.bcastInit(data, root));
      case "gather" ->
          inForm(
              () -> world.gather(out, inAll, root),
              () -> world.igather(out, inAll, root),
              () -> world.gatherInit(out, inAll, root));
      case "gatherv" ->
          inForm(
              () -> world.gatherv(outMine, inParts, root),
              () -> world.igatherv(outMine, inParts, root),
              () -> world.gathervInit(outMine, inParts, root));
      case "scatter" ->
          inForm(
              () -> world.scatter(outAll, in, root),
              () -> world.iscatter(outAll, in, root),
              () -> world.scatterInit(outAll, in, root));
      case "scatterv" ->
          inForm(
              () -> world.scatterv(outParts, inMine, root),
              () -> world.iscatterv(outParts, inMine, root),
              () -> world.scattervInit(outParts, inMine, root));
      case "allgather" ->
          inForm(
              () -> world.allgather(out, inAll),
              () -> world.iallgather(out, inAll),
              () -> world.allgatherInit(out, inAll));
      case "allgatherv" ->
          inForm(
              () -> world.allgatherv(outMine, inParts),
              () -> world.iallgatherv(outMine, inParts),
              () -> world.allgathervInit(outMine, inParts));
      case "alltoall" ->
          inForm(
              () -> world.alltoall(outAll, inAll),
              () -> world.ialltoall(outAll, inAll),
              () -> world.alltoallInit(outAll, inAll));
      case "alltoallv" ->
          inForm(
              () -> world.alltoallv(outSwaps, inSwaps),
              () -> world.ialltoallv(outSwaps, inSwaps),
              () -> world.alltoallvInit(outSwaps, inSwaps));
      case "alltoallw" ->
          inForm(
              () -> world.alltoallw(outSwaps, inSwaps),
              () -> world.ialltoallw(outSwaps, inSwaps),
              () -> world.alltoallwInit(outSwaps, inSwaps));
      case "reduce" ->
          inForm(
              () -> world.reduce(out, in, SUM, root),
              () -> world.ireduce(out, in, SUM, root),
              () -> world.reduceInit(out, in, SUM, root));
      case "allreduce" ->
          inForm(
              () -> world.allreduce(out, in, SUM),
              () -> world.iallreduce(out, in, SUM),
              () -> world.allreduceInit(out, in, SUM));
      case "reducescatterblock" ->
          inForm(
              () -> world.reduceScatterBlock(outAll, in, SUM),
              () -> world.ireduceScatterBlock(outAll, in, SUM),
              () -> world.reduceScatterBlockInit(outAll, in, SUM));
      case "reducescatter" ->
          inForm(
              () -> world.reduceScatter(outUneven, inMine, counts, SUM),
              () -> world.ireduceScatter(outUneven, inMine, counts, SUM),
              () -> world.reduceScatterInit(outUneven, inMine, counts, SUM));
      case "scan" ->
          inForm(
              () -> world.scan(out, in, SUM),
              () -> world.iscan(out, in, SUM),
              () -> world.scanInit(out, in, SUM));
      case "exscan" ->
          inForm(
              () -> world.exscan(out, in, SUM),
              () -> world.iexscan(out, in, SUM),
              () -> world.exscanInit(out, in, SUM));
      default -> onRing(name, world.createDistGraphAdjacent(shape.neighbors, shape.neighbors));
    };
  }

  private Step onRing(String name, DistGraphComm ring) {
    return switch (name) {
      case "nallgather" ->
          inForm(
              () -> ring.neighborAllgather(out, inAll),
              () -> ring.ineighborAllgather(out, inAll),
              () -> ring.neighborAllgatherInit(out, inAll));
      case "nallgatherv" ->
          inForm(
              () -> ring.neighborAllgatherv(outMine, inParts),
              () -> ring.ineighborAllgatherv(outMine, inParts),
              () -> ring.neighborAllgathervInit(outMine, inParts));
      case "nalltoall" ->
          inForm(
              () -> ring.neighborAlltoall(outAll, inAll),
              () -> ring.ineighborAlltoall(outAll, inAll),
              () -> ring.neighborAlltoallInit(outAll, inAll));
      case "nalltoallv" ->
          inForm(
              () -> ring.neighborAlltoallv(outSwaps, inSwaps),
              () -> ring.ineighborAlltoallv(outSwaps, inSwaps),
              () -> ring.neighborAlltoallvInit(outSwaps, inSwaps));
      case "nalltoallw" ->
          inForm(
              () -> ring.neighborAlltoallw(outSwaps, inSwaps),
              () -> ring.ineighborAlltoallw(outSwaps, inSwaps),
              () -> ring.neighborAlltoallwInit(outSwaps, inSwaps));
      default -> throw new IllegalArgumentException("unknown case " + name);
    };
  }

  private Step inForm(Step blocking, Supplier<Request> start, Supplier<PersistentRequest> init) {
    return switch (shape.form) {
      case "i" -> () -> start.get().await();
      case "init" -> CohortCalls.startAndAwait(init.get());
      default -> blocking;
    };
  }
}
