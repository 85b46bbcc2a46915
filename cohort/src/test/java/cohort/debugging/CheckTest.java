package cohort.debugging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.Command;
import cohort.Comparison;
import cohort.Datatype;
import cohort.FileMode;
import cohort.Mpi;
import cohort.MpiException;
import cohort.Op;
import cohort.ParallelFile;
import cohort.PartitionedReceive;
import cohort.PartitionedSend;
import cohort.Parts;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.RevokedException;
import cohort.Status;
import cohort.Window;
import cohort.internal.settings.Setting;
import cohort.testing.Child;
import cohort.testing.Layout;
import cohort.testing.Mortal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CheckTest {
  private static String check(Layout layout, int ranks, Mpi.Program program) {
    return Complaints.during(
        () ->
            layout.run(
                ranks,
                settings -> settings.with(Setting.CHECK, true).with(Setting.HANG_DELAY, 0.1),
                program));
  }

  /** The pattern must match the error, and each "@" in it a line of this file. */
  private static void refuses(String pattern, Mpi.Program program) {
    assertThatThrownBy(() -> check(Layout.THREADS, 2, program))
        .hasMessageFindingMatch(pattern.replace("@", "at CheckTest.java:\\d+"));
  }

  private static Buf ints(int count) {
    return Buf.of(new int[count]);
  }

  @Test
  void collectivesMustAgree() {
    refuses(
        "this rank calls (barrier @, but rank 1 calls bcast|bcast @, but rank 0 calls barrier) @",
        world -> {
          if (world.rank() == 0) {
            world.barrier();
          } else {
            world.bcast(ints(1), 1);
          }
        });
    refuses("has the root . @, but rank . has the root . @", world -> world.bcast(5, world.rank()));
    refuses(
        "the operation (SUM|MAX) @, but",
        world -> world.allreduce(1, world.rank() == 0 ? Op.SUM : Op.MAX));
    refuses(
        "has [23] INT @, but rank . has [23] INT",
        world -> world.allreduce(ints(2 + world.rank()), Op.SUM));
    refuses(
        "has the root . @, but", world -> Request.awaitAll(world.ibcast(ints(1), world.rank())));
  }

  @Test
  void twoThreadsMustNotBeInCollectivesOfOneCommunicator() {
    refuses(
        "this thread calls barrier @ while the thread .* is in barrier @",
        world -> {
          if (world.rank() == 1) {
            world.recv(ints(1), 0, 0);
          }
          // Rank 1 never joins, so the first of the two stays in its barrier.
          CompletableFuture.anyOf(
                  inNewThread(() -> world.barrier()), inNewThread(() -> world.barrier()))
              .join();
        });
  }

  private static CompletableFuture<?> inNewThread(Runnable work) {
    return CompletableFuture.runAsync(work, Thread.ofPlatform().daemon()::start);
  }

  private static String checkSurvivors(Layout layout, Mpi.Program program) {
    return Complaints.during(
        () ->
            layout.run(
                3,
                usual -> usual.with(Setting.CHECK, true).with(Setting.FAULT_TOLERANCE, "ulfm"),
                program));
  }

  private static void assertRootsAreCompared(Comm comm) {
    assertThatThrownBy(() -> comm.bcast(5, comm.rank())).hasMessageContaining("has the root");
  }

  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "TCP"})
  void collectivesMustAgreeBeforeADeathAndAfterItsRepair(Layout layout) {
    Mpi.Program program =
        world -> {
          assertRootsAreCompared(world);
          Mortal.kill(world, 1);
          List<MpiException> handled = new ArrayList<>();
          world.setErrorHandler((_, error) -> handled.add(error));
          Mortal.assertMeetsDeath(() -> world.allreduce(1, Op.SUM), "allreduce on rank");
          Mortal.assertMeetsDeath(() -> world.ibarrier().await(), "ibarrier on rank");
          assertThat(handled).hasSize(2);
          assertRootsAreCompared(world.shrink());
          assertThat(world.validateAll().size()).isOne();
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(2);
        };
    assertThat(checkSurvivors(layout, program)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "TCP"})
  void aRevocationEndsTheComparisonToo(Layout layout) {
    Mpi.Program program =
        world -> {
          Comm comm = world.dup();
          if (world.rank() == 0) {
            world.recv(ints(1), 1, 0);
            comm.revoke();
          } else if (world.rank() == 1) {
            Request pending = comm.ibarrier();
            world.send(ints(1), 0, 0);
            assertThatThrownBy(pending::await).isInstanceOf(RevokedException.class);
          } else {
            assertThatThrownBy(comm::barrier).isInstanceOf(RevokedException.class);
          }
          assertRootsAreCompared(comm.shrink());
        };
    assertThat(checkSurvivors(layout, program)).isEmpty();
    assertThat(check(layout, 3, program)).isEmpty();
  }

  @Test
  void typesMustAgree() {
    refuses(
        "rank 1's irecv on MPI_COMM_WORLD @ takes as 2 FLOAT what was sent as 2 INT by rank 0's send to rank 1 with tag 3 .* @",
        world -> {
          if (world.rank() == 0) {
            world.send(ints(2), 1, 3);
          } else {
            world.irecv(Buf.of(new float[4]), Comm.ANY_SOURCE, Comm.ANY_TAG).await();
          }
        });
  }

  @Test
  void aPendingRequestOwnsItsBuffer() {
    refuses(
        "the buffer of rank .'s isend .* @ was changed before the operation was completed @",
        world -> {
          int[] data = new int[4];
          Request sent = world.isend(Buf.of(data), 1 - world.rank(), 0);
          data[3]++;
          world.recv(ints(4), 1 - world.rank(), 0);
          sent.await();
        });
    refuses(
        "the buffer @ is still in use by rank .'s irecv on MPI_COMM_WORLD @",
        world -> {
          int[] data = new int[4];
          world.irecv(Buf.of(data, 0, 3), 0, 0);
          world.irecv(Buf.of(data, 2, 2), 0, 1);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "TCP"})
  void aSendThatReliesOnBufferingThrows(Layout layout) {
    check(
        layout,
        2,
        world -> {
          assertThatThrownBy(() -> world.send(ints(1), 1 - world.rank(), 0))
              .isInstanceOf(MpiException.class)
              .hasMessageFindingMatch(
                  "(?s)only if it is buffered.*rank 0: send to rank 1 .*java:.*rank 1: send to rank 0 .*java:");
          world.barrier();
        });
  }

  @Test
  void objectsAreMessagesToo() {
    refuses(
        "(?s)only if it is buffered.*rank 1: sendObject to rank 0",
        world -> world.sendObject("a", 1 - world.rank(), 0));
    refuses(
        "@ takes as \\d+ BYTE what was sent as an object by rank .'s isendObject .* @",
        world -> {
          world.isendObject("a", 1 - world.rank(), 0);
          world.recv(Buf.of(new byte[99]), 1 - world.rank(), 0);
        });
    refuses(
        "the buffer of rank .'s isendObject .* @ was changed",
        world -> {
          int[] data = {1};
          Request sent = world.isendObject(data, 1 - world.rank(), 0);
          data[0]++;
          world.recvObject(int[].class, 1 - world.rank(), 0);
          sent.await();
        });
  }

  private static void exchangePartitions(Comm world, Buf received, int changed) {
    int[] data = new int[2];
    PartitionedSend out = world.psendInit(Buf.of(data), 2, 1 - world.rank(), 0);
    PartitionedReceive in = world.precvInit(received, 1, 1 - world.rank(), 0);
    PersistentRequest.startAll(out, in);
    out.pready(0);
    data[changed]++;
    out.preadyList(1);
    while (!in.parrived(0)) {
      Thread.onSpinWait();
    }
    world.allreduce(received, Op.SUM);
    Request.awaitAll(out, in);
  }

  @Test
  void aPartitionIsOwnedOnceItIsReady() {
    assertThat(check(Layout.THREADS, 2, world -> exchangePartitions(world, ints(2), 1))).isEmpty();
    refuses(
        "partition 0 of rank .'s psendInit .* @ was changed",
        world -> exchangePartitions(world, ints(2), 0));
    refuses(
        "takes as 2 FLOAT what was sent as 2 INT",
        world -> exchangePartitions(world, Buf.of(new float[2]), 1));
  }

  @Test
  void eachPairMustAgreeOnItsBlock() {
    refuses(
        "(sends 3 INT @, but rank 0 expects 2 INT|expects 2 INT @, but rank 1 sends 3 INT) @",
        world -> world.gatherv(ints(1 + 2 * world.rank()), Parts.of(ints(1), ints(2)), 0));
    refuses(
        "sends 1 INT @, but rank . expects 1 FLOAT @",
        world ->
            world.alltoallw(
                Parts.of(ints(1), ints(1)), Parts.of(Buf.of(new float[1]), Buf.of(new float[1]))));
    refuses(
        "has the counts .*, but rank . has the counts",
        world ->
            world.reduceScatter(
                ints(2), ints(1), new long[] {1 - world.rank(), 1 + world.rank()}, Op.SUM));
    refuses(
        "sends 1 INT and 1 INT @, but rank . expects 1 INT and 2 INT @",
        world ->
            world
                .createCart(new int[] {2}, new boolean[] {true})
                .orElseThrow()
                .neighborAllgatherv(ints(1), Parts.of(ints(2), ints(1))));
  }

  private static Comm inter(Comm world) {
    boolean first = world.rank() == 0;
    return world.split(first ? 0 : 1, 0).createIntercomm(0, world, first ? 1 : 0, 0);
  }

  @Test
  void bothGroupsOfAnIntercommunicatorMustAgree() {
    refuses(
        "has the root 0 of .* @, but remote rank 0 has the root 0 of .* @",
        world -> inter(world).bcast(ints(1), Comm.ROOT));
    refuses(
        "sends [12] INT @, but remote rank 0 expects 3 INT @",
        world -> inter(world).allgather(ints(1 + world.rank()), ints(3)));
  }

  @Test
  void aSpawnedJobIsCheckedWithItsParents() {
    Command child =
        Child.doing("merge").with("jvm_options", "-XX:TieredStopAtLevel=1 -Dcohort.check=true");
    assertThatThrownBy(
            () -> check(Layout.THREADS, 1, world -> world.spawn(child, 0).comm().barrier()))
        .hasMessageContainingAll("calls barrier at CheckTest", "calls merge at Child");
  }

  @Test
  void filesAreChecked(@TempDir Path folder) {
    Function<Comm, ParallelFile> open =
        world -> world.openFile(folder.resolve("data"), FileMode.CREATE, FileMode.READ_WRITE);
    refuses(
        "on a file this rank calls (sync @, but rank 1 calls writeAll|writeAll @, but rank 0 calls sync) @",
        world -> {
          ParallelFile file = open.apply(world);
          if (world.rank() == 0) {
            file.sync();
          } else {
            file.writeAll(ints(1));
          }
        });
    refuses(
        "the buffer of rank .'s File.writeAllBegin @ was changed before .* @",
        world -> {
          ParallelFile file = open.apply(world);
          int[] data = {1};
          file.writeAllBegin(Buf.of(data));
          data[0]++;
          file.writeAllEnd();
        });
    refuses(
        "the buffer @ is still in use by rank .'s File.ireadAt @",
        world -> {
          Buf data = ints(1);
          open.apply(world).ireadAt(0, data);
          world.bcast(data, 0);
        });
  }

  @Test
  void collectivesAndWindowsOwnTheirBuffers() {
    refuses(
        "the buffer of rank .'s iallreduce @ was changed",
        world -> {
          int[] data = {1};
          Request sum = world.iallreduce(Buf.of(data), ints(1), Op.SUM);
          data[0]++;
          sum.await();
        });
    refuses(
        "the buffer @ is still in use by rank .'s allreduceInit @",
        world -> {
          Buf data = ints(1);
          world.allreduceInit(data, Op.SUM).start();
          world.irecv(data, 0, 0);
        });
    refuses(
        "the buffer of rank .'s Window.put @ was changed before .* @",
        world -> {
          Window window = world.allocateWindow(8);
          int[] data = {1};
          window.lockAll();
          window.put(Buf.of(data), 0, 0);
          window.flush(1);
          data[0]++;
          window.unlockAll();
        });
    refuses(
        "the buffer @ is still in use by rank .'s Window.get @",
        world -> {
          Window window = world.allocateWindow(8);
          Buf data = ints(1);
          window.lockAll();
          window.get(data, 0, 0);
          window.get(data, 1, 0);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "TCP"})
  void unfinishedWorkIsListed(Layout layout) {
    String list =
        check(
            layout,
            3,
            world -> {
              if (world.rank() == 1) {
                world.send(ints(1), 2, 8);
                world.irecv(ints(1), 0, 0);
              }
            });
    assertThat(list.lines().map(line -> line.replaceAll("java:\\d+", "java")))
        .containsExactly(
            "cohort: the check found unfinished work",
            "  never completed: rank 1's irecv on MPI_COMM_WORLD at CheckTest.java",
            "  never received: rank 1's send to rank 2 with tag 8 on MPI_COMM_WORLD at CheckTest.java");
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "MIXED"})
  void aCorrectProgramIsClean(Layout layout) {
    assertThat(check(layout, 3, CheckTest::correct)).isEmpty();
  }

  private static void correct(Comm world) throws Exception {
    int next = (world.rank() + 1) % 3;
    int last = (world.rank() + 2) % 3;
    assertThat(world.session().world()).isSameAs(world);
    assertThat(world.compare(world.dup())).isEqualTo(Comparison.CONGRUENT);

    // Equal bytes of different types under one tag, completed in the other order.
    Request first = world.irecv(ints(1), last, 0);
    Request second = world.irecv(Buf.of(new float[1]), last, 0);
    world.send(ints(1), next, 0);
    world.send(Buf.of(new float[1]), next, 0);
    second.await();
    first.toFuture().get();

    int[] grid = new int[4];
    Datatype column = Datatype.INT.vector(2, 1, 2);
    PersistentRequest in = world.recvInit(Buf.of(grid, 0, 1, column), last, 1);
    PersistentRequest out = world.sendInit(Buf.of(grid, 1, 1, column), next, 1);
    for (int step = 1; step < 4; step++) {
      grid[1] = step;
      PersistentRequest.startAll(in, out);
      Request.awaitAll(null, in, out);
      assertThat(grid[0]).isEqualTo(step);
    }
    world.sendrecvReplace(Buf.of(new int[] {world.rank()}), next, 2, last, 2);
    Request probed = world.isend(ints(1), next, 3);
    world.mprobe(last, 3).recv(ints(1));
    probed.await();
    Request unwanted = world.irecv(ints(1), last, 4);
    Request unsent = world.isend(ints(1), next, 5);
    unwanted.cancel();
    unsent.cancel();
    assertThat(Request.awaitAll(unwanted, unsent)).allMatch(Status::cancelled);
    world.send(ints(1), Comm.PROC_NULL, 0);
    world.recv(ints(1), Comm.PROC_NULL, 0);

    boolean root = world.rank() == 1;
    world.gather(root ? Collectives.IN_PLACE : ints(2), root ? ints(6) : null, 1);
    world.scatter(root ? ints(6) : null, root ? Collectives.IN_PLACE : ints(2), 1);
    world.reduce(ints(2), root ? ints(2) : null, Op.SUM, 1);
    assertThat(world.allgatherObjects("a", String.class)).containsExactly("a", "a", "a");
    assertThat(world.idup().toValueFuture().get().allreduce(1, Op.SUM)).isEqualTo(3);
    try (Window window = world.split(0, 0).allocateWindow(8)) {
      window.fence();
      window.put(Buf.of(grid, 0, 1), next, 0);
      window.fence();
      window.lockAll();
      window.get(Buf.of(grid, 0, 1), next, 0);
      window.flushLocal(next);
      window.rget(Buf.of(grid, 0, 1), next, 0).await();
      window.get(Buf.of(grid, 0, 1), next, 0);
      window.unlockAll();
    }
    world.ialltoall(Buf.of(grid, 0, 3)).await();
    world.allgatherv(ints(world.rank()), Parts.of(ints(3), new int[] {0, 1, 2}));

    Request object = world.isendObject(7, next, 6);
    assertThat(world.recvObject(Integer.class, last, 6)).isEqualTo(7);
    object.await();

    Comm inter = inter(world);
    int from = world.rank() == 0 ? 0 : root ? Comm.ROOT : Comm.PROC_NULL;
    inter.scatter(ints(2), ints(2), from);
    inter.reduce(ints(2), ints(2), Op.SUM, from);
    inter.allgather(ints(world.rank() == 0 ? 4 : 2), ints(4));
    inter.merge(world.rank() == 0);
  }
}
