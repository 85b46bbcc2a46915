package cohort;

import static cohort.testing.Errors.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import com.sun.management.ThreadMXBean;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ObjectMessagesTest {
  private static final int LARGE = 300_000;

  record Point(int x, String name) implements Serializable {}

  record Link(Link next) implements Serializable {}

  private static List<Object> samples() {
    Random random = new Random(1);
    return Arrays.asList(
        null,
        new byte[0],
        new byte[1024],
        new byte[1025],
        new short[] {-1, 2},
        new char[] {'\ud800'},
        random.ints(257).toArray(),
        random.longs(3).toArray(),
        new float[] {Float.NaN, -0f},
        random.doubles(LARGE).toArray(),
        new boolean[] {true, false, true},
        7,
        -7L,
        0.5,
        0.25f,
        "",
        "naïve ÿ?",
        "lone \udc00 and \ud800",
        "é".repeat(LARGE),
        "Ā\ud83d".repeat(LARGE),
        new Point(1, "one"),
        new int[][] {{1}, {2, 3}},
        new double[][] {random.doubles(LARGE).toArray(), null, {}, {0.5}},
        new Point[] {new Point(2, null), null},
        Map.of("key", List.of(new Point(3, "x".repeat(LARGE)))));
  }

  @OnEveryLayout
  void everyKindOfValueArrivesWhole(Layout layout) {
    layout.run(
        2,
        world -> {
          int tag = 0;
          for (Object sample : samples()) {
            if (world.rank() == 0) {
              world.sendObject(sample, 1, tag);
            } else {
              Received<Object> got =
                  world.recvObjectWithStatus(Object.class, Comm.ANY_SOURCE, Comm.ANY_TAG);
              assertThat(got.value()).isEqualTo(sample);
              assertThat(List.of(got.source(), got.tag())).containsExactly(0, tag);
            }
            tag++;
          }
        });
  }

  @OnEveryLayout
  void receivesMatchInTheOrderPosted(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            world.barrier();
            Request large = world.isendObject(new long[LARGE], 1, 5);
            world.send(Buf.of(new int[] {42}), 1, 5);
            world.sendObject("second", 1, 5);
            world.sendObject("third", 1, 5);
            large.await();
            return;
          }
          Pending<long[]> first = world.irecvObject(long[].class, Comm.ANY_SOURCE, Comm.ANY_TAG);
          int[] plain = new int[1];
          Request between = world.irecv(Buf.of(plain), Comm.ANY_SOURCE, Comm.ANY_TAG);
          Pending<String> second = world.irecvObject(String.class, 0, 5);
          world.barrier();
          assertThat(world.recvObject(String.class, 0, 5)).isEqualTo("third");
          assertThat(Request.awaitAll(first, between, second).getFirst())
              .isEqualTo(new Status(0, 5, 8L * LARGE, false));
          assertThat(second.get()).isEqualTo("second");
          assertThat(first.get()).hasSize(LARGE).isSameAs(first.get());
          assertThat(plain).containsExactly(42);
        });
  }

  @OnEveryLayout
  void threadsWithWildcardsEachGetWholeObjects(Layout layout) {
    int threads = 4;
    int each = 25;
    layout.run(
        3,
        world -> {
          Set<Integer> seen = ConcurrentHashMap.newKeySet();
          List<Future<?>> work = new ArrayList<>();
          try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
            for (int t = 0; t < threads; t++) {
              int first = (world.rank() * threads + t) * each;
              work.add(pool.submit(() -> trade(world, first, each, seen)));
            }
          }
          for (Future<?> done : work) {
            done.get();
          }
          assertThat(seen).hasSize(world.rank() == 0 ? 2 * threads * each : 0);
        });
  }

  private static void trade(Comm world, int first, int count, Set<Integer> seen) {
    for (int id = first; id < first + count; id++) {
      if (world.rank() > 0) {
        world.sendObject(numbered(id), 0, 1);
        continue;
      }
      for (int sender = 1; sender < world.size(); sender++) {
        int[] got = world.recvObject(int[].class, Comm.ANY_SOURCE, Comm.ANY_TAG);
        assertThat(Arrays.equals(got, numbered(got[0]))).isTrue();
        seen.add(got[0]);
      }
    }
  }

  private static int[] numbered(int id) {
    return IntStream.range(id, id + 1 + id % 3 * 5000).toArray();
  }

  @Test
  void aLargeArrayIsAllocatedOnceAndNeverByItsSender() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    byte[] sent = new byte[32 << 20];
    Layout.PROCESSES.run(
        2,
        world -> {
          long before = threads.getCurrentThreadAllocatedBytes();
          if (world.rank() == 0) {
            world.sendObject(sent, 1, 0);
          } else {
            assertThat(world.recvObject(byte[].class, 0, 0)).hasSameSizeAs(sent);
          }
          assertThat(threads.getCurrentThreadAllocatedBytes() - before)
              .isLessThan(world.rank() * (long) sent.length + sent.length / 2);
        });
  }

  @Test
  void aCodecRunsOnTheThreadThatAsksAndMayCallMpi() {
    Mpi.runThreads(
        1,
        world -> {
          List<Thread> decoders = new ArrayList<>();
          Codec<Point> codec =
              Codec.of(
                  point -> point.name().getBytes(UTF_8),
                  bytes -> {
                    decoders.add(Thread.currentThread());
                    assertThat(world.iprobe(0, 9)).isEmpty();
                    return new Point(bytes.length, new String(bytes, UTF_8));
                  });
          Pending<Point> pending = world.irecvObject(codec, 0, 0);
          world.sendObject(new Point(0, "abc"), codec, 0, 0);
          pending.await();
          assertThat(decoders).isEmpty();
          assertThat(pending.get()).isEqualTo(new Point(3, "abc"));
          world.sendObject(null, codec, 0, 0);
          assertThat(world.recvObject(codec, 0, 0)).isNull();
          assertThat(decoders).containsExactly(Thread.currentThread());
        });
  }

  @Test
  void anObjectThatCannotBeEncodedIsNotSent() {
    Link deep = null;
    for (int i = 0; i < 200_000; i++) {
      deep = new Link(deep);
    }
    Link chain = deep;
    Mpi.runThreads(
        1,
        world -> {
          assertFails(
              ErrorClass.TYPE,
              () -> world.sendObject(List.of(new Object()), 0, 0),
              "sendObject on rank 0",
              "NotSerializableException: java.lang.Object");
          assertFails(ErrorClass.TYPE, () -> world.isendObject(chain, 0, 0), "StackOverflowError");
          Codec<String> lazy = Codec.of(text -> null, bytes -> "");
          assertFails(ErrorClass.TYPE, () -> world.sendObject("", lazy, 0, 0), "returned null");
          assertFails(ErrorClass.RANK, () -> world.sendObject("", 1, 0), "sendObject");
          assertFails(ErrorClass.TAG, () -> world.recvObject(String.class, 0, -5), "-5");
          assertFails(ErrorClass.ARG, () -> world.irecvObject((Codec<String>) null, 0, 0), "codec");
          assertThat(world.iprobe(Comm.ANY_SOURCE, Comm.ANY_TAG)).isEmpty();
        });
  }

  @OnEveryLayout
  void aWrongExpectationUsesUpTheMessageAndFreesItsSender(Layout layout) {
    Codec<String> failing =
        Codec.of(
            text -> new byte[1],
            bytes -> {
              throw new AssertionError("bad bytes");
            });
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            world.sendObject(new double[LARGE], 1, 0);
            world.sendObject(new Point(1, ""), 1, 0);
            for (int length : new int[] {0, 4, LARGE}) {
              world.ssend(Buf.of(new long[length]), 1, 0);
            }
            world.sendObject("", failing, 1, 0);
            world.sendObject("", 1, 0);
            world.sendObject("", failing, 1, 0);
            world.sendObject(3, 1, 0);
            return;
          }
          for (String complaint :
              List.of(
                  "it is a double[], not a java.lang.String",
                  "Point, not a java.lang.String",
                  "is not an object",
                  "is not an object",
                  "is not an object",
                  "sent with a codec")) {
            assertFails(
                ErrorClass.TYPE,
                () -> world.recvObject(String.class, 0, 0),
                "from rank 0",
                complaint);
          }
          assertFails(ErrorClass.TYPE, () -> world.recvObject(failing, 0, 0), "without a codec");
          assertFails(ErrorClass.TYPE, world.irecvObject(failing, 0, 0)::get, "bad bytes");
          assertThat(world.recvObject(int.class, 0, 0)).isEqualTo(3);
        });
  }

  @Test
  void cancelAndTheNullProcess() {
    Mpi.runThreads(
        1,
        world -> {
          Pending<String> cancelled = world.irecvObject(String.class, 0, 0);
          cancelled.cancel();
          world.sendObject("kept", 0, 0);
          assertThat(cancelled.await().cancelled()).isTrue();
          assertFails(ErrorClass.REQUEST, cancelled::get, "cancelled");
          world.probe(0, 0);
          Pending<String> late = world.irecvObject(String.class, 0, 0);
          late.cancel();
          assertThat(late.get()).isEqualTo("kept");

          world.sendObject(new int[LARGE], Comm.PROC_NULL, 0);
          assertThat(world.recvObjectWithStatus(String.class, Comm.PROC_NULL, 0))
              .isEqualTo(new Received<String>(null, Comm.PROC_NULL, Comm.ANY_TAG));
        });
  }

  @Test
  void freeingTheCommunicatorFinishesReceivesAndReleasesUnreceivedSends() {
    Layout.PROCESSES.run(
        2,
        world -> {
          Comm comm = world.dup();
          if (world.rank() == 0) {
            world.barrier();
            comm.sendObject(new long[LARGE], 1, 0);
            comm.sendObject(new long[LARGE], 1, 1);
          } else {
            Pending<long[]> pending = comm.irecvObject(long[].class, 0, 0);
            comm.free();
            world.barrier();
            assertThat(pending.get()).hasSize(LARGE);
          }
          world.barrier();
        });
  }
}
