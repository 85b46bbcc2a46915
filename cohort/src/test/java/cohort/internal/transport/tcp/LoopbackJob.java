package cohort.internal.transport.tcp;

import cohort.internal.job.Secrets;
import cohort.internal.os.Libc;
import cohort.internal.settings.Settings;
import cohort.internal.transport.Card;
import cohort.internal.transport.Directory;
import cohort.internal.transport.ProcessId;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The TCP transports of a job, with no engines, all on loopback. Process 1 is on "host-1". */
public final class LoopbackJob implements AutoCloseable {
  final byte[] secret = Secrets.create();
  final BlockingQueue<String> losses = new LinkedBlockingQueue<>();
  private final Directory directory = new Directory();
  private final List<Listening> listeners = new ArrayList<>();
  private final List<TcpTransport> transports = new ArrayList<>();
  private final Duration timeout;

  public LoopbackJob(int size, int timeoutSeconds) throws IOException {
    timeout = Duration.ofSeconds(timeoutSeconds);
    for (int rank = 0; rank < size; rank++) {
      listeners.add(new Listening(Settings.ofThisJvm(), false));
      publish(rank, listeners.getLast().address(), "here");
    }
  }

  public static ProcessId process(int rank) {
    return new ProcessId(99, rank);
  }

  public TcpTransport start(int rank) throws IOException {
    TcpTransport.Losses report = (lost, why) -> losses.add(lost.rank() + ": " + why);
    transports.add(
        new TcpTransport(
            listeners.get(rank),
            process(rank),
            directory,
            secret,
            timeout,
            Libc.isAvailable(),
            report));
    return transports.getLast();
  }

  /** Changes what the others know of a process. */
  void publish(int rank, String address, String network) {
    Map<String, String> addresses =
        Map.of(TcpTransport.NAME, address, TcpTransport.NETWORK, network);
    directory.add(process(rank), new Card("host-" + rank + "/boot", 1, addresses));
  }

  InetSocketAddress address(int rank) throws IOException {
    return (InetSocketAddress) listeners.get(rank).server.getLocalAddress();
  }

  @Override
  public void close() {
    transports.forEach(TcpTransport::close);
    listeners.forEach(Listening::close);
  }
}
