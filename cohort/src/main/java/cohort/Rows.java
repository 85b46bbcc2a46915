package cohort;

import java.io.StreamCorruptedException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies the rows of a two-dimensional primitive array in bulk, where serialization converts each
 * element. The rows may also be held in an {@code Object[]}, differ in length, or be null.
 *
 * <pre>
 * 0        1          2       6
 * | holder | element  | rows  | each row's length, or -1 for null | each row's data
 * </pre>
 */
final class Rows {
  private record Element(Class<?> row, Datatype type) {}

  private static final List<Element> ELEMENTS =
      List.of(
          new Element(double[].class, Datatype.DOUBLE),
          new Element(int[].class, Datatype.INT),
          new Element(long[].class, Datatype.LONG),
          new Element(float[].class, Datatype.FLOAT),
          new Element(byte[].class, Datatype.BYTE),
          new Element(short[].class, Datatype.SHORT),
          new Element(char[].class, Datatype.CHAR),
          new Element(boolean[].class, Datatype.BOOLEAN));

  /** The holders. A serialization stream starts with neither. */
  private static final byte MATRIX = 1;

  private static final byte OBJECTS = 2;
  private static final int LENGTHS = 6;
  private static final int NULL = -1;

  private Rows() {}

  /** Null if the value is not such an array. */
  static byte @Nullable [] encode(Object value) {
    if (value instanceof Object[] rows && rows.length > 0) {
      for (int code = 0; code < ELEMENTS.size(); code++) {
        Class<?> row = ELEMENTS.get(code).row;
        if (rows.getClass().componentType() == row
            || (rows.getClass() == Object[].class && row.isInstance(rows[0]))) {
          return encode(rows, code);
        }
      }
    }
    return null;
  }

  private static byte @Nullable [] encode(Object[] rows, int code) {
    Element element = ELEMENTS.get(code);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(rows.length));
    long start = LENGTHS + (long) Integer.BYTES * rows.length;
    long size = start;
    for (Object row : rows) {
      if (row != null) {
        // Only serialization keeps a row that occurs twice as one array.
        if (row.getClass() != element.row || !seen.add(row)) {
          return null;
        }
        size += Array.getLength(row) * element.type.size();
      }
    }
    if (size > Integer.MAX_VALUE) {
      throw new OutOfMemoryError("the rows take " + size + " bytes, and an array holds 2 GiB");
    }
    ByteBuffer head = ByteBuffer.allocate((int) size);
    head.put(rows.getClass() == Object[].class ? OBJECTS : MATRIX);
    head.put((byte) code).putInt(rows.length);
    Buf packed = Buf.of(head.array());
    for (Object row : rows) {
      head.putInt(row == null ? NULL : Array.getLength(row));
      start = row == null ? start : whole(row, element).pack(packed, start);
    }
    return head.array();
  }

  static boolean areIn(byte[] bytes) {
    return bytes.length >= LENGTHS && (bytes[0] == MATRIX || bytes[0] == OBJECTS);
  }

  static Object[] decode(byte[] bytes) throws StreamCorruptedException {
    ByteBuffer head = ByteBuffer.wrap(bytes);
    byte holder = head.get();
    Element element = ELEMENTS.get(atMost(head.get(), ELEMENTS.size() - 1));
    int count = atMost(head.getInt(), (bytes.length - LENGTHS) / Integer.BYTES);
    Object[] rows =
        (Object[]) Array.newInstance(holder == OBJECTS ? Object.class : element.row, count);
    Buf packed = Buf.of(bytes);
    long start = LENGTHS + (long) Integer.BYTES * count;
    for (int i = 0; i < count; i++) {
      int length = head.getInt();
      if (length != NULL) {
        long room = (bytes.length - start) / element.type.size();
        rows[i] = Array.newInstance(element.row.componentType(), atMost(length, room));
        start = whole(rows[i], element).unpack(packed, start);
      }
    }
    return rows;
  }

  private static int atMost(int number, long limit) throws StreamCorruptedException {
    if (number < 0 || number > limit) {
      throw new StreamCorruptedException("the rows of an array are damaged or cut short");
    }
    return number;
  }

  private static Buf whole(Object row, Element element) {
    return Buf.raw(row, 0, Array.getLength(row), element.type);
  }
}
