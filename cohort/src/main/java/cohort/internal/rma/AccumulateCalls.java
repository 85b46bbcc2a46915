package cohort.internal.rma;

import cohort.Buf;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import cohort.Request;
import cohort.internal.data.Arithmetic;
import cohort.internal.data.Basis;
import cohort.internal.data.Memory;
import cohort.internal.data.Operator;
import cohort.internal.data.Plan;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.data.Unwrapped;
import cohort.internal.engine.Context;
import org.jspecify.annotations.Nullable;

/**
 * A window's accumulates. Like {@link MoveCalls}, it has a short way: one aligned word in shared
 * memory changes by an atomic instruction.
 */
@SuppressWarnings("ReferenceEquality") // Plans and operations are compared by identity.
abstract class AccumulateCalls extends MoveCalls {
  private final WordAtomics atomics;

  AccumulateCalls(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    super(context, flavor, parts, region, slot);
    atomics = new WordAtomics(region, parts, slot);
  }

  @Override
  public final void accumulate(
      Buf origin, int target, long displacement, long count, Datatype type, Op op) {
    var _ =
        accumulate("accumulate", origin, Buf.EMPTY, false, target, displacement, count, type, op);
  }

  @Override
  public final Request raccumulate(
      Buf origin, int target, long displacement, long count, Datatype type, Op op) {
    String call = "raccumulate";
    return request(
        call, accumulate(call, origin, Buf.EMPTY, false, target, displacement, count, type, op));
  }

  @Override
  public final void getAccumulate(
      Buf origin, Buf result, int target, long displacement, long count, Datatype type, Op op) {
    var _ =
        accumulate("getAccumulate", origin, result, true, target, displacement, count, type, op);
  }

  @Override
  public final Request rgetAccumulate(
      Buf origin, Buf result, int target, long displacement, long count, Datatype type, Op op) {
    String call = "rgetAccumulate";
    return request(
        call, accumulate(call, origin, result, true, target, displacement, count, type, op));
  }

  @Override
  public final void fetchAndOp(Buf origin, Buf result, int target, long displacement, Op op) {
    checkSingle("fetchAndOp", result);
    var _ =
        accumulate("fetchAndOp", origin, result, true, target, displacement, 1, result.type(), op);
  }

  private @Nullable Errand accumulate(
      String call,
      Buf origin,
      Buf result,
      boolean fetches,
      int target,
      long displacement,
      long count,
      Datatype type,
      Op op) {
    Buf operands = op == Op.NO_OP ? result : origin;
    checkGiven(call, operands, type);
    checkGiven(call, result, type);
    return accumulate(
        call,
        Unwrapped.kind(operands),
        Unwrapped.base(operands),
        Unwrapped.origin(operands),
        operands.count(),
        Plan.of(operands),
        fetches ? Unwrapped.kind(result) : null,
        Unwrapped.base(result),
        Unwrapped.origin(result),
        result.count(),
        Plan.of(result),
        target,
        displacement,
        count,
        Plan.of(type),
        op);
  }

  /** Never inlined, like the method that puts and gets. Without a result, its kind is null. */
  private @Nullable Errand accumulate(
      String call,
      Memory inKind,
      Object in,
      long inAt,
      long inCount,
      Plan inPlan,
      @Nullable Memory outKind,
      Object out,
      long outAt,
      long outCount,
      Plan outPlan,
      int target,
      long displacement,
      long count,
      Plan plan,
      Op op) {
    Basis basis = plan.basis();
    Reduction reduction = op != null && op.isPredefined() ? Reduction.of(op, plan) : null;
    if (basis == null || reduction == null) {
      throw misfit(call, op, plan);
    }
    int code = Operator.codeOf(op);
    int bytes = basis.size();
    long at =
        count == 1 && (code >= Arithmetic.REPLACE || reduction.valueBytes() == bytes)
            ? locateWord(target, displacement, plan, bytes)
            : Part.FAR;
    if (at != Part.FAR
        && inPlan == plan
        && inCount == 1
        && Unwrapped.isWord(inKind, inAt, 1, plan)
        && (outKind == null
            || (outPlan == plan
                && outCount == 1
                && Unwrapped.isWord(outKind, outAt, 1, plan)
                && !Span.isReadOnly(outKind, out)))) {
      try {
        long operand = Unwrapped.word(inKind, in, inAt, bytes, plan);
        if (outKind != null) {
          // Shows that the result can be reached, before the target changes.
          Unwrapped.word(outKind, out, outAt, bytes, plan);
        }
        long old =
            code == Arithmetic.SUM && basis.value().isInteger()
                ? atomics.add(target, at, bytes, operand)
                : atomics.combine(target, at, bytes, code, reduction, operand);
        if (outKind != null) {
          Unwrapped.setWord(outKind, out, outAt, bytes, plan, old);
        }
        return null;
      } catch (IllegalStateException | WrongThreadException reportedByTheLongWay) {
        // The target is unchanged.
      }
    }
    Span operands = code == Arithmetic.NO_OP ? null : span(inKind, in, inAt, inCount, inPlan);
    Span result = outKind == null ? null : span(outKind, out, outAt, outCount, outPlan);
    long moved = operands == null && result == null ? 0 : count;
    Update update = new Update(code, basis, 0, reduction);
    return perform(call, operands, result, target, displacement, moved, plan, update);
  }

