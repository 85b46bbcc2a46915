import static mpi.MPI.DOUBLE;
import static mpi.MPI.SUM;

import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;

/** The breadth cases through MPJ Express's dialect, which has arrays and blocking collectives. */
public final class MpjCalls extends Calls<Request> {
  private final Intracomm world = MPI.COMM_WORLD;
  private final int peer;
  private final int n;
  private final double[] out;
  private final double[] in;

  private MpjCalls(Shape shape) {
    super(shape, Request[]::new);
    peer = shape.peer < shape.size ? shape.peer : MPI.PROC_NULL;
    n = shape.n;
    out = shape.out.array();
    in = shape.in.array();
  }

  public static void main(String[] args) throws Exception {
    Breadth.run(MPI.Init(args), MPI.COMM_WORLD.toCohort(), MpjCalls::new);
    MPI.Finalize();
  }

  @Override
  double max(double value) {
    return reduce(value, MPI.MAX);
  }

  @Override
  double sum(double value) {
    return reduce(value, SUM);
  }

  private double reduce(double value, Op op) {
    double[] values = {value, 0};
    world.Allreduce(values, 0, values, 1, 1, DOUBLE, op);
    return values[1];
  }

  @Override
  void send(int block, int tag) {
    world.Send(out, block * n, n, DOUBLE, peer, tag);
  }

  @Override
  void recv(int block, int tag) {
    world.Recv(in, block * n, n, DOUBLE, peer, tag);
  }

  @Override
  Request isend(int block, int tag) {
    return world.Isend(out, block * n, n, DOUBLE, peer, tag);
  }

  @Override
  Request irecv(int block, int tag, boolean anySource) {
    return world.Irecv(in, block * n, n, DOUBLE, anySource ? MPI.ANY_SOURCE : peer, tag);
  }

  @Override
  void waitAll(Request[] requests) {
    Request.Waitall(requests);
  }

  @Override
  void waitAny(Request[] requests) {
    Request.Waitany(requests);
  }

  @Override
  int waitSome(Request[] requests) {
    return Request.Waitsome(requests).length;
  }

  @Override
  Step[] typed(int[] lengths, int[] starts) {
    Datatype type = Datatype.Indexed(lengths, starts, DOUBLE);
    type.Commit();
    return new Step[] {
      () -> world.Send(out, 0, 1, type, peer, 0), () -> world.Recv(in, 0, 1, type, peer, 0)
    };
  }

  @Override
  Step call(String name, int root) {
    return switch (name) {
      case "ssend" -> () -> world.Ssend(out, 0, n, DOUBLE, peer, 0);
      case "anysource" -> () -> world.Recv(in, 0, n, DOUBLE, MPI.ANY_SOURCE, MPI.ANY_TAG);
      case "probe" -> () -> recv(0, world.Probe(peer, MPI.ANY_TAG).tag);
      case "iprobe" ->
          () -> {
            while (world.Iprobe(peer, 0) == null) {}
            recv(0, 0);
          };
      case "sendinit" -> startAndWait(world.Send_init(out, 0, n, DOUBLE, peer, 0));
      case "recvinit" -> startAndWait(world.Recv_init(in, 0, n, DOUBLE, peer, 0));
      case "sendrecv" ->
          () -> world.Sendrecv(out, 0, n, DOUBLE, peer, 0, in, 0, n, DOUBLE, peer, 0);
      case "split" -> () -> reduceAndFree(world.Split(shape.rank % 2, shape.rank), 0);
      case "comms" -> this::communicators;
      default -> collective(name + shape.form, root);
    };
  }

  private Step collective(String name, int root) {
    double[] data = shape.rank == root ? out : in;
    int[] counts = shape.counts;
    int[] swaps = shape.swaps;
    int[] starts = shape.starts;
    int mine = counts[shape.rank];
    return switch (name) {
      case "barrier" -> world::Barrier;
      case "bcast" -> () -> world.Bcast(data, 0, n, DOUBLE, root);
      case "gather" -> () -> world.Gather(out, 0, n, DOUBLE, in, 0, n, DOUBLE, root);
      case "gatherv" ->
          () -> world.Gatherv(out, 0, mine, DOUBLE, in, 0, counts, starts, DOUBLE, root);
      case "scatter" -> () -> world.Scatter(out, 0, n, DOUBLE, in, 0, n, DOUBLE, root);
      case "scatterv" ->
          () -> world.Scatterv(out, 0, counts, starts, DOUBLE, in, 0, mine, DOUBLE, root);
      case "allgather" -> () -> world.Allgather(out, 0, n, DOUBLE, in, 0, n, DOUBLE);
      case "allgatherv" ->
          () -> world.Allgatherv(out, 0, mine, DOUBLE, in, 0, counts, starts, DOUBLE);
      case "alltoall" -> () -> world.Alltoall(out, 0, n, DOUBLE, in, 0, n, DOUBLE);
      case "alltoallv" ->
          () -> world.Alltoallv(out, 0, swaps, starts, DOUBLE, in, 0, swaps, starts, DOUBLE);
      case "reduce" -> () -> world.Reduce(out, 0, in, 0, n, DOUBLE, SUM, root);
      case "allreduce" -> () -> world.Allreduce(out, 0, in, 0, n, DOUBLE, SUM);
      case "reducescatter" -> () -> world.Reduce_scatter(out, 0, in, 0, counts, DOUBLE, SUM);
      case "scan" -> () -> world.Scan(out, 0, in, 0, n, DOUBLE, SUM);
      default -> throw new UnsupportedOperationException(name);
    };
  }

  private static Step startAndWait(Prequest request) {
    return () -> {
      request.Start();
      request.Wait();
    };
  }

  private void communicators() {
    Intracomm[] comms = new Intracomm[shape.blocks];
    for (int i = 0; i < comms.length; i++) {
      comms[i] = (Intracomm) world.clone();
    }
    for (int i = 0; i < comms.length; i++) {
      reduceAndFree(comms[i], i);
    }
  }

  private void reduceAndFree(Intracomm comm, int block) {
    comm.Allreduce(out, block * n, in, block * n, n, DOUBLE, SUM);
    comm.Free();
  }
}
