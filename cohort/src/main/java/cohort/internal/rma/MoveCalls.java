package cohort.internal.rma;

import cohort.Buf;
import cohort.Datatype;
import cohort.Request;
import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.data.Unwrapped;
import cohort.internal.engine.Context;
import cohort.internal.os.Libc;
import cohort.internal.os.NativeWords;
import org.jspecify.annotations.Nullable;

/**
 * A window's puts and gets. The commonest have a short way through shared memory, which takes no
 * lock and allocates nothing. It takes buffers in parts, as the engine's hot calls do, so that a
 * {@link Buf} need never exist. Whatever it cannot serve, errors included, goes the long way
 * untouched.
 */
@SuppressWarnings("ReferenceEquality") // Plans are compared by identity.
abstract class MoveCalls extends CheckedAccess {
  /** From this length on, the C library copies faster than the JVM. */
  private static final long BULK_BYTES = 8 << 10;

  private final boolean nativeCalls;

  MoveCalls(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    super(context, flavor, parts, region, slot);
    nativeCalls = Libc.isAllowed(context.endpoint.engine.settings);
  }

  @Override
  public final void put(Buf origin, int target, long displacement, long count, Datatype type) {
    var _ = move("put", true, origin, target, displacement, count, type);
  }

  @Override
  public final void get(Buf result, int target, long displacement, long count, Datatype type) {
    var _ = move("get", false, result, target, displacement, count, type);
  }

  private @Nullable Errand move(
      String call,
      boolean puts,
      Buf buf,
      int target,
      long displacement,
      long count,
      Datatype type) {
    checkGiven(call, buf, type);
    return move(
        call,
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
  private @Nullable Errand move(
      String call,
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
            NativeWords.set(shared, at, Unwrapped.word(kind, base, origin, Long.BYTES, plan));
          } else {
            Unwrapped.setWord(kind, base, origin, Long.BYTES, plan, NativeWords.get(shared, at));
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
        return null;
      } catch (IllegalStateException | WrongThreadException reportedByTheLongWay) {
        // Nothing has been copied.
      }
    }
    Span buffer = span(kind, base, origin, ownCount, own);
    return perform(
        call, puts ? buffer : null, puts ? null : buffer, target, displacement, count, plan, null);
  }

  /** The offset in shared memory of a run that this rank may access, or else {@link Part#FAR}. */
  final long locate(int target, long displacement, long bytes) {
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
    return request("rput", move("rput", true, origin, target, displacement, count, type));
  }

  @Override
  public final Request rget(Buf result, int target, long displacement, long count, Datatype type) {
    return request("rget", move("rget", false, result, target, displacement, count, type));
  }
}
