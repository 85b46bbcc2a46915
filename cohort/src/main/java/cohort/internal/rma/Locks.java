package cohort.internal.rma;

import cohort.ErrorClass;
import cohort.ProcessFailedException;
import cohort.internal.engine.Context;
import cohort.internal.engine.Deaths;
import cohort.internal.engine.Vigil;
import cohort.internal.engine.Watch;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Drives the {@link LockProtocol} for one rank: on shared memory where a word is on this island,
 * and through its keeper's agent where not. Rank 0 keeps the window's word. Thread-safe, for one
 * request per target at a time.
 */
final class Locks implements LockWords {
  private static final long SHORTEST_NAP_NANOS = 20_000;
  private static final long LONGEST_NAP_NANOS = 20_000_000;

  private final Context context;
  private final Deaths deaths;
  private final Region region;
  private final Part[] parts;
  private final Courier courier;
  private final Bypass bypass;
  private final long row;
  private final long windowWord;

  Locks(Context context, Region region, Part[] parts, Courier courier, int slot) {
    this.context = context;
    deaths = context.endpoint.engine.deaths;
    this.region = region;
    this.parts = parts;
    this.courier = courier;
    row = region.row(slot);
    bypass =
        new Bypass(new BypassMemory(region, row), parts.length, region.slots() == parts.length);
    windowWord = parts[0].lockWord == Part.FAR ? Part.FAR : Region.WINDOW_WORD;
  }

  @Override
  public long addUnless(int word, long obstacles, long delta) {
    long at = offsetOf(word);
    return at != Part.FAR ? region.addUnless(at, obstacles, delta) : ask(word, obstacles, delta);
  }

  @Override
  public void release(int word, LockMode mode) {
    if (offsetOf(word) != Part.FAR) {
      region.release(offsetOf(word), mode);
    } else {
      takeBack(word, mode.unit);
    }
  }

  @Override
  public void takeBack(int word, long bits) {
    try {
      addUnless(word, 0, -bits);
    } catch (ProcessFailedException keeperIsGone) {
      // Whoever asks for this word next is told so. The request's other word must still be freed.
    }
  }

  private long ask(int word, long obstacles, long delta) {
    return courier.ask("locking", keeperOf(word), 1, Orders.LOCK, word, obstacles, delta)[0];
  }

  /** If it throws, nothing is held. */
  void acquire(LockMode mode, int target) {
    if (deaths.haveOccurred()) {
      checkLives(target);
    }
    if (target != WINDOW && bypass.tryAcquire(mode, target)) {
      parts[target].bypassed = true;
    } else {
      announceAndTake(mode, target);
    }
  }

  private void announceAndTake(LockMode mode, int target) {
    region.mark(row, target, Region.MARKED);
    if (target == WINDOW && !bypass.admitsAll(mode)) {
      outwaitBypass(mode);
    }
    int state = LockProtocol.ANNOUNCE;
    if (windowWord != Part.FAR && offsetOf(target) != Part.FAR) {
      // Steps in shared memory cannot fail. Spelled out, they compile to straight code.
      state = LockProtocol.step(state, mode, target, false, this);
      if (state == LockProtocol.TAKE) {
        state = LockProtocol.step(LockProtocol.TAKE, mode, target, false, this);
      }
    }
    if (state != LockProtocol.HELD) {
      persist(state, mode, target);
    }
  }

  private void outwaitBypass(LockMode mode) {
    try (Vigil vigil = vigilFor(WINDOW)) {
      for (long since = System.nanoTime(); !bypass.admitsAll(mode); ) {
        checkHoldersLive(WINDOW, WINDOW);
        long nap = napAfter(System.nanoTime() - since);
        Watch.await(context.endpoint, () -> bypass.admitsAll(mode), nap, nap, vigil);
      }
    } catch (RuntimeException e) {
      region.mark(row, WINDOW, Region.UNMARKED);
      throw e;
    }
  }

