package mpi;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Runs a {@link UserFunction} on copies of the operands, which it expects to start at index 0. */
record UserCombiner(UserFunction function, Datatype type) implements cohort.Op.Combiner {
  @Override
  public void combine(Buf in, Buf inout) {
    ByteBuffer result = copyOf(inout);
    try {
      function.call(copyOf(in), result, Math.toIntExact(in.count()), type);
    } catch (MPIException e) {
      throw new MpiException(ErrorClass.OTHER, "the UserFunction threw " + e, e);
    }
    Buf.raw(result.array(), 0, inout.count(), inout.type()).copyTo(inout);
  }

  private static ByteBuffer copyOf(Buf operand) {
    return ByteBuffer.wrap(Buffers.copyOf(operand)).order(ByteOrder.nativeOrder());
  }
}
