package cohort.launcher;

import static cohort.launcher.Run.mpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs whose processes get a real SIGKILL. */
class FaultToleranceTest {
  private static Run.Result run(int ranks, String transport, Class<?> main, Object... args)
      throws Exception {
    return mpirun(
        "--with-ft",
        "ulfm",
        "--transport",
        transport,
        "-np",
        ranks,
        "java",
        "-cp",
        Run.TEST_CLASSES,
        main.getName(),
        List.of(args));
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "tcp"})
  void theOthersGoOnWhenOneOfFourDies(String transport) throws Exception {
    Run.Result result = run(4, transport, Mortals.class, "one");
    result.assertFailed(0, "mpirun: rank 2 was killed by signal 9");
    assertThat(result.out().lines())
        .containsExactlyInAnyOrder("0 true 1 true", "1 true 0 true", "3 true 3 true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "tcp"})
  void duplicatesAreAcknowledgedAndRevokedOneByOne(String transport) throws Exception {
    Run.Result result = run(3, transport, Mortals.class, "duplicates");
    result.assertFailed(0, "rank 2 was killed");
    assertThat(result.out().lines())
        .hasSize(2)
        .containsOnly("acknowledged: false, other: true, revoked: true, other's sum: 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "tcp"})
  void aRankThatIsFinalizingAnswersALateVoteAndIsNotDead(String transport) throws Exception {
    Run.Result result = run(4, transport, Mortals.class, "late");
    result.assertFailed(0, "rank 1 was killed");
    assertThat(result.out()).isEqualTo("agreed: 16, dead: [1]\n");
  }

  @Test
  void aPauseBeyondTheHostTimeoutIsNoDeath() throws Exception {
    List<Object> job = List.of("--with-ft", "ulfm", "-np", 2, "-x", "COHORT_HOST_TIMEOUT=3");
    List<Object> pause = List.of("java", "-cp", Run.TEST_CLASSES, Mortals.class.getName(), "pause");
    try (Run memory = new Run(Run.MPIRUN, job, pause);
        Run tcp = new Run(Run.MPIRUN, job, "--transport", "tcp", pause)) {
      assertThat(memory.await().lines()).containsExactly("2 live", "2 live");
      assertThat(tcp.await().lines()).containsExactly("2 live", "2 live");
    }
  }

  @Test
  void aProcessThatIsGivenUpHalts() throws Exception {
    Run.Result result = run(2, "auto", Mortals.class, "accuse");
    result.assertFailed(0, "rank 1 was given up: hearsay");
    assertThat(result.out()).isEqualTo("true\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "tcp"})
  void survivorsShrinkOrValidateAndFinalizeWithoutRankZero(String transport) throws Exception {
    Run.Result result = run(8, transport, Mortals.class, "two");
    result.assertFailed(0, "rank 0 was killed", "rank 5 was killed");
    assertThat(result.out().lines()).hasSize(6).containsOnly("[1, 2, 3, 4, 6, 7] 2 of 8 23");
  }

  @Test
  void anUncaughtExceptionIsADeathAndTheLowestFailedSurvivorGivesTheStatus() throws Exception {
    run(4, "auto", Mortals.class, "throw")
        .assertFailed(11, "out of cheese", "rank 0 exited", "rank 2 exited with status 11");
  }

  @Test
  void aJobWithNoSurvivorFails() throws Exception {
    run(2, "auto", Mortals.class, "all").assertFailed(137, "no process survived");
  }

  @Test
  void abortStillEndsTheJob() throws Exception {
    run(3, "auto", Mortals.class, "abort")
        .assertFailed(7, "rank 0 was", "rank 1 aborted the job: giving up");
  }

  @Test
  void thePoolRunsADeadWorkersTaskAgain() throws Exception {
    Run.Result result = run(3, "auto", Mortals.class, "pool");
    result.assertFailed(0, "rank 2 was killed");
    assertThat(result.out()).isEqualTo("385\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "tcp"})
  void theDeadAreReplacedInTheirPlacesAgainAndAgain(String transport) throws Exception {
    Run.Result result = run(4, transport, Mortals.class, "replace", 0);
    result.assertFailed(0, "rank 0 was killed", "rank 1 was killed", "replacement 4 was killed");
    assertThat(result.out().lines())
        .containsExactlyInAnyOrder(
            "0 [4, 2, 0, 4]", "1 [4, 2, 0, 4]", "2 [4, 2, 0, 4]", "3 [4, 2, 0, 4]");
  }

  @Test
  void replacementsThatNeverJoinAreAnErrorOnEverySurvivor() throws Exception {
    Run.Result result = run(3, "auto", Mortals.class, "replace in vain");
    result.assertFailed(0, "rank 0 was killed");
    assertThat(result.out().lines())
        .hasSize(2)
        .allMatch(line -> line.startsWith("SPAWN 2 ") && line.contains("exited with status 1"));
  }

  @Test
  void aShortSoakOfReplacements() throws Exception {
    Run.Result result = run(4, "auto", Renewal.class, 1, 3);
    result.assertFailed(0, "was killed by signal 9");
    assertThat(result.out().lines()).hasSize(4).containsOnly("size: 4");
  }

  @Test
  void onlyUlfmIsKnown() throws Exception {
    assertThat(mpirun("--with-ft", "magic", "true").err()).contains("\"magic\", but must be ulfm");
  }

  /** Each job has ten kills. Every four seeds pair both transports with both orders of death. */
  static Stream<Arguments> soaks() {
    return IntStream.rangeClosed(1, Integer.getInteger("soak.jobs", 2))
        .mapToObj(seed -> Arguments.of(seed % 4 < 2 ? "auto" : "tcp", seed));
  }

  @ParameterizedTest
  @MethodSource("soaks")
  void aShortSoak(String transport, int seed, @TempDir Path folder) throws Exception {
    Run.Result result = run(12, transport, Soak.class, seed, folder);
    result.assertFailed(0, "was killed by signal 9");
    assertThat(result.out().lines()).containsExactly("survivors: 2", "survivors: 2");
  }
}
