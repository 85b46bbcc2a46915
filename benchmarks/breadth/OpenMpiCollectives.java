import static mpi.MPI.DOUBLE;
import static mpi.MPI.SUM;

import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** The collectives through Open MPI's dialect, which has no persistent ones. */
final class OpenMpiCollectives {
  private final Intracomm world = MPI.COMM_WORLD;
  private final Shape shape;
  private final Object out;
  private final Object in;
  private final int n;
  private final int mine;

  OpenMpiCollectives(Shape shape, Object out, Object in) {
    this.shape = shape;
    this.out = out;
    this.in = in;
    n = shape.n;
    mine = shape.counts[shape.rank];
  }

  Step step(String name, int root) throws MPIException {
    Object data = shape.rank == root ? out : in;
    int[] counts = shape.counts;
    int[] swaps = shape.swaps;
    int[] starts = shape.starts;
    int[] bytes = IntStream.of(starts).map(start -> start * Double.BYTES).toArray();
    Datatype[] types = new Datatype[shape.size];
    Arrays.fill(types, DOUBLE);
    return switch (name) {
      case "barrier" -> inForm(() -> world.barrier(), () -> world.iBarrier());
      case "bcast" ->
          inForm(
              () -> world.bcast(data, n, DOUBLE, root), () -> world.iBcast(data, n, DOUBLE, root));
      case "gather" ->
          inForm(
              () -> world.gather(out, n, DOUBLE, in, n, DOUBLE, root),
              () -> world.iGather(out, n, DOUBLE, in, n, DOUBLE, root));
      case "gatherv" ->
          inForm(
              () -> world.gatherv(out, mine, DOUBLE, in, counts, starts, DOUBLE, root),
              () -> world.iGatherv(out, mine, DOUBLE, in, counts, starts, DOUBLE, root));
      case "scatter" ->
          inForm(
              () -> world.scatter(out, n, DOUBLE, in, n, DOUBLE, root),
              () -> world.iScatter(out, n, DOUBLE, in, n, DOUBLE, root));
      case "scatterv" ->
          inForm(
              () -> world.scatterv(out, counts, starts, DOUBLE, in, mine, DOUBLE, root),
              () -> world.iScatterv(out, counts, starts, DOUBLE, in, mine, DOUBLE, root));
      case "allgather" ->
          inForm(
              () -> world.allGather(out, n, DOUBLE, in, n, DOUBLE),
              () -> world.iAllGather(out, n, DOUBLE, in, n, DOUBLE));
      case "allgatherv" ->
          inForm(
              () -> world.allGatherv(out, mine, DOUBLE, in, counts, starts, DOUBLE),
              () -> world.iAllGatherv(out, mine, DOUBLE, in, counts, starts, DOUBLE));
      case "alltoall" ->
          inForm(
              () -> world.allToAll(out, n, DOUBLE, in, n, DOUBLE),
              () -> world.iAllToAll(out, n, DOUBLE, in, n, DOUBLE));
      case "alltoallv" ->
          inForm(
              () -> world.allToAllv(out, swaps, starts, DOUBLE, in, swaps, starts, DOUBLE),
              () -> world.iAllToAllv(out, swaps, starts, DOUBLE, in, swaps, starts, DOUBLE));
      case "alltoallw" ->
          inForm(
              () -> world.allToAllw(out, swaps, bytes, types, in, swaps, bytes, types),
              () -> world.iAllToAllw(out, swaps, bytes, types, in, swaps, bytes, types));
      case "reduce" ->
          inForm(
              () -> world.reduce(out, in, n, DOUBLE, SUM, root),
              () -> world.iReduce(out, in, n, DOUBLE, SUM, root));
      case "allreduce" ->
          inForm(
              () -> world.allReduce(out, in, n, DOUBLE, SUM),
              () -> world.iAllReduce(out, in, n, DOUBLE, SUM));
      case "reducescatterblock" ->
          inForm(
              () -> world.reduceScatterBlock(out, in, n, DOUBLE, SUM),
              () -> world.iReduceScatterBlock(out, in, n, DOUBLE, SUM));
      case "reducescatter" ->
          inForm(
              () -> world.reduceScatter(out, in, counts, DOUBLE, SUM),
              () -> world.iReduceScatter(out, in, counts, DOUBLE, SUM));
      case "scan" ->
          inForm(
              () -> world.scan(out, in, n, DOUBLE, SUM),
              () -> world.iScan(out, in, n, DOUBLE, SUM));
      case "exscan" ->
          inForm(
              () -> world.exScan(out, in, n, DOUBLE, SUM),
              () -> world.iExScan(out, in, n, DOUBLE, SUM));
      default -> onRing(name);
    };
  }

  private Step onRing(String name) throws MPIException {
    Comm ring =
        world.createDistGraphAdjacent(shape.neighbors, shape.neighbors, MPI.INFO_NULL, false);
    int[] counts = shape.ofNeighbors(shape.counts);
    int[] swaps = shape.ofNeighbors(shape.swaps);
    int[] starts = shape.neighborStarts();
    return switch (name) {
      case "nallgather" ->
          inForm(
              () -> ring.neighborAllGather(out, n, DOUBLE, in, n, DOUBLE),
              () -> ring.iNeighborAllGather(out, n, DOUBLE, in, n, DOUBLE));
      case "nallgatherv" ->
          inForm(
              () -> ring.neighborAllGatherv(out, mine, DOUBLE, in, counts, starts, DOUBLE),
              () -> ring.iNeighborAllGatherv(out, mine, DOUBLE, in, counts, starts, DOUBLE));
      case "nalltoall" ->
          inForm(
              () -> ring.neighborAllToAll(out, n, DOUBLE, in, n, DOUBLE),
              () -> ring.iNeighborAllToAll(out, n, DOUBLE, in, n, DOUBLE));
      case "nalltoallv" ->
          inForm(
              () -> ring.neighborAllToAllv(out, swaps, starts, DOUBLE, in, swaps, starts, DOUBLE),
              () -> ring.iNeighborAllToAllv(out, swaps, starts, DOUBLE, in, swaps, starts, DOUBLE));
      default -> throw new UnsupportedOperationException(name);
    };
  }

  private Step inForm(Step blocking, Callable<Request> start) {
    return switch (shape.form) {
      case "i" -> () -> start.call().waitFor();
      case "init" -> throw new UnsupportedOperationException(shape.form);
      default -> blocking;
    };
  }
}
