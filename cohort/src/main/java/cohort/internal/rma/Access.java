package cohort.internal.rma;

import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import org.jspecify.annotations.Nullable;

/**
 * One checked operation.
 *
 * @param origin what goes to the target; empty if nothing does
 * @param result what the target's values go to, if they are fetched
 * @param address where the target's type has its origin
 * @param bytes the packed bytes that move
 * @param update null for a put or a get
 */
record Access(
    Span origin,
    @Nullable Span result,
    long address,
    Plan plan,
    long bytes,
    @Nullable Update update) {
  boolean isOneRun() {
    Span target = new Span();
    target.set(target, 0, Math.ceilDiv(bytes, plan.size()), plan);
    return target.isDense();
  }

  boolean isConfined() {
    return origin.isConfined() || (result != null && result.isConfined());
  }
}
