package cohort.internal.engine;

import cohort.internal.os.ProcessFence;
import java.util.function.BooleanSupplier;

/** Has the background thread prepare the {@link ProcessFence}, once some lock could use it. */
final class FencePreparation implements BooleanSupplier {
  private boolean untried;
  private volatile boolean wanted;
  private volatile boolean ready;

  FencePreparation(boolean nativeCalls) {
    untried = nativeCalls;
  }

  /** Whether the fence works yet. */
  @Override
  public boolean getAsBoolean() {
    wanted = true;
    return ready;
  }

  void prepareIfWanted() {
    if (untried && wanted) {
      untried = false;
      ready = ProcessFence.prepare();
    }
  }
}
