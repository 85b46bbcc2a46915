package cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskPoolTest {
  private static void exercise(TaskPool pool) throws Exception {
    List<TaskPool.Task<Integer>> squares =
        IntStream.range(0, 50).<TaskPool.Task<Integer>>mapToObj(n -> () -> n * n).toList();
    List<Future<Integer>> results = pool.invokeAll(squares);
    for (int n = 0; n < squares.size(); n++) {
      assertThat(results.get(n).get()).isEqualTo(n * n);
    }
    assertThat(pool.invokeAny(squares.subList(3, 4))).isEqualTo(9);
    Future<Integer> failed = pool.submit(() -> Integer.parseInt("seven"));
    assertThatThrownBy(failed::get)
        .cause()
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContaining("seven");
    assertThatThrownBy(pool.submit(() -> new Object())::get)
        .hasMessageContaining("result cannot be serialized");
    Callable<Integer> plain = () -> 1;
    assertThatThrownBy(() -> pool.submit(plain).get())
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.submit((Runnable & Serializable) () -> {}, "done").get()).isEqualTo("done");
  }

  @Test
  void theJobsOtherRanksAreWorkers() {
    Mpi.runThreads(
        3,
        world -> {
          Optional<TaskPool> given = world.taskPool(1);
          assertThat(given.isPresent()).isEqualTo(world.rank() == 1);
          if (given.isPresent()) {
            try (TaskPool pool = given.get()) {
              assertThat(pool.workers()).isEqualTo(2);
              assertThat(pool.submit(() -> Thread.currentThread().getName()).get())
                  .isIn("rank-0", "rank-2");
              exercise(pool);
            }
          }
          world.barrier();
          assertThatThrownBy(() -> world.session().self().taskPool(0))
              .hasMessageContaining("no other rank");
        });
  }

  @Test
  void spawnedWorkersRunTasksAndEndWithThePool() throws Exception {
    Mpi.runThreads(
        1,
        world -> {
          long worker;
          try (TaskPool pool = world.session().spawnPool(2)) {
            worker = pool.submit(() -> ProcessHandle.current().pid()).get();
            assertThat(worker).isNotEqualTo(ProcessHandle.current().pid());
            exercise(pool);
          }
          while (ProcessHandle.of(worker).isPresent()) {
            Thread.sleep(10);
          }
        });
  }
}
