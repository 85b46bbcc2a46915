package cohort.internal.transport.tcp;

import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** This host's addresses, and which of another host's are the most likely to work from here. */
final class Interfaces {
  /** An address of this host, and how many of its leading bits name its network. */
  record Subnet(InetAddress address, int bits) {
    boolean contains(InetAddress other) {
      byte[] own = address.getAddress();
      byte[] theirs = other.getAddress();
      boolean same = own.length == theirs.length;
      for (int bit = 0; same && bit < Math.min(bits, own.length * Byte.SIZE); bit++) {
        same =
            ((own[bit / Byte.SIZE] ^ theirs[bit / Byte.SIZE]) & (0x80 >> (bit % Byte.SIZE))) == 0;
      }
      return same;
    }
  }

  private Interfaces() {}

  /** What other hosts might call, IPv4 first: on the interface that is set, or else on any. */
  static List<Subnet> find(Settings settings) throws SocketException {
    String chosen = settings.text(Setting.INTERFACE);
    List<Subnet> subnets = new ArrayList<>();
    TreeSet<String> usable = new TreeSet<>();
    for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      boolean wanted = chosen.isEmpty() ? !device.isLoopback() : chosen.equals(device.getName());
      for (InterfaceAddress entry : device.getInterfaceAddresses()) {
        InetAddress address = entry.getAddress();
        // An IPv6 link-local address means nothing without the caller's own interface.
        if (device.isUp() && (address instanceof Inet4Address || !address.isLinkLocalAddress())) {
          usable.add(device.getName());
          if (wanted) {
            subnets.add(new Subnet(address, entry.getNetworkPrefixLength()));
          }
        }
      }
    }
    if (subnets.isEmpty() && !chosen.isEmpty()) {
      throw settings.refuse(
          Setting.INTERFACE, "an interface that is up and has an address, here one of " + usable);
    }
    subnets.sort(Comparator.comparingInt(subnet -> subnet.address.getAddress().length));
    return subnets;
  }

  /**
   * Puts addresses on a network of this host first. Last come those that this host has too, as
   * every host with Docker has its bridge's: they lead back here.
   */
  static List<InetAddress> bestFirst(List<InetAddress> theirs, List<Subnet> own) {
    List<InetAddress> sorted = new ArrayList<>(theirs);
    sorted.sort(Comparator.comparingInt(address -> distance(address, own)));
    return sorted;
  }

  private static int distance(InetAddress address, List<Subnet> own) {
    if (own.stream().anyMatch(subnet -> subnet.address.equals(address))) {
      return 2;
    }
    return own.stream().anyMatch(subnet -> subnet.contains(address)) ? 0 : 1;
  }
}
