package cohort.internal.rma;

import cohort.Buf;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import cohort.Request;
import cohort.internal.data.Basis;
import cohort.internal.data.Memory;
import cohort.internal.data.Operator;
import cohort.internal.data.Plan;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import cohort.internal.engine.Finished;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The way that serves every operation, with any types, on any part, and explains every refusal. */
abstract class CheckedAccess extends EpochCalls {
  private final AtomicReference<@Nullable Accumulator> spare = new AtomicReference<>();

  CheckedAccess(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    super(context, flavor, parts, region, slot);
  }

  final Span span(String call, @Nullable Buf buf) {
    if (buf == null) {
      throw error(ErrorClass.BUFFER, call, "a buffer is null");
    }
    return Span.of(buf);
  }

  final Plan plan(String call, @Nullable Datatype type) {
    if (type == null) {
      throw error(ErrorClass.TYPE, call, "the target's datatype is null");
    }
    return Plan.of(type);
  }

  final Request request(String call, @Nullable Errand last) {
    return last != null ? last : new Finished(context, call);
  }

  final Update update(String call, @Nullable Op op, Plan plan) {
    if (op == null || !op.isPredefined()) {
      throw error(
          ErrorClass.OP, call, "it takes a predefined operation, not %s", String.valueOf(op));
    }
    Basis basis = plan.basis();
    if (basis == null) {
      throw error(ErrorClass.TYPE, call, "%s is not made of one predefined type", plan.typeName());
    }
    Reduction reduction = Reduction.of(op, plan);
    if (reduction == null) {
      throw error(ErrorClass.OP, call, "%s does not apply to %s", op, plan.typeName());
    }
    return new Update(Operator.codeOf(op), basis, 0, reduction);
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
    long room = count * plan.size();
    long bytes = origin != null && result == null ? origin.bytes() : room;
    if (origin != null) {
      check(call, origin, plan, update);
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
      check(call, result, plan, update);
      checkRoom(call, "the result buffer", bytes, result.bytes());
      if (result.isReadOnly()) {
        throw error(ErrorClass.BUFFER, call, "the result buffer is read-only");
      }
    }
    if (bytes == 0) {
      return null;
    }
    Access access =
        new Access(origin != null ? origin : new Span(), result, address, plan, bytes, update);
    if (part.exposure != null) {
      performHere(call, part, part.exposure, access);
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

  final void check(String call, Span buffer, Plan target, @Nullable Update update) {
    if (!buffer.isAccessible() || !buffer.isAlive()) {
      throw error(
          ErrorClass.BUFFER, call, "a buffer's arena is closed, or belongs to another thread");
    }
    if (update != null && buffer.bytes() > 0 && !update.basis().matches(buffer.plan().basis())) {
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

  private void performHere(String call, Part part, Exposure memory, Access access) {
    Update update = access.update();
    Span result = access.result();
    long bytes = access.bytes();
    if (update == null) {
      Span place = view(shared, part.start + access.address(), access);
      Span.copy(
          result == null ? access.origin() : place, 0, result == null ? place : result, 0, bytes);
      return;
    }
    Accumulator taken = spare.getAndSet(null);
    Accumulator accumulator = taken != null ? taken : new Accumulator();
    try {
      for (long done = 0; done < bytes; done += update.batchBytes()) {
        int length = (int) Math.min(update.batchBytes(), bytes - done);
        accumulator.pieces.cut(access.plan(), access.address(), done, length);
        accumulator.apply(update, memory, access.origin(), result, done, length);
      }
    } catch (MpiException e) {
      throw context.error(e.errorClass(), call, String.valueOf(e.getMessage()));
    } finally {
      spare.setRelease(accumulator);
    }
  }

  private static Span view(MemorySegment memory, long at, Access access) {
    Span view = new Span();
    view.set(
        Memory.NATIVE,
        memory,
        at,
        Math.ceilDiv(access.bytes(), access.plan().size()),
        access.plan());
    return view;
  }
}