  private void persist(int state, LockMode mode, int target) {
    Vigil vigil = null;
    try {
      for (long since = 0; state != LockProtocol.HELD; ) {
        since = since != 0 ? since : System.nanoTime();
        long waited = System.nanoTime() - since;
        int before = state;
        state = LockProtocol.step(state, mode, target, LockProtocol.isPressing(waited), this);
        if (state == before) {
          checkHoldersLive(LockProtocol.awaitedWord(state, target), target);
          if (vigil == null && waited > LONGEST_NAP_NANOS) {
            vigil = vigilFor(target);
          }
          pause(state, mode, target, waited, vigil);
        }
      }
    } catch (RuntimeException e) {
      abandon(state, mode, target, e);
      throw e;
    } finally {
      if (vigil != null) {
        vigil.close();
      }
    }
  }

  private Vigil vigilFor(int target) {
    return new Vigil(context, target == WINDOW ? "of all ranks" : "of rank " + target);
  }

  private void checkLives(int target) {
    if (target != WINDOW && context.deadRanks().get(target)) {
      throw context.error(ErrorClass.PROC_FAILED, "lock", "rank " + target + " has died");
    }
  }

  /** Nobody lists who has an intention on the window's word, so there any of the dead may. */
  private void checkHoldersLive(int word, int target) {
    if (!deaths.haveOccurred()) {
      return;
    }
    BitSet suspects = context.deadRanks();
    if (word != WINDOW && !suspects.isEmpty()) {
      suspects.and(holders("lock", word));
    }
    if (!suspects.isEmpty()) {
      throw context.error(
          ErrorClass.PROC_FAILED,
          target == WINDOW ? "lockAll" : "lock",
          "rank " + suspects.nextSetBit(0) + " has died, and may hold the lock");
    }
  }

  /** Nobody wakes a waiter, so it naps for a small share of the time that it has waited. */
  private static long napAfter(long waited) {
    return Math.clamp(waited / 8, SHORTEST_NAP_NANOS, LONGEST_NAP_NANOS);
  }

  private void pause(int state, LockMode mode, int target, long waited, @Nullable Vigil vigil) {
    long nap = napAfter(waited);
    long limit = LockProtocol.untilChange(waited);
    long at = offsetOf(LockProtocol.awaitedWord(state, target));
    if (at == Part.FAR) {
      Watch.await(context.endpoint, () -> false, Math.min(nap, limit), nap);
      return;
    }
    // A holder's death does not change the word. After the first, each nap is followed by a check.
    boolean hadDeaths = deaths.haveOccurred();
    boolean pressing = LockProtocol.isPressing(waited);
    Watch.await(
        context.endpoint,
        () ->
            LockProtocol.canProceed(state, mode, target, region.addUnless(at, 0, 0), pressing)
                || deaths.haveOccurred() != hadDeaths,
        hadDeaths ? Math.min(nap, limit) : limit,
        nap,
        vigil);
  }

  private void abandon(int state, LockMode mode, int target, RuntimeException cause) {
    try {
      finish(LockProtocol.abandon(state), mode, target);
    } catch (RuntimeException e) {
      cause.addSuppressed(e);
    }
  }

  void release(LockMode mode, int target) {
    if (target != WINDOW && parts[target].bypassed) {
      parts[target].bypassed = false;
      bypass.release(mode, target);
      return;
    }
    int state = LockProtocol.step(LockProtocol.RELEASE, mode, target, false, this);
    if (state == LockProtocol.RETRACT) {
      state = LockProtocol.step(LockProtocol.RETRACT, mode, target, false, this);
    }
    finish(state, mode, target);
  }

  private void finish(int state, LockMode mode, int target) {
    while (state != LockProtocol.FREE) {
      state = LockProtocol.step(state, mode, target, false, this);
    }
    region.mark(row, target, Region.UNMARKED);
  }

  /** The ranks that may hold a word, or its gate. A dead one is among them. */
  BitSet holders(String call, int word) {
    int words = Math.ceilDiv(parts.length, Long.SIZE);
    return BitSet.valueOf(courier.ask(call, keeperOf(word), words, Orders.HOLDERS, word));
  }

  private long offsetOf(int word) {
    return word == WINDOW ? windowWord : parts[word].lockWord;
  }

  private Part keeperOf(int word) {
    return parts[Math.max(word, 0)];
  }
}
