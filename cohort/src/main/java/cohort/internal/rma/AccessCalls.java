package cohort.internal.rma;

import cohort.Buf;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Op;
import cohort.Request;
import cohort.internal.data.Basis;
import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.data.Unwrapped;
import cohort.internal.engine.Context;
import cohort.internal.os.Words;
import org.jspecify.annotations.Nullable;

/**
 * A window's operations. The commonest have a short way through shared memory, which takes no lock
 * and allocates nothing. It takes buffers in parts, as the engine's hot calls do, so that a {@link
 * Buf} need never exist. Whatever it cannot serve, errors included, goes the long way untouched.
 */
@SuppressWarnings("ReferenceEquality") // Plans and operations are compared by identity.
abstract class AccessCalls extends CheckedAccess {
  private static final Plan LONG = Plan.of(Datatype.LONG);
  private static final Plan INT = Plan.of(Datatype.INT);

  /** From this length on, the C library copies faster than the JVM. */
  private static final long BULK_BYTES = 8 << 10;

  private final boolean nativeCalls;

  AccessCalls(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    super(context, flavor, parts, region, slot);
    nativeCalls = Mappings.makesNativeCalls(context.endpoint.engine);
  }

  @Override
  public final void put(Buf origin, int target, long displacement, long count, Datatype type) {
    move(true, origin, target, displacement, count, type);
  }

  @Override
  public final void get(Buf result, int target, long displacement, long count, Datatype type) {
    move(false, result, target, displacement, count, type);
  }

  private void move(
      boolean puts, Buf buf, int target, long displacement, long count, Datatype type) {
    if (buf == null || type == null) {
      throw error(
          buf == null ? ErrorClass.BUFFER : ErrorClass.TYPE,
          puts ? "put" : "get",
          "the buffer or the target's datatype is null");
    }
    move(
        puts,
        Unwrapped.kind(buf),
        Unwrapped.base(buf),
        Unwrapped.origin(buf),
        buf.count(),
        Plan.of(buf),
        target,
        displacement,
        count,
        Plan.of(type));
  }

  /** Kept over 325 bytes of bytecode, so that it is never inlined and its callers always are. */
  private void move(
      boolean puts,
      Memory kind,
      Object base,
      long origin,
      long ownCount,
      Plan own,
      int target,
      long displacement,
      long count,
      Plan plan) {
    long bytes = count * plan.size();
    long at =
        own == plan && ownCount == count && plan.isDense() && plan.trueLowerBound() == 0
            ? locate(target, displacement, bytes)
            : Part.FAR;
    if (at != Part.FAR && (puts || !Span.isReadOnly(kind, base))) {
      try {
        if (bytes == Long.BYTES && Unwrapped.isWord(kind, origin, count, plan)) {
          if (puts) {
            Words.set(shared, at, Unwrapped.word(kind, base, origin, Long.BYTES, plan));
          } else {
            Unwrapped.setWord(kind, base, origin, Long.BYTES, plan, Words.get(shared, at));
          }
        } else if (bytes >= BULK_BYTES && kind == Memory.NATIVE && nativeCalls) {
          Unwrapped.copyBulk(
              puts ? base : shared,
              puts ? origin : at,
              puts ? shared : base,
              puts ? at : origin,
              bytes);
        } else if (puts) {
          Unwrapped.copy(kind, base, origin, Memory.NATIVE, shared, at, bytes);
        } else {
          Unwrapped.copy(Memory.NATIVE, shared, at, kind, base, origin, bytes);
        }
        return;
      } catch (IllegalStateException | WrongThreadException reportedByTheLongWay) {
        // Nothing has been copied.
      }
    }
    Span buffer = new Span();
    buffer.set(kind, base, origin, ownCount, own);
    if (puts) {
      perform("put", buffer, null, target, displacement, count, plan, null);
    } else {
      perform("get", null, buffer, target, displacement, count, plan, null);
    }
  }

  /** The offset in shared memory of a run that this rank may access, or else {@link Part#FAR}. */
  private long locate(int target, long displacement, long bytes) {
    if (target < 0 || target >= parts.length) {
      return Part.FAR;
    }
    Part part = parts[target];
    long address = displacement * part.unit;
    boolean allowed =
        (epochs.open || part.open)
            && (displacement | address | part.start) >= 0
            && Math.multiplyHigh(displacement, part.unit) == 0
            && bytes > 0
            && bytes <= part.bytes - address;
    return allowed ? part.start + address : Part.FAR;
  }

  @Override
  public final Request rput(Buf origin, int target, long displacement, long count, Datatype type) {
    String call = "rput";
    return request(
        call,
        perform(
            call, span(call, origin), null, target, displacement, count, plan(call, type), null));
  }

  @Override
  public final Request rget(Buf result, int target, long displacement, long count, Datatype type) {
    String call = "rget";
    return request(
        call,
        perform(
            call, null, span(call, result), target, displacement, count, plan(call, type), null));
  }

  @Override
  public final void accumulate(
      Buf origin, int target, long displacement, long count, Datatype type, Op op) {
    accumulate("accumulate", origin, null, target, displacement, count, type, op);
  }

