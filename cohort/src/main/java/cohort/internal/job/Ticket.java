package cohort.internal.job;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;

/**
 * What our launcher tells a process through its environment, which only its owner can read.
 *
 * @param port where the process's host listens, on loopback
 * @param size 0 for a spawned process, which learns its place when it is attached or detached
 */
@SuppressWarnings("ArrayRecordComponent") // Tickets are never compared or printed.
public record Ticket(int port, int rank, int size, int appNumber, int universeSize, byte[] secret) {
  public static final String VARIABLE = "COHORT_JOB_TICKET";

  /** IPv4's loopback, whichever family the JVMs at the two ends prefer. */
  public static InetSocketAddress addressOf(int port) throws UnknownHostException {
    return new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
  }

  public String encode() {
    String numbers = port + "," + rank + "," + size + "," + appNumber + "," + universeSize;
    return numbers + "," + HexFormat.of().formatHex(secret);
  }

  static Ticket decode(String text) {
    String[] fields = text.split(",", -1);
    try {
      return new Ticket(
          Integer.parseInt(fields[0]),
          Integer.parseInt(fields[1]),
          Integer.parseInt(fields[2]),
          Integer.parseInt(fields[3]),
          Integer.parseInt(fields[4]),
          HexFormat.of().parseHex(fields[5]));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new IllegalStateException(
          VARIABLE + " was not set by the mpirun of Cohort " + Version.NUMBER, e);
    }
  }
}
