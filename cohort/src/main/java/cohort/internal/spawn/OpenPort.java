package cohort.internal.spawn;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.job.Tether;
import cohort.internal.settings.Settings;
import cohort.internal.transport.tcp.Listening;
import cohort.internal.transport.tcp.Sockets;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * A port of this process. It takes calls from anyone, drops those that do not prove its secret, and
 * keeps the others in order for {@link #accept}. Thread-safe.
 */
final class OpenPort {
  private static final int MOST_STRANGERS = 256;
  private static final long RETRY_NANOS = 100_000_000;

  final PortName name;

  private final Listening listening;
  private final Duration patience;
  private final Deque<Line> strangers = new ArrayDeque<>();
  private final Deque<Line> clients = new ArrayDeque<>();
  private boolean closed;

  OpenPort(Settings settings, boolean otherHosts) throws IOException {
    patience = Sockets.timeout(settings);
    listening = new Listening(settings, otherHosts);
    name = PortName.fresh(listening);
    Dynamics.start("port", this::listen);
  }

  Tether accept(Deadline deadline) {
    while (true) {
      Line client = nextClient(deadline);
      if (client.giveTurn()) {
        return client.tether();
      }
    }
  }

  synchronized void close() {
    closed = true;
    listening.close();
    strangers.forEach(Line::close);
    clients.forEach(Line::close);
    notifyAll();
  }

  private synchronized Line nextClient(Deadline deadline) {
    try {
      while (clients.isEmpty() && !closed) {
        if (deadline.nanosLeft() == 0) {
          throw deadline.expired("no client came to " + name);
        }
        wait(deadline.millisLeft());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MpiException(ErrorClass.PORT, "the thread was interrupted", e);
    }
    if (closed) {
      throw new MpiException(ErrorClass.PORT, name + " has been closed");
    }
    return clients.remove();
  }

  private void listen() {
    while (listening.server.isOpen()) {
      try {
        greet(new Line(listening.server.accept(), name.key(), patience));
      } catch (IOException closedOrOutOfDescriptors) {
        LockSupport.parkNanos(listening.server.isOpen() ? RETRY_NANOS : 0);
      }
    }
  }

  private synchronized void greet(Line caller) {
    strangers.add(caller);
    if (closed || strangers.size() > MOST_STRANGERS) {
      strangers.remove().close();
    }
    Dynamics.start("caller", () -> challenge(caller));
  }

  private void challenge(Line caller) {
    try {
      caller.challenge();
    } catch (IOException stranger) {
      caller.close();
    }
    synchronized (this) {
      strangers.remove(caller);
      clients.add(caller);
      for (Line client : List.copyOf(clients)) {
        if (closed || client.isAbandoned()) {
          clients.remove(client);
          client.close();
        }
      }
      notifyAll();
    }
  }
}
