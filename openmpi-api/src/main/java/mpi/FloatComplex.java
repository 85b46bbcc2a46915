package mpi;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** A view of one {@link MPI#FLOAT_COMPLEX} in a buffer. An index counts complex numbers. */
public final class FloatComplex {
  private final FloatBuffer parts;
  private final int real;

  private FloatComplex(FloatBuffer parts, int real) {
    this.parts = parts;
    this.real = real;
  }

  /** The first number. */
  public static FloatComplex get(FloatBuffer buffer) {
    return get(buffer, 0);
  }

  /** The number at an index. */
  public static FloatComplex get(FloatBuffer buffer, int index) {
    return new FloatComplex(buffer, Math.multiplyExact(index, 2));
  }

  /** The first number. */
  public static FloatComplex get(float[] array) {
    return get(array, 0);
  }

  /** The number at an index. */
  public static FloatComplex get(float[] array, int index) {
    return get(FloatBuffer.wrap(array), index);
  }

  /** The first number. */
  public static FloatComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  /** The number at an index. */
  public static FloatComplex get(ByteBuffer buffer, int index) {
    return get(buffer.asFloatBuffer(), index);
  }

  /** The real part. */
  public float getReal() {
    return parts.get(real);
  }

  /** Sets the real part. */
  public void putReal(float value) {
    parts.put(real, value);
  }

  /** The imaginary part. */
  public float getImag() {
    return parts.get(real + 1);
  }

  /** Sets the imaginary part. */
  public void putImag(float value) {
    parts.put(real + 1, value);
  }

  /** The memory from this number on. */
  public FloatBuffer getBuffer() {
    return MPI.slice(parts, real);
  }
}
