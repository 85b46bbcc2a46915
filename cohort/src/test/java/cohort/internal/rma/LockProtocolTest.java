package cohort.internal.rma;

import static cohort.internal.rma.LockMode.EXCLUSIVE;
import static cohort.internal.rma.LockMode.SHARED;
import static cohort.internal.rma.LockWords.WINDOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.internal.rma.Interleavings.Action;
import cohort.internal.rma.Interleavings.Lock;
import cohort.internal.rma.Interleavings.Receive;
import cohort.internal.rma.Interleavings.Send;
import cohort.internal.rma.Interleavings.Unlock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockProtocolTest {
  private static final List<Lock> LOCKS =
      List.of(
          new Lock(SHARED, 0, false),
          new Lock(EXCLUSIVE, 0, false),
          new Lock(SHARED, 1, false),
          new Lock(EXCLUSIVE, 1, false),
          new Lock(SHARED, WINDOW, false),
          new Lock(EXCLUSIVE, WINDOW, false));

  private static List<Action> holding(Lock lock, Action... inside) {
    List<Action> script = new ArrayList<>(List.of(lock));
    script.addAll(List.of(inside));
    script.add(new Unlock(lock));
    return script;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anyThreeLocksAreSafeAndFinish(boolean withBypass) {
    int states = 0;
    for (int a = 0; a < LOCKS.size(); a++) {
      for (int b = a; b < LOCKS.size(); b++) {
        for (int c = b; c < LOCKS.size(); c++) {
          states +=
              Interleavings.check(
                  withBypass,
                  List.of(holding(LOCKS.get(a)), holding(LOCKS.get(b)), holding(LOCKS.get(c))));
        }
      }
    }
    assertThat(states).isGreaterThan(10_000);
  }

  @Test
  void fourKindsAtOnce() {
    Interleavings.check(
        false,
        List.of(
            holding(LOCKS.get(0)),
            holding(LOCKS.get(1)),
            holding(LOCKS.get(4)),
            holding(LOCKS.get(5))));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void requestsThatGiveUpLeaveNothingBehind(boolean withBypass) {
    for (Lock first : LOCKS) {
      for (Lock second : LOCKS) {
        Lock quitter = new Lock(first.mode(), first.target(), true);
        Interleavings.check(
            withBypass,
            List.of(holding(quitter), holding(second), holding(new Lock(EXCLUSIVE, 0, false))));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void holderTakesSecondPartPastWaitingLockAll(boolean withBypass) {
    Lock second = LOCKS.get(1);
    Interleavings.check(
        withBypass,
        List.of(
            holding(LOCKS.get(3), second, new Unlock(second)),
            holding(LOCKS.get(5)),
            holding(LOCKS.get(2))));
  }

  @Test
  void readerThatHolderWaitsForPassesWaitingWriters() {
    for (Lock reader : List.of(LOCKS.get(0), LOCKS.get(4))) {
      Interleavings.check(
          false,
          List.of(
              holding(reader, new Receive()),
              holding(reader, new Send()),
              holding(LOCKS.get(1)),
              holding(LOCKS.get(5))));
    }
  }

  @Test
  void whatTheFirstLockAllHasFoundHoldsForTheNext() {
    for (Lock first : LOCKS.subList(4, 6)) {
      for (Lock second : LOCKS.subList(4, 6)) {
        for (Lock part : LOCKS.subList(0, 4)) {
          List<Action> both = holding(first);
          both.addAll(holding(second));
          Interleavings.check(true, List.of(both, holding(part)));
        }
      }
    }
  }

  @Test
  void firstSharedLockAllPassesAReaderThatWaitsForIt() {
    Interleavings.check(
        true,
        List.of(
            holding(LOCKS.get(0), new Receive()),
            holding(LOCKS.get(4), new Send()),
            holding(LOCKS.get(5))));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theCheckFindsTheDeadlockOfOpposedLoops(boolean withBypass) {
    Lock zero = LOCKS.get(1);
    Lock one = LOCKS.get(3);
    assertThatThrownBy(
            () ->
                Interleavings.check(
                    withBypass,
                    List.of(
                        holding(zero, one, new Unlock(one)), holding(one, zero, new Unlock(zero)))))
        .hasMessageContaining("deadlock");
  }

  @Test
  void pressingAndPausesAlternateAndGrow() {
    long waited = LockProtocol.untilChange(0);
    assertThat(LockProtocol.isPressing(waited - 1)).isFalse();
    for (long last = 0; waited < 1L << 50; ) {
      long pressed = LockProtocol.untilChange(waited);
      assertThat(pressed).isGreaterThan(last).isLessThanOrEqualTo(waited / 2);
      assertThat(LockProtocol.isPressing(waited)).isTrue();
      assertThat(LockProtocol.isPressing(waited + pressed - 1)).isTrue();
      assertThat(LockProtocol.isPressing(waited + pressed)).isFalse();
      assertThat(LockProtocol.untilChange(waited + pressed)).isEqualTo(pressed);
      assertThat(LockProtocol.isPressing(waited + 2 * pressed - 1)).isFalse();
      waited += 2 * pressed;
      last = pressed;
    }
  }
}
