package cohort.internal.spawn;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.comm.ContextIds;
import cohort.internal.job.Secrets;
import cohort.internal.os.Host;
import cohort.internal.transport.tcp.Listening;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a port's name says, as {@code cohort:ADDRESS/NETWORK/SECRET}. It has no blank and nothing
 * that a shell would change.
 *
 * @param address as {@link Listening#address}, with commas for its blanks in the name
 * @param network equal for processes that have the same loopback interface
 */
record PortName(String address, String network, String secret) {
  private static final Pattern FORM =
      Pattern.compile("cohort:(\\d{1,5}(?:,[\\p{XDigit}.:]+)+)/(\\p{XDigit}+)/(\\p{XDigit}{32})");

  static PortName fresh(Listening listening) {
    String secret = HexFormat.of().formatHex(Secrets.create());
    return new PortName(listening.address(), thisNetwork(), secret);
  }

  /** Blanks and line ends around the name do not matter. */
  static Optional<PortName> parse(@Nullable String text) {
    Matcher parts = FORM.matcher(text == null ? "" : text.strip());
    return parts.matches()
        ? Optional.of(
            new PortName(parts.group(1).replace(',', ' '), parts.group(2), parts.group(3)))
        : Optional.empty();
  }

  static PortName require(@Nullable String text) {
    // The text is not shown, as most of a secret may be in it.
    return parse(text)
        .orElseThrow(
            () ->
                new MpiException(
                    ErrorClass.PORT,
                    "the port's name is %s; pass all of what openPort returned"
                        .formatted(text == null ? "null" : "malformed")));
  }

  boolean isOnThisNetwork() {
    return network.equals(thisNetwork());
  }

  byte[] key() {
    return HexFormat.of().parseHex(secret);
  }

  String text() {
    return "cohort:" + address.replace(' ', ',') + "/" + network + "/" + secret;
  }

  /** For messages, so without the secret. */
  @Override
  public String toString() {
    return "port " + address.split(" ", 2)[0];
  }

  private static String thisNetwork() {
    return Long.toHexString(ContextIds.of(0, Host.network()));
  }
}
