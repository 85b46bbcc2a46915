package cohort.internal.job.launch;

import cohort.internal.job.Message;
import java.util.BitSet;
import java.util.function.Consumer;

/** A job's exchanges of cards, one after another. */
final class Cards {
  private final byte[][] byRank;
  private final BitSet given = new BitSet();

  Cards(int size) {
    byRank = new byte[size][];
  }

  /** The last card of an exchange sends them all. */
  void add(int rank, byte[] card, Consumer<Message> toAll) {
    byRank[rank] = card;
    given.set(rank);
    if (given.cardinality() == byRank.length) {
      given.clear();
      toAll.accept(Message.ofCards(byRank));
    }
  }

  boolean areAwaited() {
    return !given.isEmpty();
  }
}
