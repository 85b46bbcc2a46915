package cohort.internal.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cohort.internal.os.InheritedSocket;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.channels.Channels;
import java.util.HashMap;
import java.util.Map;

/** A client of the PMI-1.1 wire protocol (Flux RFC 13), as Hydra, Slurm and Flux serve it. */
final class Pmi1Store implements KeyValueStore {
  private static final int CONNECT_MILLIS = 30_000;

  private final BufferedReader in;
  private final OutputStream out;
  private final Facts facts;
  private final String space;

  private Pmi1Store(
      InputStream in, OutputStream out, Map<String, String> environment, boolean byPort)
      throws IOException {
    this.in = new BufferedReader(new InputStreamReader(in, US_ASCII));
    this.out = out;
    Map<String, String> told = byPort ? introduce(number(environment, "PMI_ID")) : environment;
    ask("init pmi_version=1 pmi_subversion=1", "response_to_init");
    space = field(ask("get_my_kvsname", "my_kvsname"), "kvsname");
    facts =
        new Facts(
            number(told, byPort ? "rank" : "PMI_RANK"),
            number(told, byPort ? "size" : "PMI_SIZE"),
            number(ask("get_appnum", "appnum"), "appnum"),
            number(ask("get_universe_size", "universe_size"), "size"));
  }

  static KeyValueStore overDescriptor(Map<String, String> environment) throws IOException {
    InheritedSocket socket = new InheritedSocket(number(environment, ForeignJob.PMI_FD));
    return new Pmi1Store(
        Channels.newInputStream(socket), Channels.newOutputStream(socket), environment, false);
  }

  static KeyValueStore overPort(Map<String, String> environment) throws IOException {
    String address = field(environment, ForeignJob.PMI_PORT);
    int colon = address.lastIndexOf(':');
    Socket socket = new Socket(Proxy.NO_PROXY);
    int port = Integer.parseInt(address.substring(colon + 1));
    String host = address.substring(0, Math.max(0, colon));
    socket.connect(new InetSocketAddress(host, port), CONNECT_MILLIS);
    socket.setTcpNoDelay(true);
    return new Pmi1Store(socket.getInputStream(), socket.getOutputStream(), environment, true);
  }

  /** Over a port, the launcher sends the size, the rank and a debugging flag, a line each. */
  private Map<String, String> introduce(int id) throws IOException {
    Map<String, String> told = ask("initack pmiid=" + id, "initack");
    for (int line = 0; line < 3; line++) {
      told.putAll(receive("set"));
    }
    return told;
  }

  @Override
  public Facts facts() {
    return facts;
  }

  @Override
  public void put(String key, String value) throws IOException {
    ask("put " + address(facts.rank(), key) + " value=" + value, "put_result");
  }

  @Override
  public void fence() throws IOException {
    ask("barrier_in", "barrier_out");
  }

  @Override
  public String get(int rank, String key) throws IOException {
    return field(ask("get " + address(rank, key), "get_result"), "value");
  }

  @Override
  public void abort(int status) throws IOException {
    send("abort exitcode=" + status);
  }

  @Override
  public void disconnect() throws IOException {
    ask("finalize", "finalize_ack");
  }

  private String address(int rank, String key) {
    return "kvsname=" + space + " key=" + key + "." + rank;
  }

  private Map<String, String> ask(String request, String reply) throws IOException {
    send(request);
    return receive(reply);
  }

  /** In one write, since Slurm takes a request in one read. */
  private void send(String request) throws IOException {
    out.write(("cmd=" + request + "\n").getBytes(US_ASCII));
  }

  /** Fields may come in any order, with unknown ones among them, and with no {@code rc}. */
  private Map<String, String> receive(String reply) throws IOException {
    String line = in.readLine();
    if (line == null) {
      throw new EOFException("the launcher closed the connection");
    }
    Map<String, String> fields = new HashMap<>();
    for (String word : line.split(" ", -1)) {
      int equals = word.indexOf('=');
      if (equals > 0) {
        fields.putIfAbsent(word.substring(0, equals), word.substring(equals + 1));
      }
    }
    if (!reply.equals(fields.get("cmd")) || !fields.getOrDefault("rc", "0").equals("0")) {
      throw new IOException("the launcher sent \"" + line + "\" in place of a good " + reply);
    }
    return fields;
  }

  private static String field(Map<String, String> fields, String name) throws IOException {
    String value = fields.get(name);
    if (value == null) {
      throw new IOException("the launcher gave no " + name);
    }
    return value;
  }

  private static int number(Map<String, String> fields, String name) throws IOException {
    try {
      return Integer.parseInt(field(fields, name));
    } catch (NumberFormatException e) {
      throw new IOException("the launcher's " + name + " is not a number", e);
    }
  }
}
