package cohort.internal.engine;

import cohort.MpiException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One long wait of a thread, as the hang report sees it. That is one {@link Sleep}, or all those of
 * a caller that has to act between them. Only the waiting thread counts and closes.
 */
public final class Vigil implements AutoCloseable {
  /** Short sleeps are spared the shared list. */
  private static final int SEARCHES_TO_BE_LISTED = 4;

  final Thread thread = Thread.currentThread();

  /** How often the thread has searched its links, and how often not in vain. */
  volatile long searches;

  volatile long stirs;

  /** What the thread is to throw instead of waiting on. */
  volatile @Nullable Supplier<MpiException> objection;

  private final Waits waits;

  /** A goal, or else the finished account of a wait. */
  private final Object subject;

  Vigil(Goal goal) {
    waits = goal.endpoints()[0].engine.waits;
    subject = goal;
  }

  /** For the {@link Watch}es of one wait, whose purpose completes a phrase such as "lock ...". */
  public Vigil(Context context, String purpose) {
    waits = context.endpoint.engine.waits;
    subject = Pendency.of(context, purpose);
  }

  Pendency pendency() {
    return subject instanceof Goal goal ? Pendency.of(goal) : (Pendency) subject;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes them.
  void record(boolean stirred) {
    if (stirred) {
      stirs++;
    }
    if (++searches == SEARCHES_TO_BE_LISTED) {
      waits.vigils.add(this);
    }
    Supplier<MpiException> raised = objection;
    if (raised != null) {
      throw raised.get();
    }
  }

  @Override
  public void close() {
    if (searches >= SEARCHES_TO_BE_LISTED) {
      waits.vigils.remove(this);
    }
  }
}
