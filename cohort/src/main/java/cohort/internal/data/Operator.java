package cohort.internal.data;

import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The base of the public operation class, which keeps its workings out of users' sight. */
public abstract class Operator {
  static final int USER = -1;

  /** One of {@link Arithmetic}'s operations, or {@link #USER}. */
  final int code;

  final boolean commutative;
  final @Nullable Binder binder;

  /** Binds a user's operation to a type, or returns null if it does not apply. */
  public interface Binder {
    /** The reduction for this type. */
    @Nullable Reduction bind(Plan plan, boolean commutative);
  }

  /** A user's function on whole elements: {@code inout = in op inout}. */
  public interface Function {
    /** Combines {@code count} elements, whose origins are at the given byte offsets. */
    void apply(Object in, long inOffset, Object inout, long inoutOffset, long count, Typed type);
  }

  /** A predefined operation. */
  protected Operator(int code) {
    this.code = code;
    commutative = code < Arithmetic.REPLACE;
    binder = null;
  }

  /** A user's operation. */
  protected Operator(Binder binder, boolean commutative) {
    code = USER;
    this.commutative = commutative;
    this.binder = binder;
  }

  /** Binds a function of the bits of two values to any type made of values of one kind. */
  protected static Binder onValues(Memory carrier, LongBinaryOperator function) {
    return (plan, commutative) ->
        plan.isCarriedBy(carrier) ? new ValueReduction(carrier.width, function, commutative) : null;
  }

  /** Binds a function on whole elements to any type. */
  protected static Binder onElements(Function function) {
    return (plan, commutative) ->
        plan.owner == null ? null : new ElementReduction(plan.owner, function, commutative);
  }

  /** Whether the operands of an operation may be swapped. */
  protected static boolean commutes(Operator operator) {
    return operator.commutative;
  }

  /** The number of a predefined operation, which is the same in every process; else negative. */
  public static int codeOf(Operator operator) {
    return operator.code;
  }
}
