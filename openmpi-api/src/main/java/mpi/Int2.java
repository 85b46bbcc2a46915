package mpi;

/** The layout of {@link MPI#INT2}, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class Int2 extends Struct {
  private final int value = addInt();
  private final int index = addInt();

  Int2() {}

  @Override
  protected Int2.Data newData() {
    return new Int2.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // The API fixes both names.
  public final class Data extends Struct.Data {
    /** The value. */
    public int getValue() {
      return getInt(value);
    }

    /** Sets the value. */
    public void putValue(int v) {
      putInt(value, v);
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
