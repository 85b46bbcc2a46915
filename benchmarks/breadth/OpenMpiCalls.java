import static mpi.MPI.DOUBLE;

import java.nio.DoubleBuffer;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;

/** The cases through Open MPI's dialect, on arrays and direct buffers. */
public final class OpenMpiCalls extends Calls<Request> {
  private final Intracomm world = MPI.COMM_WORLD;
  private final int peer;
  private final int n;
  private final Object[] out;
  private final Object[] in;

  private OpenMpiCalls(Shape shape) {
    super(shape, Request[]::new);
    peer = shape.peer < shape.size ? shape.peer : MPI.PROC_NULL;
    n = shape.n;
    out = blocks(shape.out, shape);
    in = blocks(shape.in, shape);
  }

  public static void main(String[] args) throws Exception {
    Breadth.run(MPI.Init(args), MPI.COMM_WORLD.toCohort(), OpenMpiCalls::new);
    MPI.Finalize();
  }

  private static Object[] blocks(DoubleBuffer memory, Shape shape) {
    return IntStream.range(0, shape.blocks)
        .mapToObj(
            i -> i == 0 && memory.hasArray() ? memory.array() : MPI.slice(memory, i * shape.n))
        .toArray();
  }

  @Override
  double max(double value) throws MPIException {
    return reduce(value, MPI.MAX);
  }

  @Override
  double sum(double value) throws MPIException {
    return reduce(value, MPI.SUM);
  }

  private double reduce(double value, Op op) throws MPIException {
    double[] values = {value};
    world.allReduce(values, 1, DOUBLE, op);
    return values[0];
  }

  @Override
  void send(int block, int tag) throws MPIException {
    world.send(out[block], n, DOUBLE, peer, tag);
  }

  @Override
  void recv(int block, int tag) throws MPIException {
    world.recv(in[block], n, DOUBLE, peer, tag);
  }

  @Override
  Request isend(int block, int tag) throws MPIException {
    return world.iSend(out[block], n, DOUBLE, peer, tag);
  }

  @Override
  Request irecv(int block, int tag, boolean anySource) throws MPIException {
    return world.iRecv(in[block], n, DOUBLE, anySource ? MPI.ANY_SOURCE : peer, tag);
  }

  @Override
  void waitAll(Request[] requests) throws MPIException {
    Request.waitAll(requests);
  }

  @Override
  void waitAny(Request[] requests) throws MPIException {
    Request.waitAny(requests);
  }

  @Override
  int waitSome(Request[] requests) throws MPIException {
    return Request.waitSome(requests).length;
  }

  @Override
  Step[] typed(int[] lengths, int[] starts) throws MPIException {
    Datatype type = Datatype.createIndexed(lengths, starts, DOUBLE);
    type.commit();
    return new Step[] {
      () -> world.send(out[0], 1, type, peer, 0), () -> world.recv(in[0], 1, type, peer, 0)
    };
  }

  @Override
  Step call(String name, int root) throws MPIException {
    return switch (name) {
      case "ssend" -> () -> world.sSend(out[0], n, DOUBLE, peer, 0);
      case "anysource" -> () -> world.recv(in[0], n, DOUBLE, MPI.ANY_SOURCE, MPI.ANY_TAG);
      case "probe" -> () -> recv(0, world.probe(peer, MPI.ANY_TAG).getTag());
      case "iprobe" ->
          () -> {
            while (world.iProbe(peer, 0) == null) {}
            recv(0, 0);
          };
      case "mprobe" ->
          () -> {
            Message message = new Message();
            message.mProbe(peer, 0, world);
            message.mRecv(in[0], n, DOUBLE);
          };
      case "sendinit" -> startAndWait(world.sendInit(out[0], n, DOUBLE, peer, 0));
      case "recvinit" -> startAndWait(world.recvInit(in[0], n, DOUBLE, peer, 0));
      case "sendrecv" ->
          () -> world.sendRecv(out[0], n, DOUBLE, peer, 0, in[0], n, DOUBLE, peer, 0);
      case "split" -> () -> reduceAndFree(world.split(shape.rank % 2, shape.rank), 0);
      case "comms" -> this::communicators;
      default -> new OpenMpiCollectives(shape, out[0], in[0]).step(name, root);
    };
  }

  private static Step startAndWait(Prequest request) {
    return () -> {
      request.start();
      request.waitFor();
    };
  }

  private void communicators() throws MPIException {
    Comm[] comms = new Comm[shape.blocks];
    for (int i = 0; i < comms.length; i++) {
      comms[i] = world.dup();
    }
    for (int i = 0; i < comms.length; i++) {
      reduceAndFree(comms[i], i);
    }
  }

  private void reduceAndFree(Comm comm, int block) throws MPIException {
    comm.allReduce(out[block], in[block], n, DOUBLE, MPI.SUM);
    comm.free();
  }
}
