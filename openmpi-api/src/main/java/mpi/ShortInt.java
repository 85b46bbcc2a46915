package mpi;

/** The layout of {@link MPI#SHORT_INT}, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class ShortInt extends Struct {
  private final int value = addShort();
  private final int index = setOffset(Integer.BYTES).addInt();

  ShortInt() {}

  @Override
  protected ShortInt.Data newData() {
    return new ShortInt.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // The API fixes both names.
  public final class Data extends Struct.Data {
    /** The value. */
    public short getValue() {
      return getShort(value);
    }

    /** Sets the value. */
    public void putValue(short v) {
      putShort(value, v);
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
