package cohort;

import static cohort.testing.Comms.assertApart;
import static cohort.testing.Comms.assertReaches;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class SessionTest {
  @OnEveryLayout
  void ranksNeedNotOpenTheSameSessions(Layout layout) {
    layout.run(
        3,
        world -> {
          for (int extra = 0; extra < world.rank(); extra++) {
            world.session().openSession().close();
          }
          try (Session session = world.session().openSession()) {
            Comm made = session.createFromGroup(session.group(Session.WORLD).incl(2, 0, 1), "app");
            assertReaches(made, world, 2, 0, 1);
            assertThat(made.session()).isSameAs(session);
            assertThat(session.world()).isSameAs(session.world());
            assertApart(world, session.world());
            assertThat(session.self().compare(world.session().self()))
                .isEqualTo(Comparison.CONGRUENT);
          }
          world.barrier();
        });
  }

  @Test
  void describesTheJob() {
    Mpi.runThreads(
        3,
        world -> {
          Session session = world.session();
          assertThat(session.processSets())
              .extracting(name -> session.processSetInfo(name).number("mpi_size").orElseThrow())
              .containsExactly(3L, 1L, 3L, 3L);
          assertThat(session.group(Session.SELF)).isEqualTo(world.group().incl(world.rank()));
          assertThat(session.info().get("thread_level")).contains("MPI_THREAD_MULTIPLE");
          assertThat(session.environment().asMap())
              .containsEntry("maxprocs", "3")
              .containsEntry("host", Mpi.processorName());
          assertThat(session.appNumber()).isZero();
          assertThat(session.universeSize()).isGreaterThanOrEqualTo(3);
          assertFails(
              ErrorClass.ARG, () -> session.group("mpi://MOON"), "mpi://MOON", Session.WORLD);
          assertFails(
              ErrorClass.GROUP,
              () -> session.createFromGroup(Group.empty(), "x"),
              "not in the group");
        });
  }

  @Test
  void closingDeletesTheAttributesOfSelfFirst() {
    Mpi.runThreads(
        2,
        world -> {
          Session session = world.session().openSession();
          Comm all = session.world();
          List<String> deleted = new ArrayList<>();
          for (String name : List.of("older", "newer")) {
            session
                .self()
                .setAttribute(
                    AttributeKey.<String>of(name)
                        .onDelete(
                            (_, value) ->
                                deleted.add(value + all.allreduce(1, Op.SUM) + session.isClosed())),
                    name);
          }
          all.setAttribute(
              AttributeKey.<String>of("last").onDelete((_, value) -> deleted.add(value)), "world");
          session.close();
          session.close();
          assertThat(deleted).containsExactly("newer2false", "older2false", "world");
          assertThat(session.isClosed()).isTrue();
          assertFails(ErrorClass.SESSION, session::processSets, "closed");
          assertFails(ErrorClass.COMM, all::barrier, "freed");
        });
  }

  @Test
  void itsSendBufferServesItsOwnCommunicators() {
    Mpi.runThreads(
        1,
        world -> {
          try (Session session = world.session().openSession()) {
            Comm comm = session.self().split(0, 0);
            session.sendBuffer().attach(16);
            Buf large = Buf.of(new long[3]);
            assertFails(ErrorClass.BUFFER, () -> comm.bsend(large, 0, 0), "24 bytes");
            world.bsend(large, 0, 0);
            world.recv(large, 0, 0);
            assertThat(session.sendBuffer().detach()).isEqualTo(16);
            comm.bsend(large, 0, 0);
            assertThat(comm.recv(large, 0, 0).bytes()).isEqualTo(24);
          }
        });
  }

  @Test
  void anotherThreadCompletesAGeneralizedRequest() {
    Mpi.runThreads(
        1,
        world -> {
          GeneralizedRequest request = world.session().startRequest();
          Request receive = world.irecv(Buf.EMPTY, 0, 0);
          assertThat(request.test()).isEmpty();
          Thread waiter = Thread.currentThread();
          Thread.ofPlatform()
              .start(
                  () -> {
                    while (waiter.getState() == Thread.State.RUNNABLE) {
                      LockSupport.parkNanos(1_000_000);
                    }
                    request.complete(
                        Status.EMPTY.withSource(4).withTag(5).withElements(Datatype.INT, 6));
                  });
          assertThat(Request.awaitAny(receive, request))
              .contains(new Request.Completion(1, new Status(4, 5, 24, false)));
          assertFails(ErrorClass.REQUEST, request::complete, "complete already");
        });
  }

  @Test
  void aGeneralizedRequestCanBeCancelledOrFail() {
    Mpi.runThreads(
        1,
        world -> {
          GeneralizedRequest stopped =
              world
                  .session()
                  .startRequest(request -> request.complete(Status.EMPTY.withCancelled(true)));
          stopped.cancel();
          stopped.cancel();
          assertThat(stopped.await().cancelled()).isTrue();
          GeneralizedRequest failed = world.session().startRequest();
          Exception cause = new IllegalStateException("disk on fire");
          failed.completeExceptionally(cause);
          assertThatThrownBy(failed::await).isInstanceOf(MpiException.class).hasCause(cause);
        });
  }

  @Test
  void tellsTheTimeAndGivesMemory() throws InterruptedException {
    double start = Mpi.wtime();
    Thread.sleep(5);
    assertThat(Mpi.wtime() - start).isBetween(0.004, 60.0);
    assertThat(Mpi.libraryVersion()).startsWith("Cohort").contains("MPI 5.0");
    assertThat(Mpi.allocMem(3).address() % 64).isZero();
    String hint = "mpi_minimum_memory_alignment";
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment page = Mpi.allocMem(10, Info.of(hint, " 4096 "), arena);
      assertThat(page.address() % 4096).isZero();
      assertFails(ErrorClass.INFO_VALUE, () -> Mpi.allocMem(1, Info.of(hint, "24"), arena), "24");
      assertFails(ErrorClass.NO_MEM, () -> Mpi.allocMem(1L << 60, Info.EMPTY, arena), "allocMem");
    }
    assertFails(ErrorClass.SIZE, () -> Mpi.allocMem(-1), "-1");
  }
}
