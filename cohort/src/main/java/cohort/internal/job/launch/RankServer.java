package cohort.internal.job.launch;

import cohort.internal.job.Handshake;
import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Ticket;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Relays between the supervisor and the processes on this host. It listens on loopback, and only
 * until all of them have joined. A connection is a stranger until it has passed the handshake.
 */
final class RankServer implements AutoCloseable {
  private static final int STRANGER_MILLIS = 30_000;
  private static final int SPARE_CONNECTIONS = 256;

  private final byte[] secret;
  private final Consumer<Message> events;
  private final ServerSocketChannel listener;
  private final int port;
  private final int maxStrangers;
  private final Map<Integer, Socket> joined = new ConcurrentHashMap<>();

  // Guarded by this.
  private final Set<Integer> expected;
  private final SequencedSet<Socket> strangers = new LinkedHashSet<>();

  RankServer(Collection<Integer> ranks, byte[] secret, Consumer<Message> events)
      throws IOException {
    this.secret = secret;
    this.events = events;
    expected = new HashSet<>(ranks);
    maxStrangers = ranks.size() + SPARE_CONNECTIONS;
    listener = ServerSocketChannel.open(StandardProtocolFamily.INET);
    try {
      listener.bind(Ticket.addressOf(0), maxStrangers);
    } catch (IOException e) {
      listener.close();
      throw new IOException("cannot listen on loopback: " + e.getMessage(), e);
    }
    port = listener.socket().getLocalPort();
    Threads.start("accept", this::acceptAll);
  }

  int port() {
    return port;
  }

  /** Sends to every process that has joined. */
  void broadcast(Message message) {
    for (Socket socket : joined.values()) {
      try {
        message.writeTo(socket.getOutputStream());
      } catch (IOException e) {
        drop(socket);
      }
    }
  }

  @Override
  public void close() {
    stopListening();
    for (Socket socket : joined.values()) {
      drop(socket);
    }
  }

  private void acceptAll() {
    try {
      while (true) {
        Socket socket = listener.accept().socket();
        admit(socket);
        Threads.start("rank", () -> serve(socket));
      }
    } catch (IOException e) {
      if (listener.isOpen()) {
        fail("cannot accept a connection: " + e.getMessage());
      }
    }
  }

  private synchronized void admit(Socket socket) {
    strangers.add(socket);
    if (strangers.size() > maxStrangers || !listener.isOpen()) {
      drop(strangers.removeFirst());
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(STRANGER_MILLIS);
      Handshake.asListener(secret).complete(socket.getInputStream(), socket.getOutputStream());
      Message join = Message.readFrom(socket.getInputStream());
      if (join.kind() == Kind.JOIN && claim(join.rank(), socket)) {
        socket.setSoTimeout(0);
        relay(join, socket);
      }
    } catch (Handshake.VersionMismatchException e) {
      fail("a process cannot join: " + e.getMessage());
    } catch (IOException stranger) {
      // Dropped, and the job never knows.
    } finally {
      forget(socket);
    }
  }

  private void relay(Message join, Socket socket) {
    events.accept(join);
    try {
      join.writeTo(socket.getOutputStream());
      while (true) {
        events.accept(Message.readFrom(socket.getInputStream()));
      }
    } catch (IOException closed) {
      events.accept(Message.of(Kind.LEFT, join.rank(), 0));
    }
  }

  private synchronized boolean claim(int rank, Socket socket) {
    if (!expected.remove(rank)) {
      return false;
    }
    forget(socket);
    joined.put(rank, socket);
    if (expected.isEmpty()) {
      stopListening();
    }
    return true;
  }

  private synchronized void forget(Socket socket) {
    strangers.remove(socket);
  }

  private synchronized void stopListening() {
    drop(listener);
    while (!strangers.isEmpty()) {
      drop(strangers.removeFirst());
    }
  }

  private void fail(String reason) {
    events.accept(Message.of(Kind.FAILED, Message.NOBODY, 1, reason));
  }

  private static void drop(Closeable connection) {
    try {
      connection.close();
    } catch (IOException e) {
      // It is of no further use either way.
    }
  }
}
