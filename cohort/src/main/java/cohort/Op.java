package cohort;

import cohort.internal.data.Arithmetic;
import cohort.internal.data.Memory;
import cohort.internal.data.Operator;
import cohort.internal.data.Plan;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * An operation for reductions and accumulates. Immutable; the collector frees it.
 *
 * <p>A predefined operation also applies to any derived type made of one type that it applies to.
 * Integers wrap around, as in Java. A user's operation ({@code MPI_Op_create}) must be associative,
 * and may run on any thread. Unless it is commutative, its left operand comes from the lower ranks.
 */
public final class Op extends Operator {
  /** The sum of integer, real or complex numbers. */
  public static final Op SUM = new Op("SUM", Arithmetic.SUM);

  /** The product of integer, real or complex numbers. */
  public static final Op PROD = new Op("PROD", Arithmetic.PROD);

  /** The greater integer or real number, as {@link Math#max} has it: a NaN wins. */
  public static final Op MAX = new Op("MAX", Arithmetic.MAX);

  /** The lesser integer or real number, as {@link Math#min} has it: a NaN wins. */
  public static final Op MIN = new Op("MIN", Arithmetic.MIN);

  /** Logical and of booleans or integers, as 0 or 1. */
  public static final Op LAND = new Op("LAND", Arithmetic.LAND);

  /** Logical or of booleans or integers, as 0 or 1. */
  public static final Op LOR = new Op("LOR", Arithmetic.LOR);

  /** Logical exclusive or of booleans or integers, as 0 or 1. */
  public static final Op LXOR = new Op("LXOR", Arithmetic.LXOR);

  /** Bitwise and of integers. */
  public static final Op BAND = new Op("BAND", Arithmetic.BAND);

  /** Bitwise or of integers. */
  public static final Op BOR = new Op("BOR", Arithmetic.BOR);

  /** Bitwise exclusive or of integers. */
  public static final Op BXOR = new Op("BXOR", Arithmetic.BXOR);

  /**
   * The pair with the greater value, or if equal the lower index: see {@link Datatype#valueIndex}.
   */
  public static final Op MAXLOC = new Op("MAXLOC", Arithmetic.MAXLOC);

  /**
   * The pair with the lesser value, or if equal the lower index: see {@link Datatype#valueIndex}.
   */
  public static final Op MINLOC = new Op("MINLOC", Arithmetic.MINLOC);

  /** For accumulates of any type: the origin's value replaces the target's. */
  public static final Op REPLACE = new Op("REPLACE", Arithmetic.REPLACE);

  /** For accumulates of any type: the target keeps its value. */
  public static final Op NO_OP = new Op("NO_OP", Arithmetic.NO_OP);

  /** A function of two {@code float}s, which the JDK lacks. */
  @FunctionalInterface
  public interface FloatBinaryOperator {
    /** Combines two values. */
    float applyAsFloat(float left, float right);
  }

  /** The general form of a user's operation ({@code MPI_User_function}). */
  @FunctionalInterface
  public interface Combiner {
    /**
     * Sets each element of {@code inout} to {@code in op inout}. Both have the call's datatype and
     * the same count, which may be less than the call's. They may lie in any kind of memory: read
     * them through {@link Buf#segment} or {@link Buf#copyTo}. Do not change {@code in}, keep either
     * one, or communicate.
     */
    void combine(Buf in, Buf inout);
  }

  private final String name;

  private Op(String name, int code) {
    super(code);
    this.name = name;
  }

  private Op(String name, Binder binder, boolean commutative) {
    super(binder, commutative);
    this.name = name;
  }

  /** An operation on whole elements of any datatype. */
  public static Op of(boolean commutative, Combiner combiner) {
    Objects.requireNonNull(combiner, "combiner");
    Binder binder =
        onElements(
            (in, inOffset, inout, inoutOffset, count, type) ->
                combiner.combine(
                    Buf.unchecked(in, inOffset, count, (Datatype) type),
                    Buf.unchecked(inout, inoutOffset, count, (Datatype) type)));
    return new Op("a user's operation", binder, commutative);
  }

  /** An operation on each {@code int} of a datatype that is made of them. */
  public static Op ofInt(boolean commutative, IntBinaryOperator function) {
    Objects.requireNonNull(function, "function");
    return onEach("int", Memory.INTS, commutative, (a, b) -> function.applyAsInt((int) a, (int) b));
  }

  /** An operation on each {@code long} of a datatype that is made of them. */
  public static Op ofLong(boolean commutative, LongBinaryOperator function) {
    return onEach("long", Memory.LONGS, commutative, Objects.requireNonNull(function, "function"));
  }

  /** An operation on each {@code float} of a datatype that is made of them. */
  public static Op ofFloat(boolean commutative, FloatBinaryOperator function) {
    Objects.requireNonNull(function, "function");
    return onEach(
        "float",
        Memory.FLOATS,
        commutative,
        (a, b) ->
            Float.floatToRawIntBits(
                function.applyAsFloat(
                    Float.intBitsToFloat((int) a), Float.intBitsToFloat((int) b))));
  }

  /** An operation on each {@code double} of a datatype that is made of them. */
  public static Op ofDouble(boolean commutative, DoubleBinaryOperator function) {
    Objects.requireNonNull(function, "function");
    return onEach(
        "double",
        Memory.DOUBLES,
        commutative,
        (a, b) ->
            Double.doubleToRawLongBits(
                function.applyAsDouble(Double.longBitsToDouble(a), Double.longBitsToDouble(b))));
  }

  private static Op onEach(
      String primitive, Memory carrier, boolean commutative, LongBinaryOperator onBits) {
    return new Op("a user's " + primitive + " operation", onValues(carrier, onBits), commutative);
  }

  /** Whether the operands may be swapped ({@code MPI_Op_commutative}). */
  public boolean isCommutative() {
    return commutes(this);
  }

  /** Whether this is one of the constants of this class. */
  public boolean isPredefined() {
    return codeOf(this) >= 0;
  }

  /** Whether this operation is defined on a datatype. */
  public boolean appliesTo(Datatype type) {
    return Reduction.of(this, BufChecks.plan(type)) != null;
  }

  /**
   * Sets {@code inout} to {@code in op inout}, element by element ({@code MPI_Reduce_local}). The
   * two must hold equally many values of the same type.
   */
  public void reduceLocal(Buf in, Buf inout) {
    Span result = BufChecks.writable("reduceLocal", inout, 0, 0);
    Reduction reduction = Reduction.of(this, result.plan());
    if (reduction == null) {
      throw new MpiException(
          ErrorClass.OP, "reduceLocal: " + this + " does not apply to " + inout.type());
    }
    boolean sameType = Plan.of(BufChecks.present(in)).hasPrimitivesOf(result.plan());
    if (!sameType || in.bytes() != inout.bytes()) {
      throw new MpiException(
          sameType ? ErrorClass.COUNT : ErrorClass.TYPE,
          "reduceLocal: " + in + " does not match " + inout);
    }
    reduction.combine(Span.of(in), result, result);
  }

  @Override
  public String toString() {
    return name;
  }
}
