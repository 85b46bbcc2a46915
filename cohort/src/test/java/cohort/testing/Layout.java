package cohort.testing;

import cohort.Mpi;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.util.Collections;
import java.util.function.UnaryOperator;

/** The ways to lay a test's ranks out, all inside the test's JVM. */
public enum Layout {
  /** Endpoints of one process. */
  THREADS,
  /** A process each, joined by shared memory. */
  PROCESSES,
  /** The same with no native calls, and with as little memory as 16 ranks get in 64 MB. */
  PORTABLE;

  public void run(int ranks, Mpi.Program program) {
    run(ranks, UnaryOperator.identity(), program);
  }

  /** Runs with some settings changed. */
  public void run(int ranks, UnaryOperator<Settings> change, Mpi.Program program) {
    Settings settings = Settings.ofThisJvm();
    if (this == PORTABLE) {
      settings = settings.with(Setting.NATIVE, false).with(Setting.SHARED_MEMORY, 3 << 20);
    }
    settings = change.apply(settings);
    if (this == THREADS) {
      ThreadRanks.run(ranks, settings, program);
    } else {
      ThreadRanks.run(Collections.nCopies(ranks, settings), 1, program);
    }
  }
}
