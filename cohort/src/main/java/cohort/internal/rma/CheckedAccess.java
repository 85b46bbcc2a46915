package cohort.internal.rma;

import cohort.Buf;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Request;
import cohort.internal.data.Basis;
import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import cohort.internal.engine.Finished;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The way that serves every operation, with any types, on any part, and explains every refusal. */
abstract class CheckedAccess extends PassiveCalls {
  /** The most that an accumulate does while it keeps a gate closed: a few microseconds' worth. */
  private static final int GATED_BYTES = 64 << 10;

  /** A view of a target, kept for the tiles that a reduction leaves with it. */
  private final AtomicReference<@Nullable Span> spare = new AtomicReference<>();

  CheckedAccess(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    super(context, flavor, parts, region, slot);
  }

  final void checkGiven(String call, @Nullable Buf buf, @Nullable Datatype type) {
    if (buf == null || type == null) {
      throw buf == null
          ? error(ErrorClass.BUFFER, call, "a buffer is null; Buf.EMPTY stands for no data")
          : error(ErrorClass.TYPE, call, "the target's datatype is null");
    }
  }

  static Span span(Memory kind, Object base, long origin, long count, Plan plan) {
    Span span = new Span();
    span.set(kind, base, origin, count, plan);
    return span;
  }

  final Request request(String call, @Nullable Errand last) {
    return last != null ? last : new Finished(context, call);
  }

  /**
   * Checks an operation and starts it. Returns its last errand, or null if it is complete.
   *
   * @param origin null if nothing goes to the target
   */
  final @Nullable Errand perform(
      String call,
      @Nullable Span origin,
      @Nullable Span result,
      int target,
      long displacement,
      long count,
      Plan plan,
      @Nullable Update update) {
    Part part = accessible(call, target);
    if (count < 0) {
      throw error(ErrorClass.COUNT, call, "the target's count is %d", count);
    }
    if (part == null) {
      return null;
    }
    long address = address(call, part, displacement, count, plan);
    Basis basis = update == null ? null : update.basis();
    long room = count * plan.size();
    long bytes = origin != null && result == null ? origin.bytes() : room;
    if (origin != null) {
      check(call, origin, plan, basis);
      checkRoom(call, "the target", origin.bytes(), room);
      if (origin.bytes() != bytes) {
        throw error(
            ErrorClass.COUNT,
            call,
            "the origin has %d bytes, but the target %d",
            origin.bytes(),
            room);
      }
    }
    if (result != null) {
      check(call, result, plan, basis);
      checkRoom(call, "the result buffer", bytes, result.bytes());
      if (result.isReadOnly()) {
        throw error(ErrorClass.BUFFER, call, "the result buffer is read-only");
      }
    }
    if (bytes == 0) {
      return null;
    }
    Access access = new Access(apart(origin, result), result, address, plan, bytes, update);
    if (part.gate != null) {
      performHere(part, part.gate, access);
      return null;
    }
    Errand last = courier.start(call, part, access);
    if (access.isConfined()) {
      // Another thread's flush could not finish it.
      courier.flush(call, part, true);
      return null;
    }
    return last;
  }

  private long address(String call, Part part, long displacement, long count, Plan plan) {
    long limit = flavor == Flavor.DYNAMIC ? Long.MAX_VALUE : part.bytes;
    if (displacement < 0
        || displacement > Long.MAX_VALUE / part.unit
        || !(count == 0 || plan.fits(displacement * part.unit, count, limit))) {
      throw error(
          ErrorClass.RMA_RANGE,
          call,
          "%d x %s at displacement %d (in units of %d bytes) is outside the %d bytes of rank %d's part",
          count,
          plan.typeName(),
          displacement,
          part.unit,
          part.bytes,
          part.rank);
    }
    return displacement * part.unit;
  }

  final void check(String call, Span buffer, Plan target, @Nullable Basis basis) {
    if (!buffer.isAccessible() || !buffer.isAlive()) {
      throw error(
          ErrorClass.BUFFER, call, "a buffer's arena is closed, or belongs to another thread");
    }
    if (basis != null && buffer.bytes() > 0 && !basis.matches(buffer.plan().basis())) {
      throw error(
          ErrorClass.TYPE,
          call,
          "a buffer of %s does not match the target's %s",
          buffer.plan().typeName(),
          target.typeName());
    }
  }

  private void checkRoom(String call, String receiver, long bytes, long room) {
    if (bytes > room) {
      throw error(
          ErrorClass.TRUNCATE,
          call,
          "the data has %d bytes, but %s holds only %d",
          bytes,
          receiver,
          room);
    }
  }

  /** The operands, or a copy of them if fetching the result could overwrite them. */
  private static Span apart(@Nullable Span origin, @Nullable Span result) {
    if (origin == null || result == null || !overlap(origin, result)) {
      return origin != null ? origin : new Span();
    }
    long bytes = origin.bytes();
    Span copy = Orders.view(new Span(), new long[Orders.words(bytes)], 0, bytes);
    Span.copy(origin, 0, copy, 0, bytes);
    return copy;
  }

  @SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
  private static boolean overlap(Span one, Span other) {
    return one.addressSpace() == other.addressSpace()
        && one.low() < other.high()
        && other.low() < one.high();
  }

  private void performHere(Part part, Gate gate, Access access) {
    Update update = access.update();
    Span result = access.result();
    long bytes = access.bytes();
    Span taken = spare.getAndSet(null);
    Span target = taken != null ? taken : new Span();
    Plan plan = access.plan();
    target.set(
        Memory.NATIVE,
        shared,
        part.start + access.address(),
        Math.ceilDiv(bytes, plan.size()),
        plan);
    if (update == null) {
      Span.copy(
          result == null ? access.origin() : target, 0, result == null ? target : result, 0, bytes);
    } else {
      for (long done = 0, step = update.wholeBytes(GATED_BYTES); done < bytes; done += step) {
        gate.close();
        try {
          update.apply(access.origin(), target, result, done, Math.min(step, bytes - done));
        } finally {
          gate.open();
        }
      }
    }
    spare.setRelease(target);
  }
}
