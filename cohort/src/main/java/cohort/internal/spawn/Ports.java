package cohort.internal.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.ErrorClass;
import cohort.Info;
import cohort.MpiException;
import cohort.internal.engine.Engine;
import cohort.internal.job.Tether;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.tcp.Sockets;
import cohort.internal.transport.tcp.TcpTransport;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** This process's open ports, and the ways to get a tether through one. Thread-safe. */
final class Ports {
  private final Engine engine;
  private final Map<String, OpenPort> open = new ConcurrentHashMap<>();

  Ports(Engine engine) {
    this.engine = engine;
  }

  /** Whether some of the processes cannot reach each other over loopback. */
  static boolean spanNetworks(Engine engine, Collection<ProcessId> processes) {
    Set<String> networks = new HashSet<>();
    for (ProcessId process : processes) {
      networks.add(engine.directory.card(process).addresses().get(TcpTransport.NETWORK));
    }
    return networks.size() > 1;
  }

  String open(Info hints) {
    List<ProcessId> job = new ArrayList<>();
    for (int rank = 0; engine.directory.knows(new ProcessId(engine.process.job(), rank)); rank++) {
      job.add(new ProcessId(engine.process.job(), rank));
    }
    OpenPort port = listen(hints.flag("remote", spanNetworks(engine, job)));
    open.put(port.name.text(), port);
    return port.name.text();
  }

  /** Returns the name in its clean form. */
  String close(String name) {
    OpenPort port = find(name);
    open.remove(port.name.text());
    port.close();
    return port.name.text();
  }

  void closeAll() {
    open.values().forEach(OpenPort::close);
    open.clear();
  }

  Tether accept(@Nullable String name, Deadline deadline) {
    return find(name).accept(deadline);
  }

  Tether connect(@Nullable String name, Deadline deadline) {
    PortName port = PortName.require(name);
    Line line = null;
    try {
      line = Line.call(port, engine.settings, deadline);
      line.awaitTurn(deadline);
      return line.tether();
    } catch (IOException e) {
      if (line != null) {
        line.close();
      }
      throw deadline.nanosLeft() == 0 && e instanceof SocketTimeoutException
          ? deadline.expired("nobody accepted on " + port)
          : new MpiException(
              ErrorClass.PORT, port + " is closed or out of reach: " + Sockets.explain(e), e);
    }
  }

  /** For the two ends of a user's socket. */
  Tether join(Socket socket) {
    if (!socket.isConnected()) {
      throw new MpiException(ErrorClass.ARG, "the socket is not connected");
    }
    return meet(own -> trade(socket, own), !socket.getInetAddress().isLoopbackAddress());
  }

  /**
   * For two processes that can trade a message: each offers a port, and the lesser name is used.
   */
  Tether meet(UnaryOperator<byte[]> trade, boolean otherHosts) {
    OpenPort port;
    try {
      port = listen(otherHosts);
    } catch (MpiException e) {
      byte[] _ = trade.apply(new byte[0]);
      throw e;
    }
    try {
      String own = port.name.text();
      String theirs = new String(trade.apply(own.getBytes(UTF_8)), UTF_8);
      Deadline deadline = Deadline.after(Sockets.timeout(engine.settings));
      return own.compareTo(theirs) < 0 && PortName.parse(theirs).isPresent()
          ? port.accept(deadline)
          : connect(theirs, deadline);
    } finally {
      port.close();
    }
  }

  private static byte[] trade(Socket socket, byte[] own) {
    try {
      OutputStream out = socket.getOutputStream();
      out.write(
          ByteBuffer.allocate(Short.BYTES + own.length)
              .putShort((short) own.length)
              .put(own)
              .array());
      DataInputStream in = new DataInputStream(socket.getInputStream());
      return in.readNBytes(in.readUnsignedShort());
    } catch (IOException e) {
      throw new MpiException(ErrorClass.PORT, "the socket failed: " + Sockets.explain(e), e);
    }
  }

  private OpenPort listen(boolean otherHosts) {
    try {
      return new OpenPort(engine.settings, otherHosts);
    } catch (IOException | IllegalArgumentException e) {
      throw new MpiException(ErrorClass.PORT, "cannot open a port: " + e.getMessage(), e);
    }
  }

  private OpenPort find(@Nullable String name) {
    PortName parsed = PortName.require(name);
    OpenPort port = open.get(parsed.text());
    if (port == null) {
      throw new MpiException(ErrorClass.PORT, parsed + " is not open in this process");
    }
    return port;
  }
}
