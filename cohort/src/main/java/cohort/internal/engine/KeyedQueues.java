package cohort.internal.engine;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A first-in, first-out queue for each (context, envelope), in a hash table of reusable nodes. */
final class KeyedQueues<T> {
  private static final int LEAST_BUCKETS = 16;

  /** Up to this size a table is kept when it empties, so that a steady loop allocates nothing. */
  private static final int KEPT_BUCKETS = 1 << 15;

  /** One item's place in one queue. */
  static final class Node<T> {
    final T item;
    private long context;
    private long envelope;

    /** A queue is a circle, whose first node also stands in its bucket's chain. */
    private Node<T> next = this;

    private Node<T> previous = this;
    private @Nullable Node<T> chain;

    Node(T item) {
      this.item = item;
    }

    /** The node after this one, or the queue's first if this is its last. */
    Node<T> next() {
      return next;
    }
  }

  private @Nullable Node<T>[] buckets = newBuckets(LEAST_BUCKETS);
  private int keys;

  boolean isEmpty() {
    return keys == 0;
  }

  @Nullable Node<T> first(long context, long envelope) {
    Node<T> node = buckets[bucket(context, envelope)];
    while (node != null && (node.envelope != envelope || node.context != context)) {
      node = node.chain;
    }
    return node;
  }

  void add(Node<T> node, long context, long envelope) {
    node.context = context;
    node.envelope = envelope;
    Node<T> first = first(context, envelope);
    if (first != null) {
      node.next = first;
      node.previous = first.previous;
      first.previous.next = node;
      first.previous = node;
      return;
    }
    if (++keys > buckets.length / 2) {
      grow();
    }
    chain(node);
  }

  void remove(Node<T> node) {
    int bucket = bucket(node.context, node.envelope);
    Node<T> before = null;
    Node<T> found = buckets[bucket];
    while (found != null && found != node) {
      before = found;
      found = found.chain;
    }
    Node<T> successor = node.next;
    if (found != null) {
      if (before == null) {
        buckets[bucket] = node.chain;
      } else {
        before.chain = node.chain;
      }
      node.chain = null;
      if (successor != node) {
        chain(successor);
      } else if (--keys == 0 && buckets.length > KEPT_BUCKETS) {
        buckets = newBuckets(LEAST_BUCKETS);
      }
    }
    if (successor != node) {
      successor.previous = node.previous;
      node.previous.next = successor;
      node.next = node;
      node.previous = node;
    }
  }

  /** In no particular order. The action must not change the table. */
  void forEach(Consumer<T> action) {
    for (Node<T> first : buckets) {
      for (; first != null; first = first.chain) {
        Node<T> node = first;
        do {
          action.accept(node.item);
          node = node.next;
        } while (node != first);
      }
    }
  }

  private void chain(Node<T> first) {
    int bucket = bucket(first.context, first.envelope);
    first.chain = buckets[bucket];
    buckets[bucket] = first;
  }

  private void grow() {
    @Nullable Node<T>[] old = buckets;
    buckets = newBuckets(2 * old.length);
    for (Node<T> first : old) {
      while (first != null) {
        Node<T> following = first.chain;
        chain(first);
        first = following;
      }
    }
  }

  private int bucket(long context, long envelope) {
    long mixed = (context + envelope) * 0x9E3779B97F4A7C15L;
    return (int) (mixed >>> Long.numberOfLeadingZeros(buckets.length - 1L));
  }

  @SuppressWarnings("unchecked") // Java has no generic array creation.
  private static <T> @Nullable Node<T>[] newBuckets(int count) {
    return (@Nullable Node<T>[]) new Node<?>[count];
  }
}
