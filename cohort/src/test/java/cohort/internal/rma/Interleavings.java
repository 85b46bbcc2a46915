package cohort.internal.rma;

import static cohort.internal.rma.LockWords.WINDOW;

import cohort.internal.engine.Context;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Runs scripts of locks through every interleaving of the protocol's steps, with every choice of
 * when to press and when to give up, on a window of two parts. With the {@link Bypass}, each of its
 * accesses to memory is a step too. Memory is sequentially consistent. It checks that:
 *
 * <ul>
 *   <li>no two holders conflict;
 *   <li>a request that waits holds neither word, and one that has ended has left nothing in them;
 *   <li>a waiter that presses keeps a gate unless another does, and one that pauses drops its bars;
 *   <li>wherever a rank dies, it has marked each part in whose word it has left something;
 *   <li>nobody passes bars that stand against it;
 *   <li>from every state all scripts can finish, even if nobody presses or gives up any more.
 * </ul>
 */
final class Interleavings {
  sealed interface Action {}

  record Lock(LockMode mode, int target, boolean mayGiveUp) implements Action {
    LockMode held() {
      return target == WINDOW ? mode : mode.onPart();
    }
  }

  record Unlock(Lock lock) implements Action {}

  record Send() implements Action {}

  record Receive() implements Action {}

