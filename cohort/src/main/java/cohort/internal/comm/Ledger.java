package cohort.internal.comm;

import cohort.internal.comm.Agreement.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;

/**
 * One rank's agreements on one communicator, numbered in the order of its calls. It keeps messages
 * that come before their call, and answers those that come after the decision, until a later
 * decision shows that nobody can ask any more. Like {@link Agreement}, it is a pure state machine.
 *
 * <p>One last agreement closes it. Once that is decided anywhere, every survivor has decided all
 * the others. Its own decision says nothing more, so it can be given again with no ledger at all.
 *
 * <pre>
 * word   0         1        2        3      4 ...
 *        context   number   source   kind   a {@link Ballot}
 * </pre>
 */
final class Ledger {
  static final int CONTEXT = 0;
  static final int NUMBER = 1;
  private static final int SOURCE = 2;
  private static final int KIND = 3;
  private static final int BALLOT = 4;
  private static final Kind[] KINDS = Kind.values();

  /** The number of the agreement that closes a ledger. */
  private static final long CLOSING = Long.MAX_VALUE - 1;

  /** The source of a message from a rank that no longer knows its number. */
  private static final int SOME_RANK = Integer.MAX_VALUE;

  interface Wire {
    void send(int rank, long[] message);
  }

  interface Caller {
    void decided(long number, Ballot decision);
  }

  private record Open(Agreement agreement, Caller caller) {}

  private final long context;
  private final int rank;
  private final int size;
  private final Wire wire;
  private final BitSet dead = new BitSet();
  private final TreeMap<Long, Open> open = new TreeMap<>();
  private final TreeMap<Long, Ballot> decisions = new TreeMap<>();
  private final List<long[]> early = new ArrayList<>();
  private long next;

  Ledger(long context, int rank, int size, Wire wire) {
    this.context = context;
    this.rank = rank;
    this.size = size;
    this.wire = wire;
  }

  boolean hasOpen() {
    return !open.isEmpty();
  }

  int decisionsKept() {
    return decisions.size();
  }

  /** Starts the next agreement. The caller may be told of the decision at once. */
  void propose(long flags, boolean revoked, BitSet acknowledged, Caller caller) {
    long number = next++;
    long settled = open.isEmpty() ? number : open.firstKey();
    Ballot own = new Ballot(flags, revoked, settled, new BitSet(), acknowledged);
    Agreement agreement =
        new Agreement(rank, size, own, (to, kind, ballot) -> send(number, to, kind, ballot));
    open.put(number, new Open(agreement, caller));
    agreement.died(dead);
    closeIfDecided(number);
    List<long[]> kept = List.copyOf(early);
    early.clear();
    for (long[] message : kept) {
      receive(message);
    }
  }

  /** After this rank's last decision. The caller is told when the ledger may be thrown away. */
  void close(Caller caller) {
    next = CLOSING;
    propose(0, false, new BitSet(), caller);
  }

  /** Its sender has decided an agreement, so every survivor has a ledger, or has had one. */
  static boolean asksToClose(long[] message) {
    return message[NUMBER] == CLOSING && !isDecision(message);
  }

  /** A decision answers a message of this rank's, so it never comes ahead of the ledger. */
  static boolean isDecision(long[] message) {
    return KINDS[(int) message[KIND]] == Kind.DECISION;
  }

  /** The answer to such a message, from a rank that has thrown its ledger away. */
  static long[] consent(long[] asking) {
    return message(
        asking[CONTEXT], CLOSING, SOME_RANK, Kind.DECISION, Ballot.decode(asking, BALLOT));
  }

  void died(BitSet ranks) {
    dead.or(ranks);
    for (long number : List.copyOf(open.keySet())) {
      Open running = open.get(number);
      if (running != null) {
        running.agreement.died(dead);
        closeIfDecided(number);
      }
    }
  }

  void receive(long[] message) {
    long number = message[NUMBER];
    int source = (int) message[SOURCE];
    Kind kind = KINDS[(int) message[KIND]];
    Open running = open.get(number);
    Ballot decision = decisions.get(number);
    if (number >= next) {
      early.add(message);
    } else if (running != null) {
      running.agreement.receive(source, kind, Ballot.decode(message, BALLOT));
      closeIfDecided(number);
    } else if (decision != null && kind != Kind.DECISION) {
      send(number, source, Kind.DECISION, decision);
    }
  }

  private void closeIfDecided(long number) {
    Open running = open.get(number);
    Ballot decision = running == null ? null : running.agreement.decision();
    if (running != null && decision != null) {
      open.remove(number);
      decisions.put(number, decision);
      while (decisions.firstKey() < decision.settled()) {
        decisions.pollFirstEntry();
      }
      running.caller.decided(number, decision);
    }
  }

  private void send(long number, int to, Kind kind, Ballot ballot) {
    wire.send(to, message(context, number, rank, kind, ballot));
  }

  @SuppressWarnings("EnumOrdinal") // Both ends run one version.
  private static long[] message(long context, long number, int source, Kind kind, Ballot ballot) {
    long[] message = ballot.encode(BALLOT);
    message[CONTEXT] = context;
    message[NUMBER] = number;
    message[SOURCE] = source;
    message[KIND] = kind.ordinal();
    return message;
  }
}
