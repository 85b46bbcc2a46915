package mpi;

/** The layout of {@link MPI#DOUBLE_INT}, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class DoubleInt extends Struct {
  private final int value = addDouble();
  private final int index = addInt();

  DoubleInt() {}

  @Override
  protected DoubleInt.Data newData() {
    return new DoubleInt.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // The API fixes both names.
  public final class Data extends Struct.Data {
    /** The value. */
    public double getValue() {
      return getDouble(value);
    }

    /** Sets the value. */
    public void putValue(double v) {
      putDouble(value, v);
    }

    /** The index. */
    public int getIndex() {
      return getInt(index);
    }

    /** Sets the index. */
    public void putIndex(int v) {
      putInt(index, v);
    }
  }
}
