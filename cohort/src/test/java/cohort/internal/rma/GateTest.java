package cohort.internal.rma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Mpi;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Engine;
import cohort.internal.os.NativeWords;
import java.lang.foreign.Arena;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** Rank 0 is this process. Rank 1 is another, whose steps are taken here under its id. */
class GateTest {
  private interface Scene {
    void play(Gate own, Gate others, Gate elsewhere, ProcessHandle other) throws Exception;
  }

  private final Region region =
      new Region(Arena.ofAuto().allocate(Region.PAGE, Region.PAGE), new int[] {0, 1}, 2);

  private void stage(Scene scene) throws Exception {
    Process other = new ProcessBuilder("cat").start();
    try {
      stage(other.toHandle(), scene);
    } finally {
      other.destroyForcibly();
    }
  }

  private void stage(ProcessHandle other, Scene scene) {
    long own = Gate.nameOf(ProcessHandle.current().pid());
    Mpi.runThreads(
        1,
        world -> {
          Engine engine = ((CommHandle) world).context().endpoint.engine;
          scene.play(
              new Gate(engine, region, 0, own),
              new Gate(engine, region, 0, Gate.nameOf(other.pid())),
              new Gate(engine, region, 1, own),
              other);
        });
  }

  private static CompletableFuture<Void> begin(Runnable step) {
    return CompletableFuture.runAsync(step, Thread.ofPlatform().daemon()::start);
  }

  private static void assertWaitsFor(Runnable step, Runnable event) throws Exception {
    CompletableFuture<Void> taken = begin(step);
    assertThatThrownBy(() -> taken.get(100, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    event.run();
    assertThat(taken).succeedsWithin(30, TimeUnit.SECONDS);
  }

  @Test
  void closingExcludesAllOthersOnThatPartOnly() throws Exception {
    stage(
        (own, others, elsewhere, _) -> {
          others.enter(region.row(1));
          own.enter(region.row(0));
          own.leave(region.row(0));
          elsewhere.close();
          assertWaitsFor(own::close, () -> others.leave(region.row(1)));
          assertWaitsFor(others::close, own::open);
          assertWaitsFor(() -> own.enter(region.row(0)), others::open);
        });
  }

  @Test
  void holderThatDiesIsPassed() throws Exception {
    stage(
        (own, others, _, other) -> {
          others.close();
          assertWaitsFor(() -> own.enter(region.row(0)), other::destroyForcibly);
          own.leave(region.row(0));
          others.close();
          own.close();
        });
  }

  @Test
  void holderThatNobodyBuriesIsPassed() throws Exception {
    Process parent = new ProcessBuilder("sh", "-c", "sleep 99 & echo $!; exec sleep 99").start();
    ProcessHandle child =
        ProcessHandle.of(Long.parseLong(parent.inputReader().readLine())).orElseThrow();
    try {
      stage(
          child,
          (own, others, _, _) -> {
            others.close();
            assertWaitsFor(own::close, child::destroyForcibly);
          });
    } finally {
      child.destroyForcibly();
      parent.destroyForcibly();
    }
  }

  @Test
  void holderWhoseIdAnotherProcessHasInheritedIsPassed() throws Exception {
    stage(
        (own, _, _, heir) -> {
          long earlierStart = 1L << 31;
          long ticket = (Gate.nameOf(heir.pid()) ^ earlierStart) + 1;
          NativeWords.setRelease(region.memory, Region.gateWords(0), ticket);
          assertThat(begin(own::close)).succeedsWithin(30, TimeUnit.SECONDS);
        });
  }

  @Test
  void entrantThatDiesIsPassed() throws Exception {
    stage(
        (own, others, _, other) -> {
          others.enter(region.row(1));
          assertWaitsFor(own::close, other::destroyForcibly);
        });
  }
}
