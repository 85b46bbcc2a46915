package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** A view of one {@link MPI#DOUBLE_COMPLEX} in a buffer. An index counts complex numbers. */
public final class DoubleComplex {
  private final DoubleBuffer parts;
  private final int real;

  private DoubleComplex(DoubleBuffer parts, int real) {
    this.parts = parts;
    this.real = real;
  }

  /** The first number. */
  public static DoubleComplex get(DoubleBuffer buffer) {
    return get(buffer, 0);
  }

  /** The number at an index. */
  public static DoubleComplex get(DoubleBuffer buffer, int index) {
    return new DoubleComplex(buffer, Math.multiplyExact(index, 2));
  }

  /** The first number. */
  public static DoubleComplex get(double[] array) {
    return get(array, 0);
  }

  /** The number at an index. */
  public static DoubleComplex get(double[] array, int index) {
    return get(DoubleBuffer.wrap(array), index);
  }

  /** The first number. */
  public static DoubleComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  /** The number at an index. */
  public static DoubleComplex get(ByteBuffer buffer, int index) {
    return get(buffer.asDoubleBuffer(), index);
  }

  /** The real part. */
  public double getReal() {
    return parts.get(real);
  }

  /** Sets the real part. */
  public void putReal(double value) {
    parts.put(real, value);
  }

  /** The imaginary part. */
  public double getImag() {
    return parts.get(real + 1);
  }

  /** Sets the imaginary part. */
  public void putImag(double value) {
    parts.put(real + 1, value);
  }

  /** The memory from this number on. */
  public DoubleBuffer getBuffer() {
    return MPI.slice(parts, real);
  }
}
