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
 * The blocking barrier and the blocking allreduce of one value, whose whole cost is latency. They
 * take the usual schedule, through a {@link WordRun}. Anything unusual, and so every bad argument,
 * goes the way of any other {@link Call}.
 */
final class WordCalls {
  private WordCalls() {}

  static void barrier(Context context) {
    WordProgram program = lockWithProgram(context, null, null);
    if (program == null) {
      Call.blocking(context, Collective.BARRIER).perform();
    } else {
      run(context, Collective.BARRIER, program, 0, null);
    }
  }

  static long allreduce(Context context, long bits, Datatype type, Op op) {
    Reduction reduction = reduction(op, Plan.of(type));
    WordProgram program = reduction == null ? null : lockWithProgram(context, type, op);
    return program == null
        ? Call.blocking(context, Collective.ALLREDUCE).scalar(bits, type).op(op).perform()
        : run(context, Collective.ALLREDUCE, program, bits, reduction);
  }

  /** If false, nothing has happened. */
  static boolean tryAllreduce(Context context, @Nullable Buf send, @Nullable Buf recv, Op op) {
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
    bits = allreduce(context, bits, send.type(), op);
    Unwrapped.setWord(
        Unwrapped.kind(recv), Unwrapped.base(recv), Unwrapped.origin(recv), bytes, plan, bits);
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
      Context context, @Nullable Datatype type, @Nullable Op op) {
    if (context.targets != context.members || context.living != null) {
      return null;
    }
    Workshop workshop = Workshop.of(context);
    int bytes = type == null ? 0 : (int) Plan.of(type).size();
    context.endpoint.lock();
    WordProgram program = workshop.wordProgram(context.members, bytes);
    if (program == null) {
      context.endpoint.unlock();
      program = translate(context, type, op, bytes);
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
      Context context, @Nullable Datatype type, @Nullable Op op, int bytes) {
    Call call =
        type == null
            ? Call.blocking(context, Collective.BARRIER)
            : Call.blocking(context, Collective.ALLREDUCE).scalar(0, type).op(op);
    return new WordProgram(context.members, bytes, call.planOnly());
  }

  private static long run(
      Context context,
      Collective collective,
      WordProgram program,
      long input,
      @Nullable Reduction reduction) {
    return Workshop.of(context)
        .borrowWordRun(context)
        .run(context, collective.blockingName, program, input, reduction);
  }
}
