package cohort.internal.collective;

import cohort.Buf;
import cohort.Datatype;
import cohort.Op;
import cohort.internal.data.Plan;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.data.Unwrapped;
import cohort.internal.engine.Context;
import org.jspecify.annotations.Nullable;

/**
 * The blocking barrier, and the blocking allreduce and scans of one value, whose whole cost is
 * latency. They take the usual schedule, through a {@link WordRun}. Anything unusual, and so every
 * bad argument, goes the way of any other {@link Call}.
 */
final class WordCalls {
  private WordCalls() {}

  static void barrier(Context context) {
    WordProgram program = lockWithProgram(context, Collective.BARRIER, null, null);
    if (program == null) {
      Call.blocking(context, Collective.BARRIER).perform();
    } else {
      run(context, program, 0, null);
    }
  }

  /** Returns the result's bits, which mean nothing on a rank that gets none. */
  static long reduce(Context context, Collective collective, long bits, Datatype type, Op op) {
    Reduction reduction = reduction(op, Plan.of(type));
    WordProgram program = reduction == null ? null : lockWithProgram(context, collective, type, op);
    return program == null
        ? Call.blocking(context, collective).scalar(bits, type).op(op).perform()
        : run(context, program, bits, reduction);
  }

  /** For an allreduce or a scan. If false, nothing has happened. */
  static boolean tryReduce(
      Context context, Collective collective, @Nullable Buf send, @Nullable Buf recv, Op op) {
    if (send == null || recv == null || send.count() != 1 || recv.count() != 1) {
      return false;
    }
    Plan plan = Plan.of(send);
    if (Plan.of(recv) != plan
        || !isValue(send, plan)
        || !isValue(recv, plan)
        || Span.isReadOnly(recv)
        || reduction(op, plan) == null) {
      return false;
    }
    int bytes = (int) plan.size();
    long bits =
        Unwrapped.word(
            Unwrapped.kind(send), Unwrapped.base(send), Unwrapped.origin(send), bytes, plan);
    bits = reduce(context, collective, bits, send.type(), op);
    if (collective != Collective.EXSCAN || context.rank > 0) {
      Unwrapped.setWord(
          Unwrapped.kind(recv), Unwrapped.base(recv), Unwrapped.origin(recv), bytes, plan, bits);
    }
    return true;
  }

  private static boolean isValue(Buf buf, Plan plan) {
    return Unwrapped.isWord(Unwrapped.kind(buf), Unwrapped.origin(buf), 1, plan)
        && Unwrapped.isUsable(buf);
  }

  private static @Nullable Reduction reduction(@Nullable Op op, Plan plan) {
    Reduction reduction = op == null || !op.isPredefined() ? null : Reduction.of(op, plan);
    return reduction != null && reduction.valueBytes() == plan.size() ? reduction : null;
  }

  /** Returns with the endpoint's lock held, unless it returns null. No type means a barrier. */
  private static @Nullable WordProgram lockWithProgram(
      Context context, Collective collective, @Nullable Datatype type, @Nullable Op op) {
    if (context.targets != context.members || context.living != null) {
      return null;
    }
    Workshop workshop = Workshop.of(context);
    int bytes = type == null ? 0 : (int) Plan.of(type).size();
    context.endpoint.lock();
    WordProgram program = workshop.wordProgram(collective, context.members, bytes);
    if (program == null) {
      context.endpoint.unlock();
      program = translate(context, collective, type, op, bytes);
      context.endpoint.lock();
      workshop.keep(program);
    }
    if (program.instructions == null
        || context.isFreed()
        || context.inCollective
        || context.refusalOfCollective() != null) {
      context.endpoint.unlock();
      return null;
    }
    return program;
  }

  private static WordProgram translate(
      Context context, Collective collective, @Nullable Datatype type, @Nullable Op op, int bytes) {
    Call call = Call.blocking(context, collective);
    if (type != null) {
      call.scalar(0, type).op(op);
    }
    return new WordProgram(collective, context.members, bytes, call.planOnly());
  }

  private static long run(
      Context context, WordProgram program, long input, @Nullable Reduction reduction) {
    return Workshop.of(context)
        .borrowWordRun(context)
        .run(context, program.collective.blockingName, program, input, reduction);
  }
}
