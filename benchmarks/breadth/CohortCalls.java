import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.Mpi;
import cohort.Op;
import cohort.PersistentRequest;
import cohort.Request;
import java.lang.foreign.MemorySegment;
import java.nio.DoubleBuffer;
import java.util.stream.IntStream;

/** The cases through Cohort's own API, on arrays and native segments. Bufs are made beforehand. */
public final class CohortCalls extends Calls<Request> {
  private final Comm world;
  private final int peer;
  private final Buf[] out;
  private final Buf[] in;

  private CohortCalls(Comm world, Shape shape) {
    super(shape, Request[]::new);
    this.world = world;
    peer = shape.peer < shape.size ? shape.peer : Comm.PROC_NULL;
    out = blocks(shape.out, shape);
    in = blocks(shape.in, shape);
  }

  public static void main(String[] args) {
    Mpi.run(world -> Breadth.run(args, world, shape -> new CohortCalls(world, shape)));
  }

  static Buf buf(DoubleBuffer memory, int offset, int count, Datatype type) {
    return memory.hasArray()
        ? Buf.of(memory.array(), offset, count, type)
        : Buf.of(
            MemorySegment.ofBuffer(memory.slice(offset, memory.capacity() - offset)),
            0,
            count,
            type);
  }

  private static Buf[] blocks(DoubleBuffer memory, Shape shape) {
    return IntStream.range(0, shape.blocks)
        .mapToObj(block -> buf(memory, block * shape.n, shape.n, Datatype.DOUBLE))
        .toArray(Buf[]::new);
  }

  static Step startAndAwait(PersistentRequest request) {
    return () -> {
      request.start();
      request.await();
    };
  }

  @Override
  double max(double value) {
    return world.allreduce(value, Op.MAX);
  }

  @Override
  double sum(double value) {
    return world.allreduce(value, Op.SUM);
  }

  @Override
  void send(int block, int tag) {
    world.send(out[block], peer, tag);
  }

  @Override
  void recv(int block, int tag) {
    world.recv(in[block], peer, tag);
  }

  @Override
  Request isend(int block, int tag) {
    return world.isend(out[block], peer, tag);
  }

  @Override
  Request irecv(int block, int tag, boolean anySource) {
    return world.irecv(in[block], anySource ? Comm.ANY_SOURCE : peer, tag);
  }

  @Override
  void waitAll(Request[] requests) {
    Request.awaitAll(requests);
  }

  @Override
  void waitAny(Request[] requests) {
    Request.awaitAny(requests);
  }

  @Override
  int waitSome(Request[] requests) {
    return Request.awaitSome(requests).size();
  }

  @Override
  Step[] typed(int[] lengths, int[] starts) {
    Datatype type = Datatype.DOUBLE.indexed(widen(lengths), widen(starts));
    Buf from = buf(shape.out, 0, 1, type);
    Buf to = buf(shape.in, 0, 1, type);
    return new Step[] {() -> world.send(from, peer, 0), () -> world.recv(to, peer, 0)};
  }

  private static long[] widen(int[] values) {
    return IntStream.of(values).asLongStream().toArray();
  }

  @Override
  Step call(String name, int root) {
    return switch (name) {
      case "ssend" -> () -> world.ssend(out[0], peer, 0);
      case "anysource" -> () -> world.recv(in[0], Comm.ANY_SOURCE, Comm.ANY_TAG);
      case "probe" -> () -> recv(0, world.probe(peer, Comm.ANY_TAG).tag());
      case "iprobe" ->
          () -> {
            while (world.iprobe(peer, 0).isEmpty()) {}
            recv(0, 0);
          };
      case "mprobe" -> () -> world.mprobe(peer, 0).recv(in[0]);
      case "sendinit" -> startAndAwait(world.sendInit(out[0], peer, 0));
      case "recvinit" -> startAndAwait(world.recvInit(in[0], peer, 0));
      case "sendrecv" -> () -> world.sendrecv(out[0], peer, 0, in[0], peer, 0);
      case "split" -> () -> reduceAndFree(world.split(shape.rank % 2, shape.rank), 0);
      case "comms" -> this::communicators;
      default -> new CohortCollectives(world, shape).step(name, root);
    };
  }

  private void communicators() {
    Comm[] comms = new Comm[shape.blocks];
    for (int i = 0; i < comms.length; i++) {
      comms[i] = world.dup();
    }
    for (int i = 0; i < comms.length; i++) {
      reduceAndFree(comms[i], i);
    }
  }

  private void reduceAndFree(Comm comm, int block) {
    comm.allreduce(out[block], in[block], Op.SUM);
    comm.free();
  }
}
