package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.internal.transport.Directory;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.Transport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One process's endpoints, and what they have in common. Thread-safe. */
public final class Engine implements AutoCloseable {
  /** Ends the whole job. */
  public interface Aborter {
    void abort(int status, String reason);
  }

  public final ProcessId process;
  public final Directory directory;
  public final Settings settings;
  public final Aborter aborter;
  final Background background;

  private final List<Transport> transports;
  private final int otherProcessesOnHost;

  /** Replaced, never changed, so that the background thread can read it without a lock. */
  private volatile List<Endpoint> endpoints = List.of();

  private int nextIndex;
  private volatile boolean crowded;
  private volatile @Nullable String ending;

  /** Takes over the transports, of which the first that reaches a process is used for it. */
  public Engine(
      ProcessId process,
      Directory directory,
      List<Transport> transports,
      int processesOnHost,
      Settings settings,
      Aborter aborter) {
    this.process = process;
    this.directory = directory;
    this.transports = transports;
    this.settings = settings;
    this.aborter = aborter;
    background = new Background(this, settings.flag(Setting.NATIVE));
    otherProcessesOnHost = processesOnHost - 1;
  }

  public synchronized List<Endpoint> newEndpoints(int count) {
    List<Endpoint> all = new ArrayList<>(endpoints);
    boolean first = nextIndex == 0;
    for (int i = 0; i < count; i++) {
      all.add(new Endpoint(this, new EndpointId(process, nextIndex++), transports));
    }
    endpoints = all;
    crowded = otherProcessesOnHost + all.size() > directory.card(process).cores();
    if (first) {
      background.start();
    }
    return List.copyOf(all.subList(all.size() - count, all.size()));
  }

  /** Makes every wait, now and later, throw for the given reason. */
  public void end(String reason) {
    ending = reason;
    for (Endpoint endpoint : endpoints) {
      endpoint.lock();
      try {
        endpoint.sleepers.wakeAll();
      } finally {
        endpoint.unlock();
      }
    }
  }

  /** This process's ranks have all finished, so from now on a peer may exit. */
  public void finish() {
    for (Transport transport : transports) {
      transport.finish();
    }
  }

  /** Every process has finished, and this one is about to exit. */
  public void leave() {
    for (Transport transport : transports) {
      transport.leave();
    }
  }

  @Override
  public void close() {
    background.stop();
    for (Endpoint endpoint : endpoints) {
      endpoint.retire();
    }
    for (Transport transport : transports) {
      transport.close();
    }
  }

  List<Endpoint> endpoints() {
    return endpoints;
  }

  /** Whether this host has more endpoints than cores, as far as this process knows. */
  boolean isCrowded() {
    return crowded;
  }

  void checkAlive() {
    String reason = ending;
    if (reason != null) {
      throw new MpiException(ErrorClass.PROC_ABORTED, "the job has ended: " + reason);
    }
  }

  /** The index of the transport for a process. */
  int route(ProcessId other) {
    for (int i = 0; i < transports.size(); i++) {
      if (transports.get(i).reaches(other)) {
        return i;
      }
    }
    throw new MpiException(
        ErrorClass.OTHER,
        "no transport joins process %d to process %d on %s"
            .formatted(process.rank(), other.rank(), directory.card(other).host()));
  }
}
