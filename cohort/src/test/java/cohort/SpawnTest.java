package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.comm.CommHandle;
import cohort.testing.Child;
import cohort.testing.Footprint;
import cohort.testing.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Spawns real JVMs from jobs inside this one. */
class SpawnTest {
  private static List<String> facts(Comm children) {
    return IntStream.range(0, children.remoteSize())
        .mapToObj(child -> children.recvObject(String.class, child, 0))
        .toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"PROCESSES", "MIXED"})
  void twoParentsSpawnThreeChildrenWithRootOne(Layout layout) {
    layout.run(
        2,
        world -> {
          Spawned spawned =
              world.spawn(world.rank() == 1 ? Child.doing("merge").times(3) : null, 1);
          assertThat(spawned.errorCodes()).containsExactly(0, 0, 0);
          assertThat(spawned.children().isPresent()).isEqualTo(world.rank() == 1);
          assertThat(spawned.comm().remoteSize()).isEqualTo(3);
          try (Comm all = spawned.comm().merge(false)) {
            List<String> said = all.gatherObjects("parent", String.class, 0);
            if (world.rank() == 0) {
              assertThat(said).containsExactly("parent", "parent", "2 2", "2 3", "2 4");
            }
          }
          spawned.comm().disconnect();
        });
  }

  @Test
  void unitedLaunchesAreOneWorldInUnionOrder() {
    Mpi.runThreads(
        1,
        world -> {
          Children three = world.session().launch(Child.doing("facts").times(3));
          Children two = world.session().launch(Child.doing("facts").times(2));
          Children all = two.union(three);
          assertFails(ErrorClass.ARG, () -> all.union(two), "distinct");
          Comm children = world.iattach(all, 0).get();
          assertThat(facts(children))
              .containsExactly("0/5 app 0", "1/5 app 0", "2/5 app 1", "3/5 app 1", "4/5 app 1");
          assertFails(ErrorClass.ARG, () -> world.attach(two, 0), "attached already");
          // A mapping is a shared-memory link, and a second transport would be TCP.
          assertThat(Footprint.now().mappings()).isGreaterThanOrEqualTo(6);
          assertThat(((CommHandle) world).context().endpoint.engine.transports()).hasSize(1);
          children.disconnect();
          assertThat(all.exitStatuses().get()).containsExactly(0, 0, 0, 0, 0);
        });
  }

  @Test
  void hintsReachTheChildrenAndAChildCanSpawn(@TempDir Path folder) {
    Command hinted =
        Child.doing("setting")
            .with("wdir", folder.toString())
            .with("env", "A=1\r\nCOLOUR=dark $red=\r\n")
            .with("jvm_options", "-XX:TieredStopAtLevel=1 '-Dshape=very round'")
            .with("host", " localhost:1 ")
            .with("unheard_of", "?");
    Mpi.runThreads(
        1,
        world -> {
          try (Comm two =
                  world
                      .ispawnMultiple(
                          List.of(hinted, Child.doing("setting").with(hinted.hints())), 0)
                      .get()
                      .comm();
              Comm relay = world.ispawn(Child.doing("relay"), 0).get().comm()) {
            for (int child = 0; child < 2; child++) {
              Object seen = two.recvObject(Object.class, child, 0);
              assertThat(seen)
                  .isEqualTo(List.of(folder.toRealPath().toString(), "dark $red=", "very round"));
            }
            assertThat(facts(relay)).containsExactly("0/1 app 0");
          }
        });
  }

  @Test
  void aChildThatNeverJoinsFailsEveryParentAndLeavesNothing() throws IOException {
    long before = Footprint.now().processes();
    Layout.PROCESSES.run(
        2,
        world -> {
          Map<List<Command>, String> failures =
              Map.of(
                  List.of(Command.ofClass("no.Such").times(2)),
                      "Could not find or load main class no.Such",
                  List.of(Child.doing("stay"), Child.doing("quit", "3")), "no licence for 3",
                  List.of(Child.doing("quit", "0")), "no licence for 0",
                  List.of(Command.ofWords("no-such-command")), "no command \"no-such-command\"");
          for (var failure : failures.entrySet()) {
            assertFails(
                ErrorClass.SPAWN,
                () -> world.spawnMultiple(failure.getKey(), 1),
                failure.getValue());
            if (world.rank() == 1) {
              assertThat(Footprint.now().processes()).isLessThanOrEqualTo(before);
            }
          }
          world.barrier();
          assertFails(ErrorClass.ARG, () -> world.spawn(null, 0), "no command");
          assertFails(
              ErrorClass.ARG,
              () -> world.ispawn(Child.doing("stay").times(0), 0).get(),
              "0 copies");
          assertThat(world.spawn(Child.doing("stay"), 0).comm().remoteSize()).isEqualTo(1);
        });
  }

  @Test
  void aChildsAbortEndsItsParentOnlyWhileTheyAreConnected() {
    Mpi.runThreads(
        1,
        world -> {
          Spawned spawned = world.spawn(Child.doing("abort later").times(2), 0);
          spawned.comm().disconnect();
          assertThat(spawned.children().orElseThrow().exitStatuses().get()).doesNotContain(0);
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(1);
        });
    assertFails(
        ErrorClass.PROC_ABORTED,
        () -> Mpi.runThreads(2, world -> world.spawn(Child.doing("abort"), 0).comm().barrier()),
        "a connected job has ended",
        "aborted the job");
  }

  @Test
  void anyCommandRunsAndReportsItsStatusOrIsKilled(@TempDir Path folder) throws IOException {
    Path script =
        Files.writeString(folder.resolve("leave"), "#!/bin/sh\nexit $((PMI_RANK + $1))\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Mpi.runThreads(
        1,
        world -> {
          Session session = world.session();
          Command leave = Command.ofWords("leave", "4").times(2).with("path", folder.toString());
          assertThat(session.launch(leave).exitStatuses().get()).containsExactly(4, 5);
          assertThat(session.launch(leave.detached()).exitStatuses().get()).containsExactly(4, 5);
          assertThat(session.launch(Command.ofWords("leave")).exitStatuses().get())
              .containsExactly(127);
          Children sleepers = session.launch(Command.ofWords("sleep", "600").times(2));
          assertThat(sleepers.exitStatuses()).isNotDone();
          sleepers.kill();
          assertThat(sleepers.exitStatuses().get()).containsExactly(137, 137);
        });
  }

  @Test
  void aDetachedUnionIsAJobWithNoParentAndAWaitingChildEndsWithItsParent(@TempDir Path folder)
      throws Exception {
    Footprint before = Footprint.now();
    Mpi.runThreads(
        1,
        world -> {
          Command alone = Child.doing("alone", folder.toString());
          Children both = world.session().launch(alone).union(world.session().launch(alone));
          both.detach();
          assertThat(both.exitStatuses().get()).containsExactly(0, 0);
          assertThat(world.session().launch(Child.doing("stay")).size()).isEqualTo(1);
        });
    assertThat(List.of(folder.resolve("0"), folder.resolve("1")))
        .allSatisfy(file -> assertThat(file).hasContent("2 false"));
    before.awaitReturn();
  }

  /** The property cohort.test.rounds makes it longer. */
  @Test
  void roundsFromSeveralParentsAtOnceLeaveNothing() {
    int[] message = IntStream.range(0, Child.LONG).toArray();
    Layout.PROCESSES.run(
        2,
        world -> {
          world.barrier();
          Footprint before = world.rank() == 0 ? Footprint.now() : null;
          world.barrier();
          for (int round = Integer.getInteger("cohort.test.rounds", 5); round > 0; round--) {
            Comm child = world.session().self().spawn(Child.doing("echo"), 0).comm();
            child.sendObject(message, 0, 0);
            assertThat(child.recvObject(int[].class, 0, 0)).isEqualTo(message);
            child.disconnect();
          }
          world.barrier();
          if (before != null) {
            before.awaitReturn();
          }
          world.barrier();
        });
  }
}
