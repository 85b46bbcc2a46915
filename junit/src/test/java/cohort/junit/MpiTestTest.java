package cohort.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cohort.Buf;
import cohort.Comm;
import cohort.Op;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.AssertionFailedError;

class MpiTestTest {
  @Disabled("These are run, and some are meant to fail, within the tests below")
  static class Samples {
    private final Queue<Integer> ran = new ConcurrentLinkedQueue<>();

    @MpiTest(ranks = {1, 3})
    void passes(TestInfo info, Comm world) {
      assertThat(info.getDisplayName()).startsWith(world.allreduce(1, Op.SUM) + " rank");
      ran.add(world.rank());
    }

    @AfterEach
    void eachRankRanOnce(TestInfo info) {
      if (info.getTestMethod().orElseThrow().getName().equals("passes")) {
        assertThat(ran).doesNotHaveDuplicates().hasSize(info.getDisplayName().charAt(0) - '0');
      }
    }

    @MpiTest(ranks = 4)
    void failsOnOneRank(Comm world) {
      assertEquals(false, world.rank() == 2);
      world.barrier();
    }

    @MpiTest(ranks = 2)
    void throwsAChecked(Comm world) throws IOException {
      throw new IOException("no disk for " + world.size());
    }

    @MpiTest(ranks = 2)
    void assumes(Comm world) {
      assumeTrue(world.size() > 2);
    }

    @MpiTest(ranks = 2)
    void aborts(Comm world) {
      world.abort(3);
    }

    @MpiTest(ranks = 3, timeoutSeconds = 3)
    void hangs(Comm world) {
      if (world.rank() > 0) {
        world.recv(Buf.EMPTY, 0, 0);
      }
    }

    @MpiTest(ranks = {2, 0})
    void hasNoRanks(Comm world) {
      world.barrier();
    }
  }

  /** The results of a sample's tests, and of any container that did not succeed. */
  private static List<TestExecutionResult> run(String method, Class<?>... parameters) {
    List<TestExecutionResult> results = new ArrayList<>();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectMethod(Samples.class, method, parameters))
                .configurationParameter("junit.jupiter.conditions.deactivate", "*Disabled*")
                .build(),
            new TestExecutionListener() {
              @Override
              public void executionFinished(TestIdentifier id, TestExecutionResult result) {
                if (id.isTest() || result.getStatus() != Status.SUCCESSFUL) {
                  results.add(result);
                }
              }
            });
    return results;
  }

  private static Throwable failureOf(String method) {
    List<TestExecutionResult> results = run(method, Comm.class);
    assertThat(results).map(TestExecutionResult::getStatus).containsExactly(Status.FAILED);
    return results.getFirst().getThrowable().orElseThrow();
  }

  @Test
  void runsOnceForEachCount() {
    assertThat(run("passes", TestInfo.class, Comm.class))
        .map(TestExecutionResult::getStatus)
        .containsExactly(Status.SUCCESSFUL, Status.SUCCESSFUL);
  }

  @Test
  void reportsTheFirstFailingRanksOwnException() {
    assertThat(failureOf("failsOnOneRank"))
        .isInstanceOf(AssertionFailedError.class)
        .hasStackTraceContaining("rank 2 failed");
    assertThat(failureOf("throwsAChecked")).isInstanceOf(IOException.class);
    assertThat(failureOf("aborts")).hasMessageContaining("status 3");
  }

  @Test
  void aFailedAssumptionSkips() {
    assertThat(run("assumes", Comm.class))
        .map(TestExecutionResult::getStatus)
        .containsExactly(Status.ABORTED);
  }

  @Test
  void aHangFailsWithTheStacksOfTheRanksThatWereLeft() {
    Throwable hang = failureOf("hangs");
    assertThat(hang).hasMessage("ranks [1, 2] of 3 had not finished after 3 s");
    assertThat(hang.getSuppressed())
        .hasSize(2)
        .allSatisfy(rank -> assertThat(rank).hasStackTraceContaining("Samples.hangs"));
    assertThat(Thread.getAllStackTraces().keySet()).map(Thread::getName).doesNotContain("rank-1");
  }

  @Test
  void aCountBelowOneIsRefused() {
    assertThat(failureOf("hasNoRanks")).hasMessageContainingAll("[2, 0]", "1 or more");
  }
}
