package cohort.internal.transport;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The cards of the processes that this one knows, itself included. Thread-safe. */
public final class Directory {
  private final Map<ProcessId, Card> cards = new ConcurrentHashMap<>();

  /** For processes of other jobs: how many connections need each. */
  private final Map<ProcessId, Integer> connections = new ConcurrentHashMap<>();

  public void add(ProcessId process, Card card) {
    cards.put(process, card);
  }

  /** How many processes of a job run on each host, of those that this process knows. */
  public Map<String, Integer> processesByHost(long job) {
    Map<String, Integer> counts = new HashMap<>();
    for (Map.Entry<ProcessId, Card> entry : cards.entrySet()) {
      if (entry.getKey().job() == job) {
        String host = entry.getValue().host();
        counts.put(host, counts.getOrDefault(host, 0) + 1);
      }
    }
    return counts;
  }

  public boolean knows(ProcessId process) {
    return cards.containsKey(process);
  }

  public Card card(ProcessId process) {
    Card card = cards.get(process);
    if (card == null) {
      throw new IllegalStateException("this process was never introduced to " + process);
    }
    return card;
  }

  /** How many processes are known. */
  public int size() {
    return cards.size();
  }

  public void remove(ProcessId process) {
    cards.remove(process);
  }

  /** Counts a connection to a process of another job, or with -1 its end. */
  public synchronized void countConnection(ProcessId process, int change) {
    int count = connections.getOrDefault(process, 0) + change;
    if (count == 0) {
      connections.remove(process);
    } else {
      connections.put(process, count);
    }
  }

  /** Whether the loss of a process of another job matters to this one. */
  public boolean isConnected(ProcessId process) {
    return connections.containsKey(process);
  }
}
