package cohort.internal.transport.tcp;

import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a process listens. Its address is words: the port, the IP address for callers on the same
 * host, and those for callers elsewhere.
 */
public final class Listening {
  private static final int BACKLOG = 4096;

  public final ServerSocketChannel server;
  final boolean takesOtherHosts;
  private final List<Interfaces.Subnet> subnets;
  private final String address;

  /**
   * Listens on loopback alone unless there are other hosts. Calls wait until a transport starts.
   */
  public Listening(Settings settings, boolean otherHosts) throws IOException {
    takesOtherHosts = otherHosts;
    boolean chosen = !settings.text(Setting.INTERFACE).isEmpty();
    subnets = otherHosts || chosen ? Interfaces.find(settings) : List.of();
    InetAddress near = InetAddress.getLoopbackAddress();
    InetSocketAddress bound = new InetSocketAddress(near, 0);
    List<Interfaces.Subnet> offered = List.of();
    if (otherHosts && chosen) {
      offered = subnets.subList(0, 1);
      near = offered.getFirst().address();
      bound = new InetSocketAddress(near, 0);
    } else if (otherHosts) {
      offered = subnets;
      bound = new InetSocketAddress(0);
    }
    server =
        otherHosts && !chosen
            ? ServerSocketChannel.open()
            : ServerSocketChannel.open(Sockets.family(near));
    try {
      server.bind(bound, BACKLOG);
      StringBuilder words = new StringBuilder();
      words.append(((InetSocketAddress) server.getLocalAddress()).getPort());
      words.append(' ').append(literal(near));
      for (Interfaces.Subnet subnet : offered) {
        words.append(' ').append(literal(subnet.address()));
      }
      address = words.toString();
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  /** For this process's card. */
  public String address() {
    return address;
  }

  /** For a process that fails before it has a transport. */
  public void close() {
    Sockets.close(server);
  }

  /** Where to call the process that has the given address, best first. */
  List<InetSocketAddress> candidates(String theirs, boolean sameHost) {
    return candidates(theirs, sameHost, subnets);
  }

  /** The same for a caller that does not listen itself. */
  public static List<InetSocketAddress> candidates(
      String theirs, boolean sameHost, Settings settings) throws IOException {
    return candidates(theirs, sameHost, sameHost ? List.of() : Interfaces.find(settings));
  }

  private static List<InetSocketAddress> candidates(
      String theirs, boolean sameHost, List<Interfaces.Subnet> subnets) {
    String[] words = theirs.split(" ", -1);
    List<InetAddress> hosts = new ArrayList<>();
    for (int i = sameHost ? 1 : 2; i < (sameHost ? 2 : words.length); i++) {
      hosts.add(InetAddress.ofLiteral(words[i]));
    }
    List<InetSocketAddress> candidates = new ArrayList<>();
    for (InetAddress host : sameHost ? hosts : Interfaces.bestFirst(hosts, subnets)) {
      candidates.add(new InetSocketAddress(host, Integer.parseInt(words[0])));
    }
    return candidates;
  }

  /** Without the scope, which names an interface of this host. */
  private static String literal(InetAddress host) {
    return host.getHostAddress().split("%", 2)[0];
  }
}