  @SuppressWarnings("ArrayRecordComponent") // It compares the contents.
  private record Key(long[] state) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && Arrays.equals(state, key.state);
    }

    /** The usual hash of such small numbers would collide all the time. */
    @Override
    public int hashCode() {
      return Long.hashCode(Arrays.stream(state).reduce(0, Context::mix));
    }
  }

  private enum Answer {
    YES,
    NO,
    NOT_YET
  }

  private static final int PARTS = 2;
  private static final int WORDS = 1 + PARTS;
  private static final long HOLDERS = 2 * LockMode.EXCLUSIVE.unit - 1;

  // A state: whether the message is sent, the bypass's state, and for each rank its place in its
  // script, its protocol state, the number of its results so far in a call on the bypass, a bit for
  // each part that it holds through the bypass, its marks, and what it has added to each word.
  private static final int SENT = 0;
  private static final int BYPASS = 1;
  private static final int FIRST_RANK = 2;
  private static final int PLACE = 0;
  private static final int STATE = 1;
  private static final int RESULTS = 2;
  private static final int BYPASSED = 3;
  private static final int MARKS = 4;
  private static final int ADDED = MARKS + PARTS;
  private static final int PER_RANK = ADDED + WORDS;

  private final List<List<Action>> scripts;
  private final boolean withBypass;
  private final List<List<Long>> results = new ArrayList<>(List.of(List.of()));
  private final Map<List<Long>, Integer> resultNumbers = new HashMap<>();
  private final Map<Key, Integer> numbers = new HashMap<>();
  private final List<long[]> states = new ArrayList<>();

  /** For each state, those that lead to it by a step with no pressing and no giving up. */
  private final List<List<Integer>> sources = new ArrayList<>();

  private Interleavings(List<List<Action>> scripts, boolean withBypass) {
    this.scripts = scripts;
    this.withBypass = withBypass;
  }

  /** Returns the number of states. */
  static int check(boolean withBypass, List<List<Action>> scripts) {
    Interleavings all = new Interleavings(scripts, withBypass);
    all.number(new long[FIRST_RANK + scripts.size() * PER_RANK]);
    for (int from = 0; from < all.states.size(); from++) {
      all.checkHolders(all.states.get(from));
      for (int rank = 0; rank < scripts.size(); rank++) {
        all.checkMarks(all.states.get(from), rank);
        all.explore(from, rank);
      }
    }
    all.checkAllCanFinish();
    return all.states.size();
  }

  private int number(long[] state) {
    return numbers.computeIfAbsent(
        new Key(state),
        _ -> {
          states.add(state);
          sources.add(new ArrayList<>());
          return states.size() - 1;
        });
  }

  private static int at(int rank, int field) {
    return FIRST_RANK + rank * PER_RANK + field;
  }

  private void explore(int from, int rank) {
    long[] state = states.get(from);
    List<Action> script = scripts.get(rank);
    int place = (int) state[at(rank, PLACE)];
    if (place == script.size() || (script.get(place) instanceof Receive && state[SENT] == 0)) {
      return;
    }
    long[] next = state.clone();
    int now = (int) state[at(rank, STATE)];
    switch (script.get(place)) {
      case Send _, Receive _ -> {
        next[SENT] = 1;
        next[at(rank, PLACE)]++;
      }
      case Unlock(Lock lock) when isBypassed(state, rank, lock) -> unlockBypassed(next, rank, lock);
      case Lock lock when withBypass && now == 0 -> tryBypass(next, rank, lock);
      case Unlock(Lock lock) ->
          step(next, rank, lock, now == 0 ? LockProtocol.RELEASE : now, false);
      case Lock lock -> {
        int begun = now == 0 ? LockProtocol.ANNOUNCE : now;
        step(next, rank, lock, begun, false);
        long[] pressed = state.clone();
        step(pressed, rank, lock, begun, true);
        number(pressed);
        if (lock.mayGiveUp()) {
          long[] quit = state.clone();
          settle(quit, rank, lock, LockProtocol.abandon(begun));
          if (!isRetracting(now)) {
            number(quit);
          }
        }
      }
    }
    sources.get(number(next)).add(from);
  }

  /** What {@link Locks#acquire} does before it turns to the protocol. */
  private void tryBypass(long[] state, int rank, Lock lock) {
    if (lock.target() == WINDOW) {
      if (stepBypass(state, rank, bypass -> bypass.admitsAll(lock.mode())) == Answer.YES) {
        state[at(rank, STATE)] = LockProtocol.ANNOUNCE;
      }
      return;
    }
    Answer answer =
        stepBypass(state, rank, bypass -> bypass.tryAcquire(lock.mode(), lock.target()));
    if (answer == Answer.YES) {
      state[at(rank, BYPASSED)] |= 1L << lock.target();
      state[at(rank, PLACE)]++;
    } else if (answer == Answer.NO) {
      state[at(rank, STATE)] = LockProtocol.ANNOUNCE;
    }
  }

  private void unlockBypassed(long[] state, int rank, Lock lock) {
    Predicate<Bypass> release =
        bypass -> {
          bypass.release(lock.mode(), lock.target());
          return true;
        };
    if (stepBypass(state, rank, release) == Answer.YES) {
      state[at(rank, BYPASSED)] &= ~(1L << lock.target());
      state[at(rank, PLACE)]++;
      checkAdded(state, rank, -1, state);
    }
  }

  private static boolean isBypassed(long[] state, int rank, Lock lock) {
    return lock.target() != WINDOW && (state[at(rank, BYPASSED)] >> lock.target() & 1) != 0;
  }

  private Answer stepBypass(long[] state, int rank, Predicate<Bypass> call) {
    Replay replay =
        new Replay(new Memory(state, rank), results.get((int) state[at(rank, RESULTS)]));
    boolean returned = call.test(new Bypass(replay, Math.max(PARTS, scripts.size()), true));
    state[at(rank, RESULTS)] = replay.isComplete() ? 0 : numberOf(replay.results());
    return !replay.isComplete() ? Answer.NOT_YET : returned ? Answer.YES : Answer.NO;
  }

  private int numberOf(List<Long> soFar) {
    return resultNumbers.computeIfAbsent(
        soFar,
        _ -> {
          results.add(soFar);
          return results.size() - 1;
        });
  }

  /** One rank's view of a state. Nobody locks the parts beyond the first two. */
  private final class Memory implements Bypass.Memory {
    private final long[] state;
    private final int rank;

    Memory(long[] state, int rank) {
      this.state = state;
      this.rank = rank;
    }

    @Override
    public long read(int word) {
      return word == Bypass.Memory.STATE ? state[BYPASS] : word < PARTS ? value(state, word) : 0;
    }

    @Override
    public long addUnless(int word, long obstacles, long delta) {
      long seen = read(word);
      if ((seen & obstacles) == 0) {
        state[word == Bypass.Memory.STATE ? BYPASS : at(rank, ADDED + 1 + word)] += delta;
      }
      return seen;
    }

    @Override
    public void mark(int part, int value) {
      state[at(rank, MARKS + part)] = value;
    }

    @Override
    public int markOf(int other, int part) {
      return (int) state[at(other, MARKS + part)];
    }
  }

  /** Only a request that is still trying can give up. */
  private static boolean isRetracting(int state) {
    for (int trying = 0; trying < 256; trying++) {
      if (state != 0 && trying != state && LockProtocol.abandon(trying) == state) {
        return true;
      }
    }
    return false;
  }

  private void step(long[] state, int rank, Lock lock, int now, boolean pressing) {
    LockWords words =
        (word, obstacles, delta) -> {
          long seen = value(state, word);
          if ((seen & obstacles) == 0) {
            checkBars(seen, state[at(rank, ADDED + 1 + word)], delta, lock, word);
            state[at(rank, ADDED + 1 + word)] += delta;
          }
          return seen;
        };
    long[] before = state.clone();
    mark(state, rank, lock, Region.MARKED);
    int next = LockProtocol.step(now, lock.mode(), lock.target(), pressing, words);
    if (LockProtocol.isWaiting(now) && LockProtocol.isWaiting(next)) {
      long[] twice = state.clone();
      // The first step may have gone to the other word's gate.
      var _ = LockProtocol.step(next, lock.mode(), lock.target(), pressing, words);
      checkGates(state, rank, LockProtocol.awaitedWord(next, lock.target()), pressing);
      System.arraycopy(twice, 0, state, 0, state.length);
    }
    settle(state, rank, lock, next);
    if (LockProtocol.isWaiting(next) || next == LockProtocol.FREE || next == LockProtocol.HELD) {
      checkAdded(state, rank, LockProtocol.isWaiting(next) ? HOLDERS : -1, before);
    }
  }

  private static void mark(long[] state, int rank, Lock lock, int value) {
    if (lock.target() != WINDOW) {
      state[at(rank, MARKS + lock.target())] = value;
    }
  }

  private void settle(long[] state, int rank, Lock lock, int next) {
    if (next == LockProtocol.FREE) {
      mark(state, rank, lock, Region.UNMARKED);
    }
    boolean ended = next == LockProtocol.HELD || next == LockProtocol.FREE;
    state[at(rank, STATE)] = ended ? 0 : next;
    if (ended) {
      boolean gaveUp =
          next == LockProtocol.FREE
              && scripts.get(rank).get((int) state[at(rank, PLACE)]) instanceof Lock;
      state[at(rank, PLACE)] = gaveUp ? scripts.get(rank).size() : state[at(rank, PLACE)] + 1;
    }
  }

  private long value(long[] state, int word) {
    long sum = 0;
    for (int rank = 0; rank < scripts.size(); rank++) {
      sum += state[at(rank, ADDED + 1 + word)];
    }
    return sum;
  }

  private List<Lock> held(long[] state, int rank) {
    List<Lock> held = new ArrayList<>();
    for (Action action : scripts.get(rank).subList(0, (int) state[at(rank, PLACE)])) {
      if (action instanceof Lock lock) {
        held.add(lock);
      } else if (action instanceof Unlock unlock) {
        held.remove(unlock.lock());
      }
    }
    return held;
  }

  private void checkHolders(long[] state) {
    List<Lock> others = new ArrayList<>();
    for (int rank = 0; rank < scripts.size(); rank++) {
      List<Lock> own = held(state, rank);
      int place = (int) state[at(rank, PLACE)];
      boolean underWay = state[at(rank, STATE)] != 0 || state[at(rank, RESULTS)] != 0;
      if (underWay && scripts.get(rank).get(place) instanceof Unlock going) {
        own.remove(going.lock());
      }
      for (Lock a : own) {
        for (Lock b : others) {
          boolean overlap = a.target() == b.target() || Math.min(a.target(), b.target()) == WINDOW;
          boolean shared = a.mode() == LockMode.SHARED && b.mode() == LockMode.SHARED;
          require(!overlap || shared, "conflicting holders", state);
        }
      }
      others.addAll(own);
    }
  }

  private void checkAdded(long[] state, int rank, long bits, long[] before) {
    long[] due = new long[WORDS];
    for (Lock lock : held(state, rank)) {
      due[1 + lock.target()] += lock.held().unit;
      due[0] +=
          lock.target() == WINDOW || isBypassed(state, rank, lock)
              ? 0
              : lock.mode().intention().unit;
    }
    for (int i = 0; i < WORDS; i++) {
      require((state[at(rank, ADDED + i)] & bits) == due[i], "a request holds too much", before);
    }
  }

  private void checkMarks(long[] state, int rank) {
    for (int part = 0; part < PARTS; part++) {
      boolean marked = state[at(rank, MARKS + part)] != Region.UNMARKED;
      require(marked || state[at(rank, ADDED + 1 + part)] == 0, "no mark", state);
    }
  }

  private void checkGates(long[] state, int rank, int awaited, boolean pressing) {
    require(!pressing || (value(state, awaited) & LockMode.GATE) != 0, "no keeper", state);
    for (int i = 0; i < WORDS; i++) {
      long added = state[at(rank, ADDED + i)];
      boolean bars = (added & ~HOLDERS & ~LockMode.GATE) != 0;
      require(bars == (pressing && (added & LockMode.GATE) != 0), "wrong bars", state);
    }
  }

  private void checkBars(long seen, long own, long delta, Lock lock, int word) {
    LockMode mode = word == lock.target() ? lock.held() : lock.mode().intention();
    boolean claims = ((own + delta) & HOLDERS) > (own & HOLDERS);
    long ofOthers = seen - own;
    require(!claims || (ofOthers & mode.bar) == 0, "passed a bar", new long[] {ofOthers, delta});
  }

  private void checkAllCanFinish() {
    BitSet finishing = new BitSet();
    ArrayDeque<Integer> queue = new ArrayDeque<>();
    for (int i = 0; i < states.size(); i++) {
      boolean done = true;
      for (int rank = 0; rank < scripts.size(); rank++) {
        done &= states.get(i)[at(rank, PLACE)] == scripts.get(rank).size();
      }
      if (done) {
        finishing.set(i);
        queue.add(i);
      }
    }
    while (!queue.isEmpty()) {
      for (int source : sources.get(queue.remove())) {
        if (!finishing.get(source)) {
          finishing.set(source);
          queue.add(source);
        }
      }
    }
    int stuck = finishing.nextClearBit(0);
    require(stuck == states.size(), "deadlock", states.get(stuck % states.size()));
  }

  private void require(boolean holds, String problem, long[] state) {
    if (!holds) {
      throw new AssertionError(problem + " at " + Arrays.toString(state) + " in " + scripts);
    }
  }
}
