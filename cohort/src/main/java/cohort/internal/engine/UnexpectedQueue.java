package cohort.internal.engine;

import cohort.internal.engine.KeyedQueues.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The messages that no receive has matched yet. Like {@link PostedQueue}, it is a plain list until
 * a search passes a message over. Those are hashed under their own envelope, and also under each
 * wildcard pattern that a receive has used since the table was last empty.
 */
final class UnexpectedQueue {
  private static final int EXACT_ONLY = 1;

  private final ArrayDeque<Arrival> recent = new ArrayDeque<>();
  private final KeyedQueues<Arrival> passedOver = new KeyedQueues<>();
  private int indexedPatterns = EXACT_ONLY;
  private int size;
  private long nextOrder;

  boolean isEmpty() {
    return size == 0;
  }

  void add(Arrival arrival) {
    recent.addLast(arrival);
    size++;
  }

  /** The oldest message that a receive would match. It stays in the queue. */
  @Nullable Arrival find(long context, long wanted) {
    if (!passedOver.isEmpty()) {
      int pattern = Wildcards.pattern(wanted);
      if ((indexedPatterns >> pattern & 1) == 0) {
        index(pattern);
      }
      Node<Arrival> node = passedOver.first(context, wanted);
      if (node != null) {
        return node.item;
      }
    }
    for (Arrival arrival; (arrival = recent.peekFirst()) != null; ) {
      if (arrival.contextId == context && Wildcards.matches(wanted, arrival.envelope)) {
        return arrival;
      }
      passOver(recent.removeFirst());
    }
    return null;
  }

  /** The message that a peer sent with this id, if it is still here. */
  @Nullable Arrival findSent(long context, long envelope, Peer sender, int sendId) {
    passOverAll();
    Node<Arrival> first = passedOver.first(context, envelope);
    for (Node<Arrival> node = first; node != null; ) {
      if (node.item.sendId == sendId && node.item.sender() == sender) {
        return node.item;
      }
      node = node.next() == first ? null : node.next();
    }
    return null;
  }

  /** A copy, in no particular order. */
  Set<Arrival> all() {
    passOverAll();
    Set<Arrival> all = new LinkedHashSet<>();
    passedOver.forEach(all::add);
    return all;
  }

  /** Removes a message that a search has just returned. */
  void remove(Arrival arrival) {
    size--;
    if (recent.peekFirst() == arrival) {
      recent.removeFirst();
      return;
    }
    for (int rest = indexedPatterns; rest != 0; rest &= rest - 1) {
      passedOver.remove(arrival.node(Integer.numberOfTrailingZeros(rest)));
    }
    if (passedOver.isEmpty()) {
      indexedPatterns = EXACT_ONLY;
    }
  }

  private void passOverAll() {
    while (!recent.isEmpty()) {
      passOver(recent.removeFirst());
    }
  }

  private void passOver(Arrival arrival) {
    arrival.order = nextOrder++;
    for (int rest = indexedPatterns; rest != 0; rest &= rest - 1) {
      hash(arrival, Integer.numberOfTrailingZeros(rest));
    }
  }

  private void index(int pattern) {
    List<Arrival> nodes = new ArrayList<>();
    passedOver.forEach(nodes::add);
    // Comparator.comparingLong would take milliseconds to link, in the middle of a repair.
    nodes.sort((one, other) -> Long.compare(one.order, other.order));
    // A message is listed once for each pattern that it is hashed under already.
    int repeats = Integer.bitCount(indexedPatterns);
    for (int i = 0; i < nodes.size(); i += repeats) {
      hash(nodes.get(i), pattern);
    }
    indexedPatterns |= 1 << pattern;
  }

  private void hash(Arrival arrival, int pattern) {
    passedOver.add(
        arrival.node(pattern), arrival.contextId, arrival.envelope | Wildcards.mask(pattern));
  }
}
