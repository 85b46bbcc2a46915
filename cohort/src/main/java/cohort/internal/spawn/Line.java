package cohort.internal.spawn;

import cohort.ErrorClass;
import cohort.internal.job.Handshake;
import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Secrets;
import cohort.internal.job.Tether;
import cohort.internal.settings.Settings;
import cohort.internal.transport.tcp.Listening;
import cohort.internal.transport.tcp.Sockets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/**
 * A socket between a client and a port. After the {@link Handshake} the client waits for its turn:
 * the server sends a byte when it accepts, and the client answers with one unless it has given up.
 * From then on the line carries a tether's messages, sealed with the port's secret.
 */
final class Line implements Tether.Carrier {
  private static final int TURN = 1;

  private final SocketChannel channel;
  private final Socket socket;
  private final byte[] secret;
  private final int patienceMillis;

  /** Takes over a socket. The patience is with a host that is silent. */
  Line(SocketChannel channel, byte[] secret, Duration patience) {
    this.channel = channel;
    this.secret = secret;
    socket = channel.socket();
    patienceMillis = Math.clamp(patience.toMillis(), 1, Integer.MAX_VALUE);
  }

  /** Calls a port on each of its addresses in turn, and proves the secret. */
  static Line call(PortName port, Settings settings, Deadline deadline) throws IOException {
    IOException failure =
        new IOException("it is on another host, and was opened without the hint remote=true");
    Duration patience = Sockets.timeout(settings);
    for (InetSocketAddress address :
        Listening.candidates(port.address(), port.isOnThisNetwork(), settings)) {
      Line line = new Line(SocketChannel.open(), port.key(), patience);
      try {
        int millis = Math.min(line.patienceMillis, Math.max(1_000, deadline.millisLeft()));
        line.socket.connect(address, millis);
        line.shake(Handshake.asCaller(line.secret), millis);
        return line;
      } catch (IOException e) {
        line.close();
        failure = e;
      }
    }
    throw failure;
  }

  /** For the server. */
  void challenge() throws IOException {
    shake(Handshake.asListener(secret), patienceMillis);
  }

  /** For the server: whether the client still waits. The line is closed if not. */
  boolean giveTurn() {
    try {
      socket.getOutputStream().write(TURN);
      if (socket.getInputStream().read() == TURN) {
        return true;
      }
    } catch (IOException gone) {
      // The next client gets the turn.
    }
    close();
    return false;
  }

  /** For the server: whether a client that waits for its turn has hung up. */
  boolean isAbandoned() {
    try {
      channel.configureBlocking(false);
      boolean ended = channel.read(ByteBuffer.allocate(1)) != 0;
      channel.configureBlocking(true);
      return ended;
    } catch (IOException gone) {
      return true;
    }
  }

  /** For the client. */
  void awaitTurn(Deadline deadline) throws IOException {
    socket.setSoTimeout(deadline.millisLeft());
    if (socket.getInputStream().read() != TURN) {
      throw new IOException("the server closed it before accepting");
    }
    socket.getOutputStream().write(TURN);
  }

  /** Starts to carry messages. */
  Tether tether() {
    Tether tether = new Tether(this, ErrorClass.PORT);
    Dynamics.start("tether", () -> listen(tether));
    return tether;
  }

  @Override
  public void send(byte[] message) {
    // A channel closes itself when an interrupted thread uses it.
    boolean interrupted = Thread.interrupted();
    try {
      new Message(Kind.TETHER, Message.NOBODY, 0, Secrets.seal(secret, message))
          .writeTo(socket.getOutputStream());
    } catch (IOException e) {
      close();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    Sockets.close(channel);
  }

  private void shake(Handshake handshake, int millis) throws IOException {
    Sockets.configure(channel, Duration.ofMillis(patienceMillis));
    socket.setSoTimeout(millis);
    handshake.complete(socket.getInputStream(), socket.getOutputStream());
  }

  private void listen(Tether tether) {
    try {
      socket.setSoTimeout(0);
      while (true) {
        tether.arrived(Secrets.unseal(secret, Message.readFrom(socket.getInputStream()).payload()));
      }
    } catch (IOException e) {
      close();
      tether.lost(1, "it went away without disconnecting");
    }
  }
}
