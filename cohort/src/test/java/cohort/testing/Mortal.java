package cohort.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Comm;
import cohort.Mpi;
import cohort.ProcessFailedException;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs inside the test's JVM whose processes can die. */
public final class Mortal {
  /** Runs a test method on each {@link Layout} that has a process for each rank. */
  @Target(ElementType.METHOD)
  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @EnumSource(value = Layout.class, names = "THREADS", mode = EnumSource.Mode.EXCLUDE)
  public @interface Test {}

  private Mortal() {}

  public static void run(Layout layout, int ranks, Mpi.Program program) {
    layout.run(ranks, settings -> settings.with(Setting.FAULT_TOLERANCE, "ulfm"), program);
  }

  /** Collective: these ranks die once all have come here, and no survivor's call fails by it. */
  public static void kill(Comm comm, int... victims) {
    // Unlike a barrier, an agreement completes on every survivor.
    var _ = comm.shrink();
    for (int victim : victims) {
      if (comm.rank() == victim) {
        throw new ThreadRanks.Crash();
      }
    }
  }

  public static void awaitDeaths(Comm comm, int count) {
    while (comm.failedGroup().size() < count) {
      LockSupport.parkNanos(200_000);
    }
  }

  public static void assertMeetsDeath(ThrowingCallable call, String... words) {
    assertThatThrownBy(call)
        .isInstanceOf(ProcessFailedException.class)
        .hasMessageContainingAll(words.length == 0 ? new String[] {""} : words);
  }
}
