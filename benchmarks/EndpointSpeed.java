import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import cohort.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.IntConsumer;

/**
 * Times endpoints. {@code benchmarks/endpoints.sh} runs it beside {@code endpoint_speed.c}. Each
 * argument is a case:
 *
 * <ul>
 *   <li>{@code pingpong:BYTES}, between two processes or, in a job of one, two of its endpoints
 *   <li>{@code update:BYTES}, the same with each side changing every cache line of what it got and
 *       sending that back, so that no copy finds the data in its own core's cache
 *   <li>{@code own:THREADS}, the rate of 8-byte messages between two processes whose threads have
 *       an endpoint each
 *   <li>{@code shared:THREADS}, the same with all of a process's threads on one rank
 *   <li>{@code crowd:THREADS}, a ring and an allreduce with that many virtual threads a process
 * </ul>
 */
public final class EndpointSpeed {
  private static final int WINDOW = 64;
  private static final double WARM_SECONDS = 2.0;
  private static final double TIMED_SECONDS = 0.5;

  private EndpointSpeed() {}

  public static void main(String[] cases) {
    Mpi.run(
        world -> {
          for (String name : cases) {
            int number = Integer.parseInt(name.split(":", -1)[1]);
            String result =
                switch (name.split(":", -1)[0]) {
                  case "pingpong" -> pingPong(world, number, false);
                  case "update" -> pingPong(world, number, true);
                  case "own" -> rate(world, number, true);
                  case "shared" -> rate(world, number, false);
                  case "crowd" -> crowd(world, number);
                  default -> throw new IllegalArgumentException("no such case: " + name);
                };
            if (world.rank() == 0) {
              System.out.println(name + " " + result);
            }
          }
        });
  }

  private static String pingPong(Comm world, int bytes, boolean update)
      throws InterruptedException {
    List<Comm> mine = world.createEndpoints(2 / world.size());
    int trips = Math.clamp(4_000_000 / bytes, 4, 1000);
    double[] batchesPerSecond = new double[mine.size()];
    onThreads(
        Thread.ofPlatform(),
        mine.size(),
        i -> {
          Comm comm = mine.get(i);
          double[] out = new double[bytes / 8];
          double[] in = update ? out : new double[bytes / 8];
          batchesPerSecond[i] =
              repeat(comm, 1 - comm.rank(), 0, () -> bounce(comm, out, in, trips));
        });
    mine.forEach(Comm::free);
    return "%.3f us".formatted(1e6 / batchesPerSecond[0] / trips / 2);
  }

  @SuppressWarnings("ReferenceEquality") // One array for both means that it is rewritten.
  private static void bounce(Comm comm, double[] out, double[] in, int trips) {
    int peer = 1 - comm.rank();
    for (int half = 0; half < 2 * trips; half++) {
      if (half % 2 != peer) {
        comm.send(Buf.of(out), peer, 0);
      } else {
        comm.recv(Buf.of(in), peer, 0);
        for (int i = 0; in == out && i < in.length; i += 8) {
          in[i]++;
        }
      }
    }
  }

  private static String rate(Comm world, int threads, boolean own) throws InterruptedException {
    List<Comm> mine = world.createEndpoints(own ? threads : 1);
    DoubleAdder windowsPerSecond = new DoubleAdder();
    onThreads(
        Thread.ofPlatform(),
        threads,
        thread -> {
          Comm comm = mine.get(own ? thread : 0);
          int peer = (comm.rank() + comm.size() / 2) % comm.size();
          long[] values = new long[WINDOW];
          Request[] requests = new Request[WINDOW];
          windowsPerSecond.add(
              repeat(comm, peer, thread, () -> window(comm, peer, thread, values, requests)));
        });
    mine.forEach(Comm::free);
    return "%.2f million/s".formatted(windowsPerSecond.sum() * WINDOW / 1e6);
  }

  private static void window(Comm comm, int peer, int tag, long[] values, Request[] requests) {
    for (int i = 0; i < WINDOW; i++) {
      Buf value = Buf.of(values, i, 1);
      requests[i] =
          comm.rank() < peer ? comm.isend(value, peer, tag) : comm.irecv(value, peer, tag);
    }
    Request.awaitAll(requests);
  }

  /** Repeats a batch with a peer, the higher of whom keeps the time; returns batches a second. */
  private static double repeat(Comm comm, int peer, int tag, Runnable batch) {
    double perSecond = 0;
    long[] more = new long[1];
    for (double seconds : new double[] {WARM_SECONDS, TIMED_SECONDS}) {
      long start = System.nanoTime();
      long batches = 0;
      do {
        batch.run();
        batches++;
        if (comm.rank() > peer) {
          more[0] = System.nanoTime() - start < seconds * 1e9 ? 1 : 0;
          comm.send(Buf.of(more), peer, tag);
        } else {
          comm.recv(Buf.of(more), peer, tag);
        }
      } while (more[0] != 0);
      perSecond = batches * 1e9 / (System.nanoTime() - start);
    }
    return perSecond;
  }

  private static String crowd(Comm world, int threads) throws InterruptedException, IOException {
    long start = System.nanoTime();
    List<Comm> mine = world.createEndpoints(threads);
    onThreads(Thread.ofVirtual(), threads, i -> ringAndSum(mine.get(i)));
    mine.forEach(Comm::free);
    double seconds = world.allreduce((System.nanoTime() - start) / 1e9, Op.MAX);
    return "%.2f s, peak %d MiB".formatted(seconds, world.allreduce(peakKiB(), Op.MAX) >> 10);
  }

  private static void ringAndSum(Comm comm) {
    long[] hops = {0};
    if (comm.rank() > 0) {
      comm.recv(Buf.of(hops), comm.rank() - 1, 0);
    }
    hops[0]++;
    comm.send(Buf.of(hops), (comm.rank() + 1) % comm.size(), 0);
    if (comm.rank() == 0) {
      comm.recv(Buf.of(hops), comm.size() - 1, 0);
    }
    if (comm.allreduce(hops[0], Op.MAX) != comm.size()) {
      comm.abort(1);
    }
  }

  private static long peakKiB() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.split("VmHWM:", -1)[1].split("kB", -1)[0].strip());
  }

  private static void onThreads(Thread.Builder builder, int count, IntConsumer work)
      throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      threads.add(builder.start(() -> work.accept(index)));
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