  @Override
  public final Request raccumulate(
      Buf origin, int target, long displacement, long count, Datatype type, Op op) {
    String call = "raccumulate";
    return request(call, accumulate(call, origin, null, target, displacement, count, type, op));
  }

  @Override
  public final void getAccumulate(
      Buf origin, Buf result, int target, long displacement, long count, Datatype type, Op op) {
    String call = "getAccumulate";
    accumulate(call, origin, span(call, result), target, displacement, count, type, op);
  }

  @Override
  public final Request rgetAccumulate(
      Buf origin, Buf result, int target, long displacement, long count, Datatype type, Op op) {
    String call = "rgetAccumulate";
    return request(
        call, accumulate(call, origin, span(call, result), target, displacement, count, type, op));
  }

  private @Nullable Errand accumulate(
      String call,
      Buf origin,
      @Nullable Span result,
      int target,
      long displacement,
      long count,
      Datatype type,
      Op op) {
    Plan plan = plan(call, type);
    Update update = update(call, op, plan);
    Span operands = update.onlyReads() ? null : span(call, origin);
    long moved = operands == null && result == null ? 0 : count;
    return perform(call, operands, result, target, displacement, moved, plan, update);
  }

  @Override
  public final void fetchAndOp(Buf origin, Buf result, int target, long displacement, Op op) {
    if (origin == null || result == null) {
      throw error(
          ErrorClass.BUFFER, "fetchAndOp", "a buffer is null; Buf.EMPTY stands for no data");
    }
    fetch(
        Unwrapped.kind(origin),
        Unwrapped.base(origin),
        Unwrapped.origin(origin),
        origin.count(),
        Plan.of(origin),
        Unwrapped.kind(result),
        Unwrapped.base(result),
        Unwrapped.origin(result),
        result.count(),
        Plan.of(result),
        target,
        displacement,
        op);
  }

  /** Never inlined, like {@link #move}. */
  private void fetch(
      Memory inKind,
      Object in,
      long inAt,
      long inCount,
      Plan inPlan,
      Memory outKind,
      Object out,
      long outAt,
      long outCount,
      Plan plan,
      int target,
      long displacement,
      Op op) {
    int bytes = plan == LONG ? Long.BYTES : plan == INT ? Integer.BYTES : 0;
    long at = locate(target, displacement, bytes);
    if (at != Part.FAR
        && (at & (bytes - 1)) == 0
        && op == Op.SUM
        && inPlan == plan
        && inCount == 1
        && outCount == 1
        && Unwrapped.isWord(inKind, inAt, 1, plan)
        && Unwrapped.isWord(outKind, outAt, 1, plan)
        && !Span.isReadOnly(outKind, out)) {
      try {
        long operand = Unwrapped.word(inKind, in, inAt, bytes, plan);
        // Shows that the result can be reached, before the target changes.
        Unwrapped.word(outKind, out, outAt, bytes, plan);
        long old =
            bytes == Long.BYTES
                ? Words.getAndAdd(shared, at, operand)
                : Words.getAndAddInt(shared, at, (int) operand);
        Unwrapped.setWord(outKind, out, outAt, bytes, plan, old);
        return;
      } catch (IllegalStateException | WrongThreadException reportedByTheLongWay) {
        // The target is unchanged.
      }
    }
    String call = "fetchAndOp";
    Span origin = new Span();
    origin.set(inKind, in, inAt, inCount, inPlan);
    Span result = new Span();
    result.set(outKind, out, outAt, outCount, plan);
    Update update = update(call, op, plan);
    checkSingle(call, result);
    perform(
        call, update.onlyReads() ? null : origin, result, target, displacement, 1, plan, update);
  }

  @Override
  public final long fetchAndOp(long value, int target, long displacement, Op op) {
    long at = locate(target, displacement, Long.BYTES);
    if (at != Part.FAR && at % Long.BYTES == 0 && op == Op.SUM) {
      return Words.getAndAdd(shared, at, value);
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
    Span expected = span(call, compare);
    Span old = span(call, result);
    checkSingle(call, expected);
    checkSingle(call, old);
    Plan plan = old.plan();
    Basis basis = plan.basis();
    if (basis == null || basis.size() != plan.size() || Long.BYTES % plan.size() != 0) {
      throw error(
          ErrorClass.TYPE,
          call,
          "it takes one value of 1, 2, 4 or 8 bytes, not %s",
          plan.typeName());
    }
    check(call, expected, plan, new Update(Update.SWAP, basis, 0, null));
    Update swap = new Update(Update.SWAP, basis, expected.packWord(), null);
    perform(call, span(call, origin), old, target, displacement, 1, plan, swap);
  }

  @Override
  public final long compareAndSwap(long value, long compare, int target, long displacement) {
    long at = locate(target, displacement, Long.BYTES);
    if (at != Part.FAR && at % Long.BYTES == 0) {
      return Words.compareAndExchange(shared, at, compare, value);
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

  private void checkSingle(String call, Span buffer) {
    if (buffer.count() != 1) {
      throw error(
          ErrorClass.COUNT, call, "it takes buffers of one element, not %d", buffer.count());
    }
  }
}
