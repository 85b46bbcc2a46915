package cohort.internal.rma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Mpi;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Engine;
import java.lang.foreign.Arena;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** Rank 0 is this process. Rank 1 is another, whose steps are taken here under its id. */
class GateTest {
  private interface Scene {
    void play(Gate own, Gate others, Gate elsewhere, Process other) throws Exception;
  }

  private final Region region =
      new Region(Arena.ofAuto().allocate(Region.PAGE, Region.PAGE), new int[] {0, 1}, 2);

  private void stage(Scene scene) throws Exception {
    Process other = new ProcessBuilder("cat").start();
    long pid = ProcessHandle.current().pid();
    try {
      Mpi.runThreads(
          1,
          world -> {
            Engine engine = ((CommHandle) world).context().endpoint.engine;
            scene.play(
                new Gate(engine, region, 0, pid),
                new Gate(engine, region, 0, other.pid()),
                new Gate(engine, region, 1, pid),
                other);
          });
    } finally {
      other.destroyForcibly();
    }
  }

  private static void assertWaitsFor(Runnable step, Runnable event) throws Exception {
    CompletableFuture<Void> taken =
        CompletableFuture.runAsync(step, Thread.ofPlatform().daemon()::start);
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
  void entrantThatDiesIsPassed() throws Exception {
    stage(
        (own, others, _, other) -> {
          others.enter(region.row(1));
          assertWaitsFor(own::close, other::destroyForcibly);
        });
  }
}
