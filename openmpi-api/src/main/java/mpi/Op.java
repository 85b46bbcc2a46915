package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operation for reductions: one of {@link MPI}'s constants, or a user's function. */
public final class Op implements Freeable {
  private final cohort.@Nullable Op predefined;
  private final boolean commutative;
  private @Nullable UserFunction function;

  Op(cohort.Op predefined) {
    this.predefined = predefined;
    commutative = predefined.isCommutative();
  }

  /**
   * An associative operation, for any number of calls and datatypes ({@code MPI_Op_create}).
   *
   * @param commute whether its operands may be swapped; if not, they come in rank order
   */
  public Op(UserFunction function, boolean commute) {
    this.function = Objects.requireNonNull(function, "function");
    predefined = null;
    commutative = commute;
  }

  static cohort.Op core(@Nullable Op op, Datatype type) {
    cohort.Op predefined = op == null ? null : op.predefined;
    return predefined != null ? predefined : bind(op, type);
  }

  /** A user's function is told the very datatype object that the call was given. */
  private static cohort.Op bind(@Nullable Op op, Datatype type) {
    Op given = Errors.present(op, ErrorClass.OP, "the operation");
    UserFunction function = Errors.live(given.function, ErrorClass.OP, "the operation");
    return cohort.Op.of(given.commutative, new UserCombiner(function, type));
  }

  /** Whether the operands may be swapped ({@code MPI_Op_commutative}). */
  public boolean isCommutative() {
    return commutative;
  }

  /** Calls that have started are not affected ({@code MPI_Op_free}). */
  @Override
  public void free() throws MPIException {
    if (predefined != null) {
      Errors.run(
          () -> {
            throw new MpiException(ErrorClass.OP, "Op.free: " + predefined + " is predefined");
          });
    }
    function = null;
  }

  /** Whether this is freed. */
  public boolean isNull() {
    return predefined == null && function == null;
  }
}
