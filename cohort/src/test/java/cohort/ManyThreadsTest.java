package cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.util.BitSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;

class ManyThreadsTest {
  private static final int[] LONGS = {1, 1, 1, 40, 1, 1, 6_000};

  @OnEveryLayout
  void noPlatformThreadStarves(Layout layout) {
    converse(layout, Thread.ofPlatform().daemon().factory(), 8, 300);
  }

  @OnEveryLayout
  void noVirtualThreadStarves(Layout layout) {
    converse(layout, Thread.ofVirtual().factory(), 200, 20);
  }

  /** No pair of threads lets up until every pair has had its rounds. */
  private static void converse(Layout layout, ThreadFactory factory, int pairs, int rounds) {
    CountDownLatch behind = new CountDownLatch(pairs);
    layout.run(
        2,
        world ->
            Together.run(
                factory,
                pairs,
                tag -> {
                  if (world.rank() == 0) {
                    ask(world, tag, rounds, behind);
                  } else {
                    echo(world, tag);
                  }
                }));
  }

  private static void ask(Comm world, int tag, int rounds, CountDownLatch behind) {
    long[] out = new long[6_000];
    long[] in = new long[out.length];
    for (int round = 1; behind.getCount() > 0; round++) {
      int length = LONGS[round % LONGS.length];
      out[length - 1] = 1000L * round + tag;
      world.sendrecv(Buf.of(out, 0, length), 1, tag, Buf.of(in), 1, tag);
      assertThat(in[length - 1]).isEqualTo(out[length - 1]);
      if (round == rounds) {
        behind.countDown();
      }
    }
    world.send(Buf.EMPTY, 1, tag);
  }

  private static void echo(Comm world, int tag) {
    long[] data = new long[6_000];
    for (long bytes; (bytes = world.recv(Buf.of(data), 0, tag).bytes()) > 0; ) {
      world.send(Buf.of(data, 0, bytes / Long.BYTES), 0, tag);
    }
  }

  @OnEveryLayout
  void aWildcardReceiveHearsEverySenderOfAFlood(Layout layout) {
    int ranks = 12;
    CountDownLatch allHeard = new CountDownLatch(1);
    layout.run(
        ranks,
        world -> {
          if (world.rank() > 0) {
            while (allHeard.getCount() > 0) {
              world.send(Buf.of(new byte[20_000]), 0, 0);
            }
            world.send(Buf.EMPTY, 0, 1);
            return;
          }
          BitSet heard = new BitSet();
          Buf buf = Buf.of(new byte[20_000]);
          for (int ended = 0; ended < ranks - 1; ) {
            Status status = world.recv(buf, Comm.ANY_SOURCE, Comm.ANY_TAG);
            ended += status.tag();
            heard.set(status.source());
            if (heard.cardinality() == ranks - 1) {
              allHeard.countDown();
            }
          }
          assertThat(heard.get(0)).isFalse();
        });
  }

  @Test
  void hundredsOfRanksMeetOneAtOnce() {
    int ranks = 600;
    CountDownLatch ready = new CountDownLatch(ranks);
    Mpi.runThreads(
        ranks,
        world -> {
          ready.countDown();
          ready.await();
          world.send(Buf.of(new int[] {world.rank()}), 0, 0);
          int[] got = new int[1];
          for (int i = 0; world.rank() == 0 && i < ranks; i++) {
            assertThat(world.recv(Buf.of(got), Comm.ANY_SOURCE, 0).source()).isEqualTo(got[0]);
          }
        });
  }

  @OnEveryLayout
  void aNullBufferLeavesTheEndpointUnlocked(Layout layout) {
    layout.run(
        1,
        world -> {
          assertThatNullPointerException().isThrownBy(() -> world.send(null, 0, 0));
          assertThatNullPointerException().isThrownBy(() -> world.isend(null, 0, 0));
          assertThatNullPointerException().isThrownBy(() -> world.recv(null, 0, 0));
          assertThatNullPointerException()
              .isThrownBy(() -> world.sendrecv(null, 0, 0, Buf.EMPTY, 0, 0));
          assertThat(world.sendrecv(Buf.EMPTY, 0, 5, Buf.EMPTY, 0, 5).tag()).isEqualTo(5);
        });
  }
}
