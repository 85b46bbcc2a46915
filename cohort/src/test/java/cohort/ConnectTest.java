package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Context;
import cohort.internal.engine.Engine;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.internal.spawn.Dynamics;
import cohort.testing.Child;
import cohort.testing.Footprint;
import cohort.testing.FreshJvm;
import cohort.testing.Layout;
import cohort.testing.Mortal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Ports, names and sockets, between jobs inside this JVM. */
class ConnectTest {
  private static final Info BRIEFLY = Info.of("timeout", " 0.05 ");

  private final CompletableFuture<String> port = new CompletableFuture<>();

  /** Runs jobs at once, and throws what the first of them throws. */
  private static void together(Runnable... jobs) throws Exception {
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<?> job : Stream.of(jobs).<Future<?>>map(threads::submit).toList()) {
        job.get();
      }
    }
  }

  private Comm accept(Comm world) {
    if (world.rank() == 0 && !port.isDone()) {
      port.complete(world.session().openPort());
    }
    return world.accept(world.rank() == 0 ? port.join() : null, 0);
  }

  /** Every rank trades a long message with every rank of the other side. */
  private static void converse(Comm other) {
    int[] sent = new int[Child.LONG * other.remoteSize()];
    int[] received = new int[sent.length];
    Arrays.fill(sent, other.rank() + 1);
    other.alltoall(Buf.of(sent), Buf.of(received));
    for (int rank = 0; rank < other.remoteSize(); rank++) {
      assertThat(received[(rank + 1) * Child.LONG - 1]).isEqualTo(rank + 1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "THREADS,THREADS",
    "PROCESSES,PORTABLE",
    "PROCESSES,TCP",
    "TCP,MIXED",
    "MIXED,THREADS"
  })
  void twoJobsConnectAgainAndAgain(Layout server, Layout client) throws Exception {
    together(
        () -> server.run(2, world -> thrice(() -> accept(world))),
        () ->
            client.run(
                3,
                world -> thrice(() -> world.iconnect(port.join() + "\r\n", Info.EMPTY, 2).get())));
  }

  /** Rank 1 hears of rank 2's death early, and the root only after it has accepted. */
  @Test
  void aRootDoesNotWaitAtItsEndForARankOnWhichADeathMadeTheCallFail() throws Exception {
    CompletableFuture<Dynamics> root = new CompletableFuture<>();
    CountDownLatch failed = new CountDownLatch(1);
    CountDownLatch accepted = new CountDownLatch(1);
    Mpi.Program server =
        world -> {
          if (world.rank() == 0) {
            root.complete(((Dynamics.Owner) world.session()).dynamics());
            accept(world).close();
            accepted.countDown();
            return;
          }
          Pending<Comm> client = world.iaccept(null, Info.EMPTY, 0);
          if (world.rank() == 2) {
            accepted.await();
            throw new ThreadRanks.Crash();
          }
          while (!root.join().awaitsStrangers()) {
            Thread.sleep(1);
          }
          Context context = ((CommHandle) world).context();
          context.endpoint.engine.deaths.declare(context.members.get(2).process());
          Mortal.assertMeetsDeath(client::get);
          failed.countDown();
        };
    Mpi.Program client =
        world -> {
          failed.await();
          world.connect(port.join(), 0).close();
        };
    together(
        () -> Mortal.run(Layout.PROCESSES, 3, server),
        () -> Mortal.run(Layout.PROCESSES, 1, client));
  }

  private static void thrice(Supplier<Comm> connector) {
    for (int round = 0; round < 3; round++) {
      Comm other = connector.get();
      converse(other);
      if (round == 0 && other.size() == 2) {
        other.close();
      } else {
        other.disconnect();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "TCP"})
  void hundredsOfClientsLeaveTheServerAsItWas(Layout clients) throws Exception {
    int rounds = 200;
    CompletableFuture<Footprint> warm = new CompletableFuture<>();
    CompletableFuture<Boolean> clientsDone = new CompletableFuture<>();
    Mpi.Program server =
        world -> {
          for (int round = 0; round < rounds; round++) {
            Comm client = accept(world);
            converse(client);
            if (round == 1) {
              warm.complete(Footprint.now());
            }
            client.disconnect();
          }
          clientsDone.join();
          warm.join().awaitReturn();
          Engine engine = ((CommHandle) world).context().endpoint.engine;
          while (engine.directory.size() > 1) {
            Thread.sleep(10);
          }
        };
    Mpi.Program client =
        world -> {
          Comm other = world.connect(port.join(), 0);
          converse(other);
          other.disconnect();
        };
    together(
        () -> Mpi.runThreads(1, server),
        () -> {
          IntStream.range(0, rounds).forEach(_ -> clients.run(1, client));
          clientsDone.complete(true);
        });
  }

  @Test
  void aJobsFailureEndsTheOtherWhileAnyCommunicatorJoinsThem() throws Exception {
    for (boolean mergedToo : List.of(true, false)) {
      CompletableFuture<String> name = new CompletableFuture<>();
      CountDownLatch failed = new CountDownLatch(1);
      Consumer<Comm> leave =
          other -> {
            Comm merged = other.merge(false);
            other.disconnect();
            assertThat(merged.allreduce(1, Op.SUM)).isEqualTo(2);
            if (mergedToo) {
              merged.disconnect();
            } else {
              merged.barrier();
            }
          };
      Runnable survivor =
          () ->
              Mpi.runThreads(
                  1,
                  world -> {
                    name.complete(world.session().openPort());
                    leave.accept(world.accept(name.join(), 0));
                    failed.await();
                  });
      Mpi.Program failing =
          world -> {
            leave.accept(world.connect(name.join(), 0));
            world.abort(3);
          };
      together(
          mergedToo
              ? survivor
              : () -> assertFails(ErrorClass.PROC_ABORTED, survivor::run, "connected job"),
          () -> {
            assertFails(ErrorClass.PROC_ABORTED, () -> Mpi.runThreads(1, failing), "abort");
            failed.countDown();
          });
    }
  }

  @Test
  void jobsThatMetThroughAThirdStayConnectedWithoutIt() throws Exception {
    CompletableFuture<String> second = new CompletableFuture<>();
    CompletableFuture<Boolean> brokerGone = new CompletableFuture<>();
    Mpi.Program broker =
        world -> {
          try (Comm one = accept(world);
              Comm two = one.merge(false)) {
            second.complete(port.join());
            try (Comm three = two.accept(port.join(), 0);
                Comm _ = three.merge(false)) {
              // The others meet through the last of these.
            }
          }
        };
    BiConsumer<Comm, List<Comm>> meet =
        (world, earlier) -> {
          Comm all = earlier.getLast();
          Comm direct = world.createIntercomm(0, all, 3 - all.rank(), 0);
          earlier.forEach(Comm::close);
          brokerGone.join();
          converse(direct);
        };
    together(
        () -> {
          Mpi.runThreads(1, broker);
          brokerGone.complete(true);
        },
        () ->
            Mpi.runThreads(
                1,
                world -> {
                  try (Comm one = world.connect(port.join(), 0);
                      Comm two = one.merge(true);
                      Comm three = two.accept(null, 0)) {
                    meet.accept(world, List.of(one, two, three, three.merge(false)));
                  }
                }),
        () ->
            Layout.TCP.run(
                1,
                world -> {
                  try (Comm three = world.connect(second.join(), 0)) {
                    meet.accept(world, List.of(three, three.merge(true)));
                  }
                }));
  }

  @Test
  void aClosedOrWrongPortAndATimeoutThrowOnEveryRank() {
    Mpi.runThreads(
        2,
        world -> {
          Session session = world.session();
          String name =
              world.bcastObject(world.rank() == 0 ? session.openPort() : null, String.class, 0);
          assertThat(name).contains(",127.0.0.1/");
          assertFails(ErrorClass.PORT, () -> world.accept(name, BRIEFLY, 0), "no client", "0.05 s");
          assertFails(ErrorClass.PORT, () -> world.connect(name, BRIEFLY, 1), "nobody accepted");
          assertFails(ErrorClass.PORT, () -> world.accept(name, BRIEFLY, 0), "no client");
          String wrongSecret = name.substring(0, name.length() - 32) + "0".repeat(32);
          assertFails(ErrorClass.PORT, () -> world.connect(wrongSecret, 0), "secret");
          assertFails(ErrorClass.PORT, () -> world.connect("port 7", 0), "malformed");
          assertFails(
              ErrorClass.INFO_VALUE,
              () -> world.connect(name, Info.of("timeout", "soon"), 0),
              "soon");
          Pending<Comm> waiting = world.iaccept(name, Info.EMPTY, 0);
          assertThat(waiting.test()).isEmpty();
          world.barrier();
          if (world.rank() == 0) {
            session.closePort(name);
          }
          assertFails(ErrorClass.PORT, waiting::get, "iaccept");
          assertFails(ErrorClass.PORT, () -> world.connect(name, 1), "closed");
          assertFails(ErrorClass.PORT, () -> session.closePort(name), "not open");
        });
  }

  @Test
  void joinLeavesTheSocketAsItFoundIt() throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket one = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket other = listener.accept()) {
      Function<Socket, Runnable> job =
          socket ->
              () ->
                  Mpi.runThreads(
                      1,
                      world -> {
                        Comm joined = world.session().join(socket);
                        socket.getOutputStream().write(42);
                        assertThat(socket.getInputStream().read()).isEqualTo(42);
                        converse(joined);
                      });
      together(job.apply(one), job.apply(other));
    }
  }

  /** Publishes a name, and dies. */
  public static void main(String[] args) {
    Session session = Mpi.init();
    session.publishName("ocean", session.openPort());
    Runtime.getRuntime().halt(0);
  }

  @Test
  void namesAreOwnerOnlyAndNeverStale(@TempDir Path temporary) throws Exception {
    Path folder = temporary.resolve("names");
    UnaryOperator<Settings> there = settings -> settings.with(Setting.NAMES, folder);
    assertThat(FreshJvm.run(List.of("-Dcohort.names=" + folder), ConnectTest.class).output())
        .isEmpty();
    assertThat(folder.toFile().list()).hasSize(2);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
    Layout.THREADS.run(
        1,
        there,
        world -> {
          Session session = world.session();
          assertThat(session.lookupName("ocean")).isEmpty();
          String name = session.openPort();
          for (String service : List.of("ocean", "../é /" + "x".repeat(500), "kept")) {
            session.publishName(service, name);
            Layout.THREADS.run(
                1,
                there,
                other -> {
                  assertThat(other.session().lookupName(service)).contains(name);
                  assertFails(
                      ErrorClass.SERVICE,
                      () -> other.session().publishName(service, "x"),
                      "already");
                  assertFails(
                      ErrorClass.SERVICE,
                      () -> other.session().unpublishName(service, name),
                      "not published");
                });
          }
          session.unpublishName("ocean", name);
          assertThat(session.lookupName("ocean")).isEmpty();
          session.closePort(name);
          assertThat(session.lookupName("kept")).isEmpty();
          session.unpublishName("kept", name);
          assertFails(
              ErrorClass.SERVICE, () -> session.unpublishName("kept", name), "not published");
          session.publishName("until the end", session.openPort());
        });
    assertThat(folder.toFile().list()).containsExactly("lock");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    Layout.THREADS.run(
        1,
        there,
        world ->
            assertFails(
                ErrorClass.SERVICE, () -> world.session().lookupName("ocean"), "chmod 700"));
  }
}
