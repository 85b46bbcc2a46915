package mpjbuf;

import cohort.StandardCodec;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;

/** A run of elements of one type. Each object is kept serialized, as it was when written. */
final class Section implements Serializable {
  private static final long serialVersionUID = 1;
  private static final StandardCodec<Object[]> CODEC = new StandardCodec<>(Object[].class);

  final Type type;

  /** What each write added: an array of the primitive, or the bytes of an array of objects. */
  private final ArrayList<Object> writes = new ArrayList<>();

  private int length;

  Section(Type type) {
    this.type = type;
  }

  int bytes() {
    return Buffer.SECTION_OVERHEAD + length * type.bytes;
  }

  void write(Object array, int offset, int count) throws BufferException {
    Object copy = Array.newInstance(type.element, count);
    System.arraycopy(array, offset, copy, 0, count);
    try {
      writes.add(copy instanceof Object[] objects ? CODEC.encode(objects) : copy);
    } catch (IOException e) {
      throw new BufferException("an object cannot be serialized: " + e, e);
    }
    length += count;
  }

  /** All the elements, in a new array. */
  Object elements() throws BufferException {
    Object all = Array.newInstance(type.element, length);
    int filled = 0;
    for (Object written : writes) {
      try {
        Object part = type == Type.OBJECT ? CODEC.decode((byte[]) written) : written;
        System.arraycopy(part, 0, all, filled, Array.getLength(part));
        filled += Array.getLength(part);
      } catch (IOException | ClassNotFoundException e) {
        throw new BufferException("an object cannot be deserialized: " + e, e);
      }
    }
    return all;
  }
}
