package cohort.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cohort.ErrorClass;
import cohort.internal.os.ProcessFence;
import cohort.testing.Errors;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EndpointLockTest {
  private final EndpointLock lock = new EndpointLock(() -> true);
  private long guarded;

  @BeforeEach
  void needsTheFence() {
    assumeTrue(ProcessFence.prepare(), "this system has no membarrier");
  }

  @Test
  void aLeaseholderAndThoseWhoRevokeItExcludeEachOther() {
    AtomicBoolean stop = new AtomicBoolean();
    CompletableFuture<Long> holder =
        CompletableFuture.supplyAsync(
            () -> {
              long turns = 0;
              for (; !stop.get(); turns++) {
                increment(1);
              }
              return turns;
            });
    int revocations = 300;
    for (int i = 0; i < revocations; i++) {
      while (!lock.isLeased()) {
        Thread.onSpinWait();
      }
      increment(50);
    }
    stop.set(true);
    assertThat(holder.join() + revocations).isEqualTo(guarded);
  }

  @Test
  void aRetiredLockRefusesEvenItsLeaseholder() {
    while (!lock.isLeased()) {
      increment(0);
    }
    lock.retire();
    Errors.assertFails(ErrorClass.COMM, lock::lock, "ended");
  }

  private void increment(int spins) {
    lock.lock();
    long before = guarded;
    for (int i = 0; i < spins; i++) {
      Thread.onSpinWait();
    }
    guarded = before + 1;
    lock.unlock();
  }
}
