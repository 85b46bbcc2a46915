import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Win;

/**
 * Times the calls that the yardstick leaves out, through Open MPI's dialect; breadth.c times the
 * same. Usage: Breadth CASE:BYTES... Prints "case microseconds-per-call" on rank 0.
 */
public final class Breadth {
  private static final int MANY = 1000;

  private interface Call {
    void run() throws MPIException;
  }

  private final Intracomm world = MPI.COMM_WORLD;
  private final int rank = world.getRank();
  private final int size = world.getSize();
  private final int peer = rank ^ 1;
  private final int doubles;
  private final ByteBuffer out;
  private final ByteBuffer in;
  private int turn;

  private Breadth(int bytes) throws MPIException {
    doubles = bytes / Double.BYTES;
    out = MPI.newByteBuffer(4 * bytes * size);
    in = MPI.newByteBuffer(4 * bytes * size);
  }

  public static void main(String[] args) throws MPIException {
    for (String spec : MPI.Init(args)) {
      String[] parts = spec.split(":", -1);
      Breadth breadth = new Breadth(Integer.parseInt(parts[1]));
      double seconds = breadth.time(breadth.call(parts[0]));
      if (breadth.rank == 0) {
        System.out.printf(Locale.ROOT, "%s %.4f%n", spec, seconds * 1e6);
      }
    }
    MPI.Finalize();
  }

  private Call call(String name) throws MPIException {
    int n = doubles;
    Datatype type = MPI.DOUBLE;
    int[] counts = new int[size];
    int[] starts = new int[size];
    Arrays.fill(counts, n);
    Arrays.setAll(starts, i -> i * n);
    Call send = () -> world.send(out, n, type, peer, 0);
    Call recv = () -> world.recv(in, n, type, peer, 0);
    return switch (name) {
      case "ssend" -> roundTrip(() -> world.sSend(out, n, type, peer, 0), recv);
      case "anysource" ->
          roundTrip(send, () -> world.recv(in, n, type, MPI.ANY_SOURCE, MPI.ANY_TAG));
      case "probe" ->
          roundTrip(send, () -> world.recv(in, world.probe(peer, 0).getCount(type), type, peer, 0));
      case "persistent" ->
          roundTrip(
              startAndWait(world.sendInit(out, n, type, peer, 0)),
              startAndWait(world.recvInit(in, n, type, peer, 0)));
      case "indexed" -> {
        Datatype irregular = irregular();
        yield roundTrip(
            () -> world.send(out, 1, irregular, peer, 0),
            () -> world.recv(in, 1, irregular, peer, 0));
      }
      case "sendrecv" -> () -> world.sendRecv(out, n, type, peer, 0, in, n, type, peer, 0);
      case "halo" ->
          () ->
              Request.waitAll(
                  new Request[] {
                    world.iRecv(in, n, type, peer, 0), world.iSend(out, n, type, peer, 0)
                  });
      case "waitany" -> this::waitForEach;
      case "bcast" -> () -> world.bcast(in, n, type, turn++ % size);
      case "reduce" -> () -> world.reduce(out, in, n, type, MPI.SUM, turn++ % size);
      case "allreduce" -> () -> world.allReduce(out, in, n, type, MPI.SUM);
      case "iallreduce" -> () -> world.iAllReduce(out, in, n, type, MPI.SUM).waitFor();
      case "scan" -> () -> world.scan(out, in, n, type, MPI.SUM);
      case "reducescatter" -> () -> world.reduceScatterBlock(out, in, n, type, MPI.SUM);
      case "gather" -> () -> world.gather(out, n, type, in, n, type, turn++ % size);
      case "scatter" -> () -> world.scatter(out, n, type, in, n, type, turn++ % size);
      case "allgather" -> () -> world.allGather(out, n, type, in, n, type);
      case "allgatherv" -> () -> world.allGatherv(out, n, type, in, counts, starts, type);
      case "alltoallv" ->
          () -> world.allToAllv(out, counts, starts, type, in, counts, starts, type);
      case "split" -> () -> world.split(rank % 2, rank).free();
      case "fence", "accumulate" -> epoch(name.equals("accumulate"));
      default -> throw new IllegalArgumentException("unknown case " + name);
    };
  }

  private Call roundTrip(Call send, Call recv) {
    Call first = rank % 2 == 0 ? send : recv;
    Call second = rank % 2 == 0 ? recv : send;
    return () -> {
      first.run();
      second.run();
    };
  }

  private static Call startAndWait(Prequest request) {
    return () -> {
      request.start();
      request.waitFor();
    };
  }

  /** Blocks of one, two and three doubles, with gaps between them. */
  private Datatype irregular() throws MPIException {
    int[] lengths = new int[doubles / 2];
    int[] starts = new int[doubles / 2];
    Arrays.setAll(lengths, i -> 1 + i % 3);
    Arrays.setAll(starts, i -> 4 * i);
    Datatype type = Datatype.createIndexed(lengths, starts, MPI.DOUBLE);
    type.commit();
    return type;
  }

  private void waitForEach() throws MPIException {
    Request[] requests = new Request[MANY];
    for (int i = 0; i < MANY; i++) {
      requests[i] = world.iRecv(in, doubles, MPI.DOUBLE, peer, i);
    }
    for (int i = 0; i < MANY; i++) {
      world.send(out, doubles, MPI.DOUBLE, peer, i);
    }
    for (int i = 0; i < MANY; i++) {
      Request.waitAny(requests);
    }
  }

  private Call epoch(boolean accumulates) throws MPIException {
    Win win = new Win(8 * doubles, 1, MPI.INFO_NULL, world, in, Win.FLAVOR_PRIVATE);
    win.fence(0);
    return () -> {
      if (accumulates) {
        win.accumulate(out, doubles, MPI.DOUBLE, peer, 0, doubles, MPI.DOUBLE, MPI.SUM);
      } else {
        win.put(out, doubles, MPI.DOUBLE, peer, 0, doubles, MPI.DOUBLE);
      }
      win.fence(0);
    };
  }

  /** The median of seven rounds on the slowest rank, after a warm-up that picks their length. */
  private double time(Call call) throws MPIException {
    long calls = 1;
    for (double warm = 0; warm < 0.8; ) {
      double seconds = timed(call, calls);
      warm += seconds;
      calls *= seconds < 0.01 ? 2 : 1;
    }
    double[] rounds = new double[7];
    for (int i = 0; i < rounds.length; i++) {
      rounds[i] = timed(call, calls) / calls;
    }
    Arrays.sort(rounds);
    return rounds[rounds.length / 2];
  }

  private double timed(Call call, long calls) throws MPIException {
    world.barrier();
    long start = System.nanoTime();
    for (long i = 0; i < calls; i++) {
      call.run();
    }
    double[] seconds = {(System.nanoTime() - start) / 1e9};
    world.allReduce(seconds, 1, MPI.DOUBLE, MPI.MAX);
    return seconds[0];
  }
}
