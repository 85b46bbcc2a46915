package cohort.internal.runtime;

import cohort.internal.transport.Card;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a process says to its job at the start.
 *
 * @param jobId a proposal, of which the first process's stands
 * @param cpus one bit for each CPU that the process is bound to, or 0 if that says nothing
 */
record Introduction(long jobId, BigInteger cpus, Card card) {
  String encode() {
    return jobId + " " + cpus.toString(16) + " " + card.encode();
  }

  static Introduction decode(String text) {
    String[] fields = text.split(" ", 3);
    return new Introduction(
        Long.parseLong(fields[0]), new BigInteger(fields[1], 16), Card.decode(fields[2]));
  }

  /**
   * Everyone's card. A launcher may bind each process to a core of its own, so a host's cores are
   * those that its processes have between them.
   */
  static List<Card> cards(List<Introduction> everyone) {
    Map<String, BigInteger> cpusByHost = new HashMap<>();
    for (Introduction each : everyone) {
      String host = each.card.host();
      cpusByHost.put(host, cpusByHost.getOrDefault(host, BigInteger.ZERO).or(each.cpus));
    }
    List<Card> cards = new ArrayList<>();
    for (Introduction each : everyone) {
      Card card = each.card;
      int together = cpusByHost.getOrDefault(card.host(), BigInteger.ZERO).bitCount();
      cards.add(new Card(card.host(), Math.max(card.cores(), together), card.addresses()));
    }
    return cards;
  }
}
