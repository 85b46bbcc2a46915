package cohort.internal.transport;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The cards of the processes that this one knows, itself included. Thread-safe. */
public final class Directory {
  private final Map<ProcessId, Card> cards = new ConcurrentHashMap<>();

  public void add(ProcessId process, Card card) {
    cards.put(process, card);
  }

  public Card card(ProcessId process) {
    Card card = cards.get(process);
    if (card == null) {
      throw new IllegalStateException("this process was never introduced to " + process);
    }
    return card;
  }
}
