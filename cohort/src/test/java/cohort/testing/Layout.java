package cohort.testing;

import cohort.Mpi;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The ways to lay a test's ranks out, all inside the test's JVM. */
public enum Layout {
  /** Endpoints of one process. */
  THREADS,
  /** A process each, joined by shared memory. */
  PROCESSES,
  /** The same with no native calls, and with as little memory as 16 ranks get in 64 MB. */
  PORTABLE,
  /** A process each, joined by TCP. */
  TCP,
  /** A process each, dealt to two pretended hosts as a b a a b a; b makes no native calls. */
  MIXED;

  public void run(int ranks, Mpi.Program program) {
    run(ranks, UnaryOperator.identity(), program);
  }

  /** Runs with some settings changed. */
  public void run(int ranks, UnaryOperator<Settings> change, Mpi.Program program) {
    if (this == THREADS) {
      ThreadRanks.run(ranks, change.apply(settings(0)), program);
    } else {
      List<Settings> processes =
          IntStream.range(0, ranks).mapToObj(this::settings).map(change).toList();
      ThreadRanks.run(processes, 1, program);
    }
  }

  private Settings settings(int rank) {
    Settings usual = Settings.ofThisJvm();
    return switch (this) {
      case THREADS, PROCESSES -> usual;
      case PORTABLE -> usual.with(Setting.NATIVE, false).with(Setting.SHARED_MEMORY, 3 << 20);
      case TCP -> usual.with(Setting.TRANSPORT, "tcp");
      case MIXED ->
          rank % 3 == 1
              ? usual.with(Setting.HOST, "b").with(Setting.NATIVE, false)
              : usual.with(Setting.HOST, "a");
    };
  }
}
