package cohort.internal.runtime;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.engine.Engine;
import cohort.internal.job.Job;
import cohort.internal.os.Host;
import cohort.internal.os.Libc;
import cohort.internal.os.SharedMemory;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.internal.tools.Toolbox;
import cohort.internal.transport.Card;
import cohort.internal.transport.Directory;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.Transport;
import cohort.internal.transport.memory.MemoryTransport;
import cohort.internal.transport.tcp.TcpTransport;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Builds a process's engine: makes its transports, and trades cards with the rest of its job. */
final class Assembly {
  private Assembly() {}

  /** Collective over the job. */
  static Engine start(Job job, Settings settings) {
    boolean nativeCalls = Libc.isAllowed(settings);
    boolean sharing = sharesMemory(settings);
    long budget = settings.number(Setting.SHARED_MEMORY);
    int cores = cores(settings);
    SharedMemory memory = createMemory(job, nativeCalls);
    Map<String, String> addresses = new HashMap<>();
    if (sharing && memory.address() != SharedMemory.UNSHARED) {
      addresses.put(MemoryTransport.NAME, Long.toString(memory.address()));
    }
    addresses.put(TcpTransport.NETWORK, Host.network());
    if (!settings.tools().isEmpty()) {
      addresses.put(Toolbox.ON_CARD, settings.tools());
    }
    Card own = new Card(Host.identity(Host.name(settings)), cores, addresses);

    List<Introduction> everyone;
    try {
      everyone = introduce(job, own, settings);
    } catch (RuntimeException e) {
      memory.close();
      throw e;
    }
    long jobId = everyone.getFirst().jobId();
    List<Card> cards = Introduction.cards(everyone);
    Directory directory = new Directory();
    int processesOnHost = 0;
    boolean allShare = true;
    for (int rank = 0; rank < cards.size(); rank++) {
      Card card = cards.get(rank);
      directory.add(new ProcessId(jobId, rank), card);
      processesOnHost += card.host().equals(own.host()) ? 1 : 0;
      allShare &=
          card.host().equals(own.host()) && card.addresses().containsKey(MemoryTransport.NAME);
    }

    ProcessId self = new ProcessId(jobId, job.rank());
    List<Transport> transports = new ArrayList<>();
    transports.add(
        new MemoryTransport(memory, self, directory, budget, processesOnHost, nativeCalls));
    if (!allShare && job.size() > 1) {
      try {
        transports.add(Networking.start(job, self, directory, settings, nativeCalls));
      } catch (RuntimeException e) {
        transports.getFirst().close();
        throw e;
      }
    }
    return new Engine(self, directory, transports, processesOnHost, settings, job::abort);
  }

  private static List<Introduction> introduce(Job job, Card own, Settings settings) {
    BigInteger cpus = settings.number(Setting.CORES) > 0 ? BigInteger.ZERO : Host.allowedCpus();
    // Where a quota rather than the binding limits the JVM, the binding says nothing.
    Introduction mine =
        new Introduction(
            job.givenId().orElse(ThreadLocalRandom.current().nextLong()),
            cpus.bitCount() == own.cores() ? cpus : BigInteger.ZERO,
            own);
    List<Introduction> everyone = new ArrayList<>();
    for (String text : job.exchange(mine.encode())) {
      everyone.add(Introduction.decode(text));
    }
    return everyone;
  }

  private static boolean sharesMemory(Settings settings) {
    return switch (settings.text(Setting.TRANSPORT)) {
      case "auto" -> true;
      case "tcp" -> false;
      default -> throw settings.refuse(Setting.TRANSPORT, "auto or tcp");
    };
  }

  private static SharedMemory createMemory(Job job, boolean nativeCalls) {
    try {
      return job.size() == 1
          ? MemoryTransport.createSoleMemory(nativeCalls)
          : MemoryTransport.createMemory(nativeCalls);
    } catch (IOException e) {
      throw new MpiException(ErrorClass.NO_MEM, "init: cannot create shared memory: " + e, e);
    }
  }

  private static int cores(Settings settings) {
    long set = settings.number(Setting.CORES);
    if (set > Integer.MAX_VALUE) {
      throw settings.refuse(Setting.CORES, "at most " + Integer.MAX_VALUE);
    }
    return set > 0 ? (int) set : Runtime.getRuntime().availableProcessors();
  }
}
