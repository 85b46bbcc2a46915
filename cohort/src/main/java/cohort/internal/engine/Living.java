package cohort.internal.engine;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The ranks that take part in a context's collectives after a validation, in rising order. Each
 * validation makes one, so they compare by identity. Immutable.
 */
public final class Living {
  public final int[] members;

  /** The same as the members, but on an intercommunicator. */
  public final int[] targets;

  Living(int[] members, int[] targets) {
    this.members = members;
    this.targets = targets;
  }

  /** The ranks of a group that are not dead; its rank 0 has the given number among the dead. */
  static int[] among(int size, int start, BitSet dead) {
    int[] ranks = new int[size - dead.get(start, start + size).cardinality()];
    for (int i = 0, rank = -1; i < ranks.length; i++) {
      rank = dead.nextClearBit(start + rank + 1) - start;
      ranks[i] = rank;
    }
    return ranks;
  }

  boolean isFewerThan(Living other) {
    return members.length + targets.length < other.members.length + other.targets.length;
  }

  /** For one group that is made of an intercommunicator's two, of which the first has this size. */
  public Living merged(boolean membersFirst, int sizeOfFirst) {
    int[] first = membersFirst ? members : targets;
    int[] second = membersFirst ? targets : members;
    int[] all = Arrays.copyOf(first, first.length + second.length);
    for (int i = 0; i < second.length; i++) {
      all[first.length + i] = sizeOfFirst + second[i];
    }
    return new Living(all, all);
  }
}
