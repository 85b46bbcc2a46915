package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record's layout in a {@code byte[]} or {@code ByteBuffer}. A subclass adds its fields, keeps
 * the byte offset that each {@code add} method returns, and passes it to the accessors of its own
 * {@link Data} class. Fields follow each other without padding, unless {@link #setOffset} leaves
 * some; the extent is padded to the widest primitive. The first use fixes the layout.
 */
@SuppressWarnings("TypeParameterUnusedInFormals") // The API fixes the signatures of getData.
public abstract class Struct {
  private record Field(int offset, int length, Datatype type) {}

  private record Layout(Datatype type, int extent) {}

  private final List<Field> fields = new ArrayList<>();
  private int end;
  private volatile @Nullable Layout layout;

  /** A layout with no fields yet. */
  public Struct() {}

  /** Makes an instance of the subclass's {@link Data} class. */
  protected abstract Data newData();

  /** The datatype of one record. */
  public final Datatype getType() throws MPIException {
    return layout().type;
  }

  /** The bytes from one record to the next. */
  public final int getExtent() throws MPIException {
    return layout().extent;
  }

  private Layout layout() throws MPIException {
    Layout known = layout;
    return known != null ? known : fixLayout();
  }

  private synchronized Layout fixLayout() throws MPIException {
    Layout known = layout;
    if (known == null) {
      Datatype type =
          Datatype.createStruct(
              fields.stream().mapToInt(Field::length).toArray(),
              fields.stream().mapToInt(Field::offset).toArray(),
              fields.stream().map(Field::type).toArray(Datatype[]::new));
      known = new Layout(type, type.getExtent());
      layout = known;
    }
    return known;
  }

  /** A view of the first record. */
  public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
    return getData(buffer, 0);
  }

  /** A view of the record at an index. */
  public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
    return view(buffer, Math.multiplyExact(index, getExtent()));
  }

  /** A view of the first record. */
  public final <T extends Data> T getData(byte[] array) throws MPIException {
    return getData(array, 0);
  }

  /** A view of the record at an index. */
  public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
    return getData(ByteBuffer.wrap(array).order(ByteOrder.nativeOrder()), index);
  }

  @SuppressWarnings("unchecked") // The caller names the class that newData makes.
  private <T extends Data> T view(ByteBuffer memory, int start) {
    Data data = newData();
    data.memory = memory;
    data.start = start;
    return (T) data;
  }

  /** Puts the next field at this byte, which must not be before the end of the last one. */
  public final Struct setOffset(int offset) {
    checkOpen();
    if (offset < end) {
      throw new IllegalArgumentException(
          "setOffset: offset " + offset + " is within the fields so far, which end at " + end);
    }
    end = offset;
    return this;
  }

  private int add(Datatype type, int length) {
    checkOpen();
    int offset = end;
    end = Math.toIntExact(offset + length * Datatype.core(type).extent());
    fields.add(new Field(offset, length, type));
    return offset;
  }

  private void checkOpen() {
    if (layout != null) {
      throw new IllegalStateException(getClass().getName() + " is in use, so its fields are fixed");
    }
  }

  /** Adds one {@code byte}. */
  public final int addByte() {
    return addByte(1);
  }

  /** Adds an array of {@code byte}. */
  public final int addByte(int length) {
    return add(MPI.BYTE, length);
  }

  /** Adds one {@code char}. */
  public final int addChar() {
    return addChar(1);
  }

  /** Adds an array of {@code char}. */
  public final int addChar(int length) {
    return add(MPI.CHAR, length);
  }

  /** Adds one {@code short}. */
  public final int addShort() {
    return addShort(1);
  }

  /** Adds an array of {@code short}. */
  public final int addShort(int length) {
    return add(MPI.SHORT, length);
  }

  /** Adds one {@code int}. */
  public final int addInt() {
    return addInt(1);
  }

  /** Adds an array of {@code int}. */
  public final int addInt(int length) {
    return add(MPI.INT, length);
  }

  /** Adds one {@code long}. */
  public final int addLong() {
    return addLong(1);
  }

  /** Adds an array of {@code long}. */
  public final int addLong(int length) {
    return add(MPI.LONG, length);
  }

  /** Adds one {@code float}. */
  public final int addFloat() {
    return addFloat(1);
  }

  /** Adds an array of {@code float}. */
  public final int addFloat(int length) {
    return add(MPI.FLOAT, length);
  }

  /** Adds one {@code double}. */
  public final int addDouble() {
    return addDouble(1);
  }

  /** Adds an array of {@code double}. */
  public final int addDouble(int length) {
    return add(MPI.DOUBLE, length);
  }

  /** Adds one nested record. */
  public final int addStruct(Struct struct) throws MPIException {
    return addStruct(struct, 1);
  }

  /** Adds an array of nested records. */
  public final int addStruct(Struct struct, int length) throws MPIException {
    return addData(struct.getType(), length);
  }

  /** Adds one element of any datatype. */
  public final int addData(Datatype type) throws MPIException {
    return addData(type, 1);
  }

  /** Adds an array of any datatype. */
  public final int addData(Datatype type, int length) throws MPIException {
    return Errors.call(() -> add(type, length));
  }

  /**
   * A view of one record. In the accessors, {@code field} is what the field's {@code add} method
   * returned, and {@code index} picks an element of an array.
   */
  @SuppressWarnings("ClassCanBeStatic") // Compiled subclasses pass their Struct to the constructor.
  public abstract class Data {
    @SuppressWarnings("NullAway.Init") // Set by view, since the API fixes the constructor.
    private ByteBuffer memory;

    private int start;

    /** For {@link Struct#newData}. */
    public Data() {}

    /** The memory from this record on. */
    public final ByteBuffer getBuffer() {
      return from(start);
    }

    private ByteBuffer from(int offset) {
      return offset == 0 ? memory : MPI.slice(memory, offset);
    }

    private int at(int field, int index, int width) {
      return start + field + index * width;
    }

    protected final byte getByte(int field) {
      return getByte(field, 0);
    }

    protected final byte getByte(int field, int index) {
      return memory.get(at(field, index, Byte.BYTES));
    }

    protected final void putByte(int field, byte v) {
      putByte(field, 0, v);
    }

    protected final void putByte(int field, int index, byte v) {
      memory.put(at(field, index, Byte.BYTES), v);
    }

    protected final char getChar(int field) {
      return getChar(field, 0);
    }

    protected final char getChar(int field, int index) {
      return memory.getChar(at(field, index, Character.BYTES));
    }

    protected final void putChar(int field, char v) {
      putChar(field, 0, v);
    }

    protected final void putChar(int field, int index, char v) {
      memory.putChar(at(field, index, Character.BYTES), v);
    }

    protected final short getShort(int field) {
      return getShort(field, 0);
    }

    protected final short getShort(int field, int index) {
      return memory.getShort(at(field, index, Short.BYTES));
    }

    protected final void putShort(int field, short v) {
      putShort(field, 0, v);
    }

    protected final void putShort(int field, int index, short v) {
      memory.putShort(at(field, index, Short.BYTES), v);
    }

    protected final int getInt(int field) {
      return getInt(field, 0);
    }

    protected final int getInt(int field, int index) {
      return memory.getInt(at(field, index, Integer.BYTES));
    }

    protected final void putInt(int field, int v) {
      putInt(field, 0, v);
    }

    protected final void putInt(int field, int index, int v) {
      memory.putInt(at(field, index, Integer.BYTES), v);
    }

    protected final long getLong(int field) {
      return getLong(field, 0);
    }

    protected final long getLong(int field, int index) {
      return memory.getLong(at(field, index, Long.BYTES));
    }

    protected final void putLong(int field, long v) {
      putLong(field, 0, v);
    }

    protected final void putLong(int field, int index, long v) {
      memory.putLong(at(field, index, Long.BYTES), v);
    }

    protected final float getFloat(int field) {
      return getFloat(field, 0);
    }

    protected final float getFloat(int field, int index) {
      return memory.getFloat(at(field, index, Float.BYTES));
    }

    protected final void putFloat(int field, float v) {
      putFloat(field, 0, v);
    }

    protected final void putFloat(int field, int index, float v) {
      memory.putFloat(at(field, index, Float.BYTES), v);
    }

    protected final double getDouble(int field) {
      return getDouble(field, 0);
    }

    protected final double getDouble(int field, int index) {
      return memory.getDouble(at(field, index, Double.BYTES));
    }

    protected final void putDouble(int field, double v) {
      putDouble(field, 0, v);
    }

    protected final void putDouble(int field, int index, double v) {
      memory.putDouble(at(field, index, Double.BYTES), v);
    }

    /** A view of a nested record. */
    protected final <S extends Struct, D extends Data> D getData(S struct, int field) {
      return getData(struct, field, 0);
    }

    /** A view of one of an array of nested records. */
    protected final <S extends Struct, D extends Data> D getData(S struct, int field, int index) {
      Struct nested = struct;
      return nested.view(memory, at(field, index, Errors.unchecked(nested::getExtent)));
    }

    /** The memory from a field on. */
    protected final ByteBuffer getBuffer(Datatype type, int field) {
      return from(start + field);
    }

    /** The memory from an element of a field on. */
    protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
      return from(
          at(field, index, Errors.call(() -> Math.toIntExact(Datatype.core(type).extent()))));
    }
  }
}
