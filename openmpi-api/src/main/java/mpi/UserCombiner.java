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
    byte[] result = copyOf(inout);
    try {
      function.call(wrap(copyOf(in)), wrap(result), Math.toIntExact(in.count()), type);
    } catch (MPIException e) {
      throw new MpiException(ErrorClass.OTHER, "the UserFunction threw " + e, e);
    }
    Buf.raw(result, 0, inout.count(), inout.type()).copyTo(inout);
  }

  /** The data in a new array, with its gaps. */
  private static byte[] copyOf(Buf data) {
    cohort.Datatype element = data.type();
    long last = Math.max(element.extent(), element.trueLowerBound() + element.trueExtent());
    long size = Math.max(0, (data.count() - 1) * element.extent()) + last;
    byte[] copy = new byte[Math.toIntExact(size)];
    data.copyTo(Buf.raw(copy, 0, data.count(), element));
    return copy;
  }

  private static ByteBuffer wrap(byte[] array) {
    return ByteBuffer.wrap(array).order(ByteOrder.nativeOrder());
  }
}
