package cohort.internal.runtime;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.engine.Engine;
import cohort.internal.job.Job;
import cohort.internal.job.Secrets;
import cohort.internal.os.Host;
import cohort.internal.os.Libc;
import cohort.internal.settings.Settings;
import cohort.internal.transport.Directory;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.Transport;
import cohort.internal.transport.tcp.Listening;
import cohort.internal.transport.tcp.Sockets;
import cohort.internal.transport.tcp.TcpTransport;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Adds TCP to a job in which some processes cannot share memory. No other job loads this. */
final class Networking {
  /** If a peer has died, its launcher knows more about why, and gets this long to say it first. */
  private static final Duration LAUNCHERS_TURN = Duration.ofMillis(250);

  private Networking() {}

  /** Collective over the job. Adds everyone's network address to the directory. */
  static Transport start(
      Job job, ProcessId self, Directory directory, Settings settings, boolean nativeCalls) {
    Duration timeout = Sockets.timeout(settings);
    byte[] secret = job.secret();
    Set<String> networks = new HashSet<>();
    for (int rank = 0; rank < job.size(); rank++) {
      networks.add(
          directory.card(new ProcessId(self.job(), rank)).addresses().get(TcpTransport.NETWORK));
    }
    try {
      Listening listening = new Listening(settings, networks.size() > 1);
      try {
        List<String> addresses = job.exchange(listening.address());
        for (int rank = 0; rank < addresses.size(); rank++) {
          ProcessId process = new ProcessId(self.job(), rank);
          directory.add(
              process, directory.card(process).with(TcpTransport.NAME, addresses.get(rank)));
        }
        return new TcpTransport(
            listening,
            self,
            directory,
            secret,
            timeout,
            nativeCalls,
            (lost, reason) -> lose(job, settings, self, lost, reason));
      } catch (IOException | RuntimeException e) {
        listening.close();
        throw e;
      }
    } catch (IOException e) {
      throw new MpiException(
          ErrorClass.OTHER, "init: cannot listen for TCP on " + Host.name() + ": " + e, e);
    }
  }

  /** For one process alone, which needs TCP only to reach other jobs, and has its own secret. */
  static TcpTransport startLate(Job job, Engine engine, Listening listening) throws IOException {
    try {
      return new TcpTransport(
          listening,
          engine.process,
          engine.directory,
          Secrets.create(),
          Sockets.timeout(engine.settings),
          Libc.isAllowed(engine.settings),
          (lost, reason) -> lose(job, engine.settings, engine.process, lost, reason));
    } catch (IOException | RuntimeException e) {
      listening.close();
      throw e;
    }
  }

  private static void lose(
      Job job, Settings settings, ProcessId self, ProcessId lost, String reason) {
    if (!Survival.isWanted(settings)) {
      endJob(job, reason);
    } else {
      Survival.accuse(job, self, lost, reason);
    }
  }

  private static void endJob(Job job, String reason) {
    Runnable abort =
        () -> {
          LockSupport.parkNanos(LAUNCHERS_TURN.toNanos());
          try {
            job.abort(1, reason);
          } catch (MpiException endedWithinThisJvm) {
            // The thread that started the job throws it.
          }
        };
    Thread.ofPlatform().name("process " + job.rank()).daemon().start(abort);
  }
}
