package cohort.internal.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** Names the machine that this process runs on. */
public final class Host {
  private static final Path KERNEL = Path.of("/proc/sys/kernel");

  private Host() {}

  public static String name() {
    try {
      // Where the kernel tells the name, a slow or broken resolver cannot hold up the start.
      return Files.isDirectory(KERNEL)
          ? Files.readString(KERNEL.resolve("hostname")).strip()
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot learn this host's name", e);
    }
  }

  /** The name that a process goes by: the real one, unless its settings pretend another. */
  public static String name(Settings settings) {
    String pretended = settings.text(Setting.HOST);
    return pretended.isEmpty() ? name() : pretended;
  }

  /** Equal for two processes only if they have the same loopback interface. */
  public static String network() {
    if (!Files.isDirectory(KERNEL)) {
      return name();
    }
    try {
      return name()
          + "/"
          + Files.readString(KERNEL.resolve("random/boot_id")).strip()
          + Files.readSymbolicLink(Path.of("/proc/self/ns/net"));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot identify this host's network", e);
    }
  }

  /**
   * Equal for two processes only if they can map each other's {@link SharedMemory}. Containers on
   * one machine differ, as do hosts that have the same name.
   */
  public static String identity(String name) {
    if (!Files.isDirectory(KERNEL)) {
      return name;
    }
    try {
      return name
          + "/"
          + Files.readString(KERNEL.resolve("random/boot_id")).strip()
          + "/"
          + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
          + Files.readSymbolicLink(Path.of("/proc/self/ns/net"))
          + Files.readSymbolicLink(Path.of("/proc/self/ns/user"))
          + Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    } catch (IOException e) {
      throw new UncheckedIOException("cannot identify this host", e);
    }
  }

  /** One bit for each CPU that this process may run on; 0 where the system does not tell. */
  public static BigInteger allowedCpus() {
    String key = "Cpus_allowed:";
    try {
      for (String line : Files.readAllLines(Path.of("/proc/self/status"), ISO_8859_1)) {
        if (line.startsWith(key)) {
          return new BigInteger(line.substring(key.length()).strip().replace(",", ""), 16);
        }
      }
    } catch (IOException notLinux) {
      // Falls through to the answer for that.
    }
    return BigInteger.ZERO;
  }

  /**
   * Tells a process from others that had its id, whatever the clock does. Empty for one that has
   * died, also if nobody has waited for it yet.
   */
  public static String startOf(ProcessHandle process) {
    if (!Files.isDirectory(KERNEL)) {
      return process.info().startInstant().toString();
    }
    try {
      String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return fields[0].equals("Z") ? "" : fields[19];
    } catch (IOException gone) {
      return "";
    }
  }
}
