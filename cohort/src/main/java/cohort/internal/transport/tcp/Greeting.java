package cohort.internal.transport.tcp;

import cohort.internal.job.Handshake;
import cohort.internal.transport.ProcessId;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a new socket to the point where it carries frames. After the {@link Handshake}, each end
 * says who it is, and the caller whom it wants and why:
 *
 * <pre>
 * 0     8      12           20            24        25
 * job   rank   wanted job   wanted rank   purpose
 * </pre>
 *
 * <p>Two processes may have several sockets at this point, from calling each other at once or on
 * several addresses. The lesser process chooses the first that it gets, by sending one more byte,
 * and closes the rest. Runs on the switchboard.
 */
final class Greeting implements Switchboard.Handler {
  enum Purpose {
    FRAMES,
    SENTINEL
  }

  /** Whoever made the socket. */
  interface Owner {
    /** The socket has been handed on if there is no cause, and closed if there is. */
    void ended(Greeting greeting, @Nullable IOException cause);
  }

  private static final int HELLO = 25;
  private static final byte CHOSEN = 1;

  final long started = System.nanoTime();
  final InetSocketAddress address;
  private final TcpTransport transport;
  private final Owner owner;
  private final SocketChannel channel;
  private final SelectionKey key;
  private final Handshake handshake;
  private final ByteBuffer received = ByteBuffer.allocate(HELLO + 1).limit(HELLO);

  /** Null at the end that accepted. */
  private final @Nullable ProcessId wanted;

  private Purpose purpose;
  private boolean proven;
  private @Nullable Connection connection;

  /** Takes over a socket that has been accepted or, if a process is wanted, is connecting. */
  Greeting(
      TcpTransport transport,
      Owner owner,
      SocketChannel channel,
      InetSocketAddress address,
      @Nullable ProcessId wanted,
      Purpose purpose)
      throws IOException {
    this.transport = transport;
    this.owner = owner;
    this.channel = channel;
    this.address = address;
    this.wanted = wanted;
    this.purpose = purpose;
    handshake =
        wanted == null
            ? Handshake.asListener(transport.secret)
            : Handshake.asCaller(transport.secretOf(wanted));
    Sockets.configure(channel, transport.timeout);
    int interest = channel.isConnected() ? SelectionKey.OP_WRITE : SelectionKey.OP_CONNECT;
    key = transport.switchboard.register(channel, interest, this);
  }

  boolean isConnected() {
    return channel.isConnected();
  }

  /** Whether both ends of a connected socket have the same IP address. */
  boolean isWithinHost() {
    return channel.socket().getLocalAddress().equals(address.getAddress());
  }

  /** Whether the other end knows the secret, and so may be counting on this socket. */
  boolean isProven() {
    return proven;
  }

  /** Whether the other end has proved to be the right process. */
  boolean isIdentified() {
    return connection != null;
  }

  void drop(IOException cause) {
    owner.ended(this, cause);
    Sockets.close(channel);
  }

  @Override
  public void ready() {
    try {
      if (advance()) {
        owner.ended(this, null);
      }
    } catch (IOException e) {
      drop(e);
    }
  }

  private boolean advance() throws IOException {
    if (!channel.finishConnect()) {
      return false;
    }
    if (!proven) {
      proven = handshake.advance(channel);
      key.interestOps(handshake.wantsToWrite() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
      if (!proven) {
        return false;
      }
      sayHello();
    }
    if (!fill()) {
      return false;
    }
    if (connection == null) {
      connection = transport.connection(identify());
    }
    if (purpose == Purpose.SENTINEL) {
      key.attach(new Sentinel(connection, channel));
      return true;
    }
    boolean choosing = isLess(transport.self, connection.peer);
    if (!choosing) {
      received.limit(HELLO + 1);
      if (!fill()) {
        return false;
      }
    }
    if (connection.isDecided()) {
      throw new IOException("another connection was chosen");
    }
    if (choosing) {
      send(ByteBuffer.wrap(new byte[] {CHOSEN}));
    }
    connection.adopt(key);
    return true;
  }

  private void sayHello() throws IOException {
    ProcessId self = transport.self;
    ProcessId other = Objects.requireNonNullElse(wanted, self);
    ByteBuffer hello = ByteBuffer.allocate(HELLO).putLong(self.job()).putInt(self.rank());
    hello.putLong(other.job()).putInt(other.rank()).put((byte) (purpose == Purpose.FRAMES ? 0 : 1));
    send(hello.flip());
  }

  private ProcessId identify() throws ProtocolException {
    ProcessId other = new ProcessId(received.getLong(0), received.getInt(8));
    if (wanted == null) {
      purpose = received.get(24) == 0 ? Purpose.FRAMES : Purpose.SENTINEL;
      if (!transport.self.equals(new ProcessId(received.getLong(12), received.getInt(20)))) {
        throw new ProtocolException("the caller wants another process");
      }
    } else if (!other.equals(wanted)) {
      throw new ProtocolException("process " + other.rank() + " answered instead");
    }
    return other;
  }

  private boolean fill() throws IOException {
    if (received.hasRemaining() && channel.read(received) < 0) {
      throw new EOFException("the peer closed the connection during the greeting");
    }
    return !received.hasRemaining();
  }

  /** A new socket always has room for these few bytes. */
  private void send(ByteBuffer bytes) throws IOException {
    channel.write(bytes);
    if (bytes.hasRemaining()) {
      throw new IOException("the socket did not take the greeting");
    }
  }

  private static boolean isLess(ProcessId one, ProcessId other) {
    return one.job() != other.job() ? one.job() < other.job() : one.rank() < other.rank();
  }
}
