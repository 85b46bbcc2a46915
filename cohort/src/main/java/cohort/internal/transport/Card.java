package cohort.internal.transport;

import java.util.HashMap;
import java.util.Map;

/**
 * What a process tells the others about itself.
 *
 * @param host equal for processes that can share memory
 * @param cores how many cores the processes of that host share
 * @param addresses how to reach the process, by the name of the transport
 */
public record Card(String host, int cores, Map<String, String> addresses) {
  /** One field a line; no field holds a line break. */
  public String encode() {
    StringBuilder text = new StringBuilder().append(host).append('\n').append(cores);
    for (Map.Entry<String, String> address : addresses.entrySet()) {
      text.append('\n').append(address.getKey()).append('\n').append(address.getValue());
    }
    return text.toString();
  }

  /** This card with one more address. */
  public Card with(String name, String address) {
    Map<String, String> more = new HashMap<>(addresses);
    more.put(name, address);
    return new Card(host, cores, more);
  }

  public static Card decode(String text) {
    String[] lines = text.split("\n", -1);
    Map<String, String> addresses = new HashMap<>();
    for (int i = 2; i < lines.length; i += 2) {
      addresses.put(lines[i], lines[i + 1]);
    }
    return new Card(lines[0], Integer.parseInt(lines[1]), addresses);
  }
}
