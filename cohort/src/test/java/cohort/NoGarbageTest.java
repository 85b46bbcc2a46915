package cohort;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.FreshJvm;
import cohort.testing.Layout;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** It takes a JVM of its own, since what the compiler removes depends on all that it has seen. */
class NoGarbageTest {
  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "PORTABLE"})
  void aSteadyLoopOfBlockingCallsAllocatesNothing(Layout layout) throws Exception {
    FreshJvm jvm =
        FreshJvm.run(List.of("--enable-native-access=ALL-UNNAMED"), PingPong.class, layout.name());
    assertThat(jvm).isEqualTo(new FreshJvm(0, ""));
  }

  @Test
  void aSteadyLoopOfBlockingCollectivesAllocatesNothing() throws Exception {
    assertThat(FreshJvm.run(List.of(), CollectiveLoop.class)).isEqualTo(new FreshJvm(0, ""));
  }

  static final class CollectiveLoop {
    static void main(String[] arguments) {
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(40);
      Mpi.runThreads(
          2,
          world -> {
            Buf send = Buf.of(new double[2]);
            Buf recv = Buf.of(new double[2]);
            for (long garbage = 1; garbage > 0; ) {
              long before = PingPong.THREADS.getCurrentThreadAllocatedBytes();
              for (int i = 0; i < 200; i++) {
                world.barrier();
                world.bcast(recv, i % 2);
                world.allreduce(send, recv, Op.SUM);
                world.alltoall(send, recv);
              }
              long after = PingPong.THREADS.getCurrentThreadAllocatedBytes();
              garbage = world.allreduce(after - before, Op.MIN);
              if (System.nanoTime() - deadline > 0) {
                throw new AssertionError(garbage + " bytes in 800 calls");
              }
            }
          });
    }
  }

  static final class PingPong {
    private static final int ROUNDS = 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static void main(String[] arguments) {
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(40);
      Layout.valueOf(arguments[0])
          .run(
              2,
              world -> {
                for (int doubles : new int[] {1, 128, 8 << 10, 160 << 10}) {
                  settle(world, new double[doubles], deadline);
                }
              });
    }

    /**
     * One object a call would be 16 bytes or more; a wait long enough to sleep is allowed its few.
     * Short messages go in bursts, so that a loaded machine need not switch threads for each.
     */
    private static void settle(Comm world, double[] data, long deadline) {
      int burst = Math.clamp(20_000 / data.length, 1, 200);
      int calls = 4 * ROUNDS * burst;
      int peer = 1 - world.rank();
      for (long garbage = Long.MAX_VALUE; garbage >= calls; ) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 2 * ROUNDS * burst; i++) {
          step(world, data, peer, i / burst % 2 == peer);
        }
        long[] own = {THREADS.getCurrentThreadAllocatedBytes() - before};
        long[] other = new long[1];
        world.sendrecv(Buf.of(own), peer, 1, Buf.of(other), peer, 1);
        garbage = own[0] + other[0];
        if (System.nanoTime() - deadline > 0) {
          throw new AssertionError(
              "%d bytes in %d calls with %d doubles".formatted(garbage, calls, data.length));
        }
      }
    }

    private static void step(Comm world, double[] data, int peer, boolean sending) {
      if (sending) {
        world.send(Buf.of(data), peer, 0);
      } else if (world.recv(Buf.of(data), peer, 0).source() != peer) {
        throw new AssertionError("a message from the wrong rank");
      }
    }
  }
}