  private MpiException misfit(String call, @Nullable Op op, Plan plan) {
    if (op == null || !op.isPredefined()) {
      return error(
          ErrorClass.OP, call, "it takes a predefined operation, not %s", String.valueOf(op));
    }
    return plan.basis() == null
        ? error(ErrorClass.TYPE, call, "%s is not made of one predefined type", plan.typeName())
        : error(ErrorClass.OP, call, "%s does not apply to %s", op, plan.typeName());
  }

  @Override
  public final long fetchAndOp(long value, int target, long displacement, Op op) {
    long at = locateWord(target, displacement, Long.BYTES);
    if (at != Part.FAR && op == Op.SUM) {
      return atomics.add(target, at, Long.BYTES, value);
    }
    long[] result = new long[1];
    fetchAndOp(Buf.of(new long[] {value}), Buf.of(result), target, displacement, op);
    flushLocal(target);
    return result[0];
  }

  @Override
  public final void compareAndSwap(
      Buf origin, Buf compare, Buf result, int target, long displacement) {
    String call = "compareAndSwap";
    checkSingle(call, compare);
    checkSingle(call, result);
    checkGiven(call, origin, result.type());
    Plan plan = Plan.of(result);
    Basis basis = plan.basis();
    if (basis == null || basis.size() != plan.size() || Long.BYTES % plan.size() != 0) {
      throw error(
          ErrorClass.TYPE,
          call,
          "it takes one value of 1, 2, 4 or 8 bytes, not %s",
          plan.typeName());
    }
    int bytes = basis.size();
    long at = locateWord(target, displacement, plan, bytes);
    if (at != Part.FAR
        && isWord(origin, plan)
        && isWord(compare, plan)
        && isWord(result, plan)
        && !Span.isReadOnly(result)) {
      long old = atomics.swap(target, at, bytes, wordOf(compare, plan), wordOf(origin, plan));
      Unwrapped.setWord(
          Unwrapped.kind(result),
          Unwrapped.base(result),
          Unwrapped.origin(result),
          bytes,
          plan,
          old);
      return;
    }
    Span expected = Span.of(compare);
    check(call, expected, plan, basis);
    Update swap = new Update(Update.SWAP, basis, expected.packWord(), null);
    perform(call, Span.of(origin), Span.of(result), target, displacement, 1, plan, swap);
  }

  @Override
  public final long compareAndSwap(long value, long compare, int target, long displacement) {
    long at = locateWord(target, displacement, Long.BYTES);
    if (at != Part.FAR) {
      return atomics.swap(target, at, Long.BYTES, compare, value);
    }
    long[] result = new long[1];
    compareAndSwap(
        Buf.of(new long[] {value}),
        Buf.of(new long[] {compare}),
        Buf.of(result),
        target,
        displacement);
    flushLocal(target);
    return result[0];
  }

  private void checkSingle(String call, Buf buffer) {
    checkGiven(call, buffer, Datatype.BYTE);
    if (buffer.count() != 1) {
      throw error(
          ErrorClass.COUNT, call, "it takes buffers of one element, not %d", buffer.count());
    }
  }

  private static boolean isWord(Buf buf, Plan plan) {
    return Plan.of(buf) == plan
        && buf.count() == 1
        && Unwrapped.isWord(Unwrapped.kind(buf), Unwrapped.origin(buf), 1, plan)
        && Unwrapped.isUsable(buf);
  }

  private static long wordOf(Buf buf, Plan plan) {
    return Unwrapped.word(
        Unwrapped.kind(buf), Unwrapped.base(buf), Unwrapped.origin(buf), (int) plan.size(), plan);
  }

  /** As {@link #locate}, for one element of a type, if an atomic instruction covers it. */
  private long locateWord(int target, long displacement, Plan plan, int bytes) {
    boolean whole = plan.size() == bytes && plan.isDense() && plan.trueLowerBound() == 0;
    return whole && (bytes == Long.BYTES || bytes == Integer.BYTES)
        ? locateWord(target, displacement, bytes)
        : Part.FAR;
  }

  private long locateWord(int target, long displacement, int bytes) {
    long at = locate(target, displacement, bytes);
    return (at & (bytes - 1)) == 0 ? at : Part.FAR;
  }
}
