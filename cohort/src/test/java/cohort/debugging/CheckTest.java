package cohort.debugging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Collectives;
import cohort.Comm;
import cohort.Comparison;
import cohort.Datatype;
import cohort.Mpi;
import cohort.Op;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.Status;
import cohort.Window;
import cohort.internal.settings.Setting;
import cohort.testing.Layout;
import org.junit.jupiter.api.Test;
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
        "the buffer of rank .'s isend .* @ was changed before the request was completed @",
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

  @Test
  void sendsMustNotRelyOnBuffering() {
    refuses(
        "(?s)works only if it is buffered.*rank 0: send to rank 1 .* @.*rank 1: send to rank 0 .* @",
        world -> {
          world.send(ints(1), 1 - world.rank(), 0);
          world.recv(ints(1), 1 - world.rank(), 0);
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
      window.put(ints(1), next, 0);
      window.fence();
    }
  }
}
