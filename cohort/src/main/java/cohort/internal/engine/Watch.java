package cohort.internal.engine;

import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A wait for something that wakes nobody when it happens, such as a change in shared memory. */
public final class Watch extends Goal {
  private final Endpoint endpoint;
  private final BooleanSupplier condition;
  private final long deadline;
  private final long napNanos;
  private final @Nullable Vigil vigil;

  private Watch(
      Endpoint endpoint,
      BooleanSupplier condition,
      long nanos,
      long napNanos,
      @Nullable Vigil vigil) {
    this.vigil = vigil;
    this.endpoint = endpoint;
    this.condition = condition;
    this.napNanos = napNanos;
    deadline = System.nanoTime() + nanos;
  }

  /** Waits until the condition holds or the time is up, and looks at least once a nap. */
  public static void await(Endpoint endpoint, BooleanSupplier condition, long nanos, long nap) {
    await(endpoint, condition, nanos, nap, null);
  }

  /** The same, as a part of a longer wait. */
  public static void await(
      Endpoint endpoint, BooleanSupplier condition, long nanos, long nap, @Nullable Vigil vigil) {
    Waiter.await(new Watch(endpoint, condition, nanos, nap, vigil));
    checkAlive(endpoint);
  }

  /** One round of progress, for a caller that is probably in a loop of its own. */
  public static void step(Endpoint endpoint) {
    Waiter.step(endpoint.alone);
  }

  /**
   * If a thread is asleep in a wait on the endpoint, a positive number that stays the same for as
   * long as no other wait there falls asleep. The caller holds the endpoint's lock.
   */
  public static OptionalLong waitNumber(Endpoint endpoint, Thread thread) {
    return endpoint.sleepers.contains(thread)
        ? OptionalLong.of(endpoint.sleepers.added)
        : OptionalLong.empty();
  }

  /** Throws if the job has ended. Takes no lock. */
  public static void checkAlive(Endpoint endpoint) {
    endpoint.engine.checkAlive();
  }

  @Override
  boolean isReached() {
    return condition.getAsBoolean() || System.nanoTime() - deadline >= 0;
  }

  @Override
  long longestNap() {
    return Math.min(napNanos, deadline - System.nanoTime());
  }

  @Override
  @Nullable Vigil vigil() {
    return vigil;
  }

  @Override
  Endpoint[] endpoints() {
    return endpoint.alone;
  }

  @Override
  void watch(@Nullable Thread thread) {}
}
