package cohort.internal.job.launch;

import cohort.internal.os.Host;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;

/** Recognises this machine without a name server. Another name for it merely goes through ssh. */
public final class ThisHost {
  private ThisHost() {}

  /** {@link JobPlan#THIS_HOST} for this machine's names and addresses, and any other unchanged. */
  public static String canonical(String name) {
    boolean here =
        name.equalsIgnoreCase(JobPlan.THIS_HOST)
            || name.equals(System.getenv("SLURMD_NODENAME"))
            || isOwnName(name)
            || isOwnAddress(name);
    return here ? JobPlan.THIS_HOST : name;
  }

  private static boolean isOwnName(String name) {
    String own = Host.name();
    return name.equalsIgnoreCase(own)
        || name.equalsIgnoreCase(withoutDomain(own))
        || own.equalsIgnoreCase(withoutDomain(name));
  }

  private static String withoutDomain(String name) {
    return name.contains(".") ? name.substring(0, name.indexOf('.')) : name;
  }

  private static boolean isOwnAddress(String name) {
    try {
      InetAddress address = InetAddress.ofLiteral(name);
      return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    } catch (IllegalArgumentException | IOException notAnAddress) {
      return false;
    }
  }
}
