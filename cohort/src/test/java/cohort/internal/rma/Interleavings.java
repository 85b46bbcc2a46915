package cohort.internal.rma;

import static cohort.internal.rma.LockWords.WINDOW;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs scripts of locks through every interleaving of the protocol's steps, with every choice of
 * when to press and when to give up, on a window of two parts. It checks that:
 *
 * <ul>
 *   <li>no two holders conflict;
 *   <li>a request that waits holds neither word, and one that has ended has left nothing in them;
 *   <li>a waiter that presses keeps a gate unless another does, and one that pauses drops its bars;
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

  private static final int WORDS = 3;
  private static final long HOLDERS = 2 * LockMode.EXCLUSIVE.unit - 1;

  // A state: whether the message is sent, and for each rank its place in its script, its protocol
  // state, and what it has added to each word.
  private static final int SENT = 0;
  private static final int PLACE = 0;
  private static final int STATE = 1;
  private static final int ADDED = 2;
  private static final int PER_RANK = ADDED + WORDS;

  private final List<List<Action>> scripts;
  private final Map<List<Long>, Integer> numbers = new HashMap<>();
  private final List<long[]> states = new ArrayList<>();

  /** For each state, those that lead to it by a step with no pressing and no giving up. */
  private final List<List<Integer>> sources = new ArrayList<>();

  private Interleavings(List<List<Action>> scripts) {
    this.scripts = scripts;
  }

  /** Returns the number of states. */
  static int check(List<List<Action>> scripts) {
    Interleavings all = new Interleavings(scripts);
    all.number(new long[1 + scripts.size() * PER_RANK]);
    for (int from = 0; from < all.states.size(); from++) {
      all.checkHolders(all.states.get(from));
      for (int rank = 0; rank < scripts.size(); rank++) {
        all.explore(from, rank);
      }
    }
    all.checkAllCanFinish();
    return all.states.size();
  }

  private int number(long[] state) {
    return numbers.computeIfAbsent(
        Arrays.stream(state).boxed().toList(),
        _ -> {
          states.add(state);
          sources.add(new ArrayList<>());
          return states.size() - 1;
        });
  }

  private static int at(int rank, int field) {
    return 1 + rank * PER_RANK + field;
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
          settle(quit, rank, LockProtocol.abandon(begun));
          if (!isRetracting(now)) {
            number(quit);
          }
        }
      }
    }
    sources.get(number(next)).add(from);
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
    int next = LockProtocol.step(now, lock.mode(), lock.target(), pressing, words);
    if (LockProtocol.isWaiting(now) && LockProtocol.isWaiting(next)) {
      long[] twice = state.clone();
      // The first step may have gone to the other word's gate.
      var _ = LockProtocol.step(next, lock.mode(), lock.target(), pressing, words);
      checkGates(state, rank, LockProtocol.awaitedWord(next, lock.target()), pressing);
      System.arraycopy(twice, 0, state, 0, state.length);
    }
    settle(state, rank, next);
    if (LockProtocol.isWaiting(next) || next == LockProtocol.FREE || next == LockProtocol.HELD) {
      checkAdded(state, rank, LockProtocol.isWaiting(next) ? HOLDERS : -1, before);
    }
  }

  private void settle(long[] state, int rank, int next) {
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
      if (state[at(rank, STATE)] != 0 && scripts.get(rank).get(place) instanceof Unlock going) {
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
      due[0] += lock.target() == WINDOW ? 0 : lock.mode().intention().unit;
    }
    for (int i = 0; i < WORDS; i++) {
      require((state[at(rank, ADDED + i)] & bits) == due[i], "a request holds too much", before);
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
