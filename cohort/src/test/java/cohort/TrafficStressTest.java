package cohort;

import static cohort.SendReceiveTest.noise;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.settings.Setting;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded traffic that keeps the shared line, the rings and the chunks busy both ways at once. */
class TrafficStressTest {
  private static final int LONGEST = 1_200_000;
  private static final byte[] TEXT = noise(2 * LONGEST, 1);

  /** One direction's messages, which sender and receiver both draw from the same seed. */
  private static final class Script {
    private final Random random;
    private final Comm[] comms;
    private final byte[] got = new byte[LONGEST];
    private Comm comm;
    private int tag;
    private int offset;
    private int length;

    Script(long seed, Comm... comms) {
      random = new Random(seed);
      this.comms = comms;
      comm = comms[0];
    }

    private void next() {
      comm = random.nextInt(16) == 0 ? comms[random.nextInt(comms.length)] : comm;
      tag = random.nextInt(Integer.MAX_VALUE);
      offset = random.nextInt(LONGEST);
      int draw = random.nextInt(1000);
      int most = draw < 600 ? 8 : draw < 850 ? 200 : draw < 980 ? 9000 : 100_000;
      length = random.nextInt(draw < 998 ? most + 1 : LONGEST);
    }

    Request send(int dest) {
      next();
      Buf buf = Buf.of(TEXT, offset, length);
      return tag % 64 == 0 ? comm.issend(buf, dest, tag) : comm.isend(buf, dest, tag);
    }

    void receive(int source) {
      next();
      Status status = comm.recv(Buf.of(got), source, Comm.ANY_TAG);
      assertThat(status).isEqualTo(new Status(source, tag, length, false));
      assertThat(Arrays.mismatch(got, 0, length, TEXT, offset, offset + length)).isEqualTo(-1);
    }
  }

  @OnEveryLayout
  void aThreadForEachDirectionStreams(Layout layout) {
    layout.run(
        2,
        world -> {
          Comm other = world.dup();
          int peer = 1 - world.rank();
          Together.run(
              2,
              thread -> {
                Script script = new Script(thread == 0 ? world.rank() : peer, world, other);
                for (int i = 0; i < 30_000; i++) {
                  if (thread == 0) {
                    script.send(peer).await();
                  } else {
                    script.receive(peer);
                  }
                }
              });
        });
  }

  /** Short bursts that answer each other are what the shared line carries. */
  @OnEveryLayout
  void shortBurstsAnswerEachOther(Layout layout) {
    layout.run(2, world -> exchangeBursts(world, 4_000, 4));
  }

  /** The budgets give no large ring and no chunk; one of each; and a few chunks. */
  @ParameterizedTest
  @ValueSource(ints = {1, 200_000, 400_000})
  void ranksCompeteForAlmostNoSharedMemory(int budget) {
    Layout.THREADS.run(
        4,
        settings -> settings.with(Setting.SHARED_MEMORY, budget),
        world -> exchangeBursts(world, 20, 20));
  }

  private static void exchangeBursts(Comm world, int rounds, int longestBurst) {
    Comm other = world.dup();
    int size = world.size();
    Script[] to = new Script[size];
    Script[] from = new Script[size];
    Arrays.setAll(to, peer -> new Script(100L * world.rank() + peer, world, other));
    Arrays.setAll(from, peer -> new Script(100L * peer + world.rank(), world, other));
    Random bursts = new Random(7);
    for (int round = 0; round < rounds; round++) {
      int burst = 1 + bursts.nextInt(longestBurst);
      List<Request> sends = new ArrayList<>();
      for (int i = 0; i < burst * size; i++) {
        sends.add(to[i % size].send(i % size));
      }
      for (int i = 0; i < burst * size; i++) {
        from[i % size].receive(i % size);
      }
      Request.awaitAll(sends);
    }
  }
}
