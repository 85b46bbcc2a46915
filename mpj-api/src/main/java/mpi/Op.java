package mpi;

import cohort.Buf;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** An operation for reductions. */
public class Op {
  /** The number of a predefined operation, or 0. */
  public final int opCode;

  /**
   * A user's function for one count and datatype. Programs expect all the items in one call, so
   * Cohort sees them as a single item, which it cannot split.
   */
  private record Bound(int count, Datatype type, cohort.Datatype whole, cohort.Op core) {}

  private final cohort.@Nullable Op predefined;
  private final @Nullable User_function function;
  private final boolean commutative;
  private volatile @Nullable Bound last;

  Op(cohort.Op predefined, int opCode) {
    this.predefined = predefined;
    this.opCode = opCode;
    function = null;
    commutative = true;
  }

  /**
   * Unless it commutes, the function's first operand comes from the lower ranks ({@code
   * MPI_Op_create}).
   */
  public Op(User_function function, boolean commute) {
    this(function, commute, 0);
  }

  /** As {@link #Op(User_function, boolean)}, with a number. */
  public Op(User_function function, boolean commute, int opCode) {
    this.function = Objects.requireNonNull(function, "function");
    this.opCode = opCode;
    predefined = null;
    commutative = commute;
  }

  /** Does nothing: the collector frees operations. */
  public void free() {}

  /** As {@link #free}. */
  @Override
  @SuppressWarnings({"removal", "Finalize"}) // Programs call it. An empty one costs nothing.
  public void finalize() {}

  boolean isPredefined() {
    return predefined != null;
  }

  cohort.Op core(int count, Datatype type) {
    return predefined != null ? predefined : bound(count, type).core;
  }

  Buf operand(@Nullable Object array, int offset, int count, Datatype type) {
    boolean whole = predefined == null && count > 0;
    return Buffers.of(
        array, offset, whole ? 1 : count, type, whole ? bound(count, type).whole : type.core);
  }

  private Bound bound(int count, Datatype type) {
    Bound bound = last;
    if (bound == null || bound.count != count || !bound.type.equals(type)) {
      Slice shape = new Slice(null, 0, count, type);
      bound =
          new Bound(
              count,
              type,
              type.core.contiguous(count),
              cohort.Op.of(commutative, (in, inout) -> combine(shape, in, inout)));
      last = bound;
    }
    return bound;
  }

  private void combine(Slice shape, Buf in, Buf inout) {
    Slice left = shape.blank();
    Slice right = shape.blank();
    in.copyTo(left.buf());
    inout.copyTo(right.buf());
    call(left, right);
    right.buf().copyTo(inout);
  }

  BinaryOperator<Object[]> onObjects(Slice shape) {
    if (function == null || shape.type().base != Base.OBJECT) {
      throw new MPIException(
          "only a User_function can reduce objects, and nothing reduces MPI.PACKED");
    }
    return (in, inout) -> {
      Slice left = shape.blank();
      Slice right = shape.blank();
      left.fill(in);
      right.fill(inout);
      call(left, right);
      return right.objects();
    };
  }

  private void call(Slice in, Slice inout) {
    Objects.requireNonNull(function)
        .Call(
            Objects.requireNonNull(in.buffer()),
            (int) in.offset(),
            Objects.requireNonNull(inout.buffer()),
            (int) inout.offset(),
            in.count(),
            in.type());
  }
}
