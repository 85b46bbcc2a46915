package cohort.internal.transport.tcp;

import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.Channel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Objects;
import jdk.net.ExtendedSocketOptions;

/** Small chores around sockets. */
public final class Sockets {
  private static final long MOST_TIMEOUT_SECONDS = 1_000_000;
  private static final int PROBES = 5;

  /** The most that Linux takes for a keepalive time. */
  private static final int MOST_SECONDS = 32_767;

  private Sockets() {}

  /** How long a host may be silent. */
  public static Duration timeout(Settings settings) {
    long seconds = settings.number(Setting.HOST_TIMEOUT);
    if (seconds < 1 || seconds > MOST_TIMEOUT_SECONDS) {
      throw settings.refuse(Setting.HOST_TIMEOUT, "1 to " + MOST_TIMEOUT_SECONDS + " seconds");
    }
    return Duration.ofSeconds(seconds);
  }

  /** Sends without delay, and has the kernel give up on a host that is silent for the timeout. */
  public static void configure(SocketChannel channel, Duration timeout) throws IOException {
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
    if (channel.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
      int half = Math.clamp(timeout.toSeconds() / 2, 1, MOST_SECONDS);
      int probes = Math.min(PROBES, half);
      channel.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, half);
      channel.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, half / probes);
      channel.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, probes);
    }
  }

  static ProtocolFamily family(InetAddress address) {
    return address instanceof Inet4Address
        ? StandardProtocolFamily.INET
        : StandardProtocolFamily.INET6;
  }

  public static String explain(IOException e) {
    return Objects.requireNonNullElse(e.getMessage(), e.toString());
  }

  public static void close(Channel channel) {
    try {
      channel.close();
    } catch (IOException alreadyBroken) {
      // The descriptor is released all the same.
    }
  }
}
