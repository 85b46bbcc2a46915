package mpi;

/** The layout of {@link MPI#LONG_INT}, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class LongInt extends Struct {
  private final int value = addLong();
  private final int index = addInt();

  LongInt() {}

  @Override
  protected LongInt.Data newData() {
    return new LongInt.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // The API fixes both names.
  public final class Data extends Struct.Data {
    /** The value. */
    public long getValue() {
      return getLong(value);
    }

    /** Sets the value. */
    public void putValue(long v) {
      putLong(value, v);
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
