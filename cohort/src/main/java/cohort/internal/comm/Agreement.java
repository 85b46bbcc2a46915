package cohort.internal.comm;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in one early-returning agreement (Herault et al., SC'15): ballots go up a binary
 * tree and the decision comes down, in 2 log n steps. It is a pure state machine, with no thread,
 * clock or transport.
 *
 * <p>The tree mends itself. A rank's parent is its nearest living ancestor or, if it has none, the
 * lowest living rank, which is the root. A rank votes again whenever its parent changes.
 *
 * <p>Survivors decide alike because a rank learns a decision only after its living ancestors have.
 * So if any survivor has decided, the root or one of the orphans under it has, and a new root hears
 * from every orphan before it decides. An orphan that has voted to it knows that its old parents
 * are dead, and ignores what they left in flight.
 *
 * <p>It needs that every death is reported in the end, and that nothing else is.
 */
final class Agreement {
  enum Kind {
    /** To the parent: the merged ballots of a subtree. */
    VOTE,
    /** From a new root to an orphan, which would not vote if it had decided. */
    QUERY,
    /** The answer to both. */
    DECISION
  }

  interface Post {
    void send(int rank, Kind kind, Ballot ballot);
  }

  private static final int NOBODY = -1;

  private final int rank;
  private final int size;
  private final Post post;
  private final BitSet dead = new BitSet();
  private final BitSet voted = new BitSet();
  private final BitSet queried = new BitSet();
  private final BitSet awaitingDecision = new BitSet();
  private Ballot ballot;
  private int votedTo = NOBODY;
  private boolean decided;

  /** Nothing happens until the first call of {@link #died}, whose set may be empty. */
  Agreement(int rank, int size, Ballot own, Post post) {
    this.rank = rank;
    this.size = size;
    this.post = post;
    ballot = own;
  }

  @Nullable Ballot decision() {
    return decided ? ballot : null;
  }

  void died(BitSet ranks) {
    dead.or(ranks);
    advance();
  }

  /** Only before the decision. After it, whoever keeps it answers each vote and query. */
  void receive(int source, Kind kind, Ballot theirs) {
    if (dead.get(source)) {
      return;
    }
    if (kind == Kind.DECISION) {
      decide(theirs);
      return;
    }
    awaitingDecision.set(source);
    if (kind == Kind.VOTE) {
      voted.set(source);
      ballot = ballot.merge(theirs);
      advance();
    }
  }

  private void advance() {
    int parent = parent();
    BitSet missing = new BitSet();
    addNearestLiving(2L * rank + 1, missing);
    addNearestLiving(2L * rank + 2, missing);
    if (parent == NOBODY) {
      adoptOrphans(missing);
    }
    missing.andNot(voted);
    if (!missing.isEmpty()) {
      return;
    }
    if (parent == NOBODY) {
      decide(ballot.withDead(dead));
    } else if (parent != votedTo) {
      votedTo = parent;
      post.send(parent, Kind.VOTE, ballot.withDead(dead));
    }
  }

  private int parent() {
    for (int ancestor = rank; ancestor > 0; ) {
      ancestor = (ancestor - 1) / 2;
      if (!dead.get(ancestor)) {
        return ancestor;
      }
    }
    int lowest = dead.nextClearBit(0);
    return lowest == rank ? NOBODY : lowest;
  }

  private void adoptOrphans(BitSet children) {
    BitSet orphans = new BitSet();
    addNearestLiving(0, orphans);
    orphans.clear(rank);
    children.or(orphans);
    orphans.andNot(voted);
    orphans.andNot(queried);
    queried.or(orphans);
    sendToEach(orphans, Kind.QUERY);
  }

  /** Adds a node if it lives, and else its nearest living descendants. */
  private void addNearestLiving(long node, BitSet found) {
    if (node >= size) {
      return;
    }
    if (dead.get((int) node)) {
      addNearestLiving(2 * node + 1, found);
      addNearestLiving(2 * node + 2, found);
    } else {
      found.set((int) node);
    }
  }

  private void decide(Ballot decision) {
    ballot = decision;
    decided = true;
    awaitingDecision.andNot(dead);
    sendToEach(awaitingDecision, Kind.DECISION);
  }

  private void sendToEach(BitSet ranks, Kind kind) {
    for (int to = ranks.nextSetBit(0); to >= 0; to = ranks.nextSetBit(to + 1)) {
      post.send(to, kind, ballot);
    }
  }
}
