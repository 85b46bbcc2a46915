package cohort.internal.engine;

import cohort.internal.engine.KeyedQueues.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The receives and probes that wait for a message. Most are matched in the order posted, so they
 * stand in a plain list; one that a message passes over moves into a hash table. Everything in the
 * table is thus older than everything in the list, and each match costs O(1) amortised.
 */
final class PostedQueue {
  private @Nullable Matchable head;
  private @Nullable Matchable tail;
  private final KeyedQueues<Matchable> passedOver = new KeyedQueues<>();
  private final int[] passedOverByPattern = new int[Wildcards.PATTERNS];
  private long nextOrder;

  void add(Matchable posted) {
    if (head == null || tail == null) {
      head = posted;
    } else {
      tail.next = posted;
    }
    tail = posted;
  }

  /** Removes and returns the oldest that matches a message. */
  @Nullable Matchable take(long context, long envelope) {
    if (!passedOver.isEmpty()) {
      Matchable oldest = takePassedOver(context, envelope);
      if (oldest != null) {
        return oldest;
      }
    }
    for (Matchable posted; (posted = poll()) != null; ) {
      if (posted.contextId == context && Wildcards.matches(posted.wanted, envelope)) {
        return posted;
      }
      passOver(posted);
    }
    return null;
  }

  /** Removes one that is in this queue. */
  void remove(Matchable posted) {
    passOverAll();
    passedOver.remove(posted.node());
    passedOverByPattern[Wildcards.pattern(posted.wanted)]--;
  }

  /** A copy, in no particular order. */
  List<Matchable> all() {
    passOverAll();
    List<Matchable> all = new ArrayList<>();
    passedOver.forEach(all::add);
    return all;
  }

  private @Nullable Matchable poll() {
    Matchable first = head;
    if (first != null) {
      head = first.next;
      first.next = null;
      if (head == null) {
        tail = null;
      }
    }
    return first;
  }

  private void passOverAll() {
    for (Matchable posted; (posted = poll()) != null; ) {
      passOver(posted);
    }
  }

  private void passOver(Matchable posted) {
    posted.order = nextOrder++;
    passedOver.add(posted.node(), posted.contextId, posted.wanted);
    passedOverByPattern[Wildcards.pattern(posted.wanted)]++;
  }

  private @Nullable Matchable takePassedOver(long context, long envelope) {
    Node<Matchable> oldest = null;
    for (int pattern = 0; pattern < Wildcards.PATTERNS; pattern++) {
      if (passedOverByPattern[pattern] > 0) {
        Node<Matchable> node = passedOver.first(context, envelope | Wildcards.mask(pattern));
        if (node != null && (oldest == null || node.item.order < oldest.item.order)) {
          oldest = node;
        }
      }
    }
    if (oldest == null) {
      return null;
    }
    passedOver.remove(oldest);
    passedOverByPattern[Wildcards.pattern(oldest.item.wanted)]--;
    return oldest.item;
  }
}
