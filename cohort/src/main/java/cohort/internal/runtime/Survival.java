package cohort.internal.runtime;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.engine.Engine;
import cohort.internal.job.Job;
import cohort.internal.job.Kin;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.memory.MemoryTransport;
import cohort.internal.transport.memory.Vigil;
import org.jspecify.annotations.Nullable;

/**
 * Lets a process outlive the others. The launcher declares deaths, on an exit or on another
 * process's word, so all survivors hear of the same ones. A {@link Vigil} only learns sooner of an
 * exit.
 */
final class Survival {
  private Survival() {}

  static boolean isWanted(Settings settings) {
    return switch (settings.text(Setting.FAULT_TOLERANCE)) {
      case "no" -> false;
      case "ulfm" -> true;
      default -> throw settings.refuse(Setting.FAULT_TOLERANCE, "ulfm or no");
    };
  }

  /** Null unless the job goes on after a death, and this host can tell of one early. */
  static @Nullable Vigil keepVigil(Job job, Engine engine) {
    return engine.deaths.areTolerated()
            && engine.transports().getFirst() instanceof MemoryTransport memory
        ? memory.keepVigil(job.size(), engine.deaths::declare)
        : null;
  }

  /** Of a death beyond its kin, a process hears from the other job or from its own leader. */
  static void accuse(Job job, ProcessId self, ProcessId accused, String reason) {
    Kin kin = job.kin(self.job());
    if (kin.includes(accused.job())) {
      job.accuse(kin.firstOf(accused.job()) + accused.rank(), reason);
    }
  }

  static void arrange(Job job, Engine engine) {
    Kin kin = job.kin(engine.process.job());
    engine.deaths.tolerate((process, reason) -> accuse(job, engine.process, process, reason));
    if (!job.reportDeaths(
            (first, rank) -> engine.deaths.declare(new ProcessId(kin.jobAt(first), rank)))
        && job.size() > 1) {
      throw new MpiException(
          ErrorClass.UNSUPPORTED_OPERATION,
          "init: this launcher ends a job when a process dies; use Cohort's mpirun --with-ft ulfm");
    }
  }
}
