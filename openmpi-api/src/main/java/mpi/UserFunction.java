package mpi;

import cohort.Buf;
import java.nio.ByteBuffer;

/**
 * The function of a user's {@link Op} ({@code MPI_User_function}). Override either method, to set
 * each of {@code count} elements of the second operand to {@code first op second}. It may run on
 * any thread, and on a part of the call's elements at a time.
 */
public abstract class UserFunction {
  /** For subclasses. */
  public UserFunction() {}

  /** Combines two arrays of the datatype's base type. */
  public void call(Object inVec, Object inOutVec, int count, Datatype datatype)
      throws MPIException {
    throw new UnsupportedOperationException(
        getClass().getName() + " must override one of UserFunction's two call methods");
  }

  /** Combines two buffers in native byte order; by default, through the other method. */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    Object result = arrayOf(inOut, datatype);
    call(arrayOf(in, datatype), result, count, datatype);
    bytes(result, inOut.capacity()).copyTo(bytes(inOut, inOut.capacity()));
  }

  private static Object arrayOf(ByteBuffer buffer, Datatype type) {
    Object array = type.base.newArray(buffer.capacity());
    bytes(buffer, buffer.capacity()).copyTo(bytes(array, buffer.capacity()));
    return array;
  }

  private static Buf bytes(Object memory, int count) {
    return Buffers.of(memory, count, MPI.BYTE);
  }
}
