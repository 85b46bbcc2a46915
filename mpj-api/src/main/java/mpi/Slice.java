package mpi;

import cohort.Buf;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The data of a call whose elements are handled one by one: objects, and packed data. */
record Slice(@Nullable Object buffer, long offset, int count, Datatype type) {
  Slice {
    Datatype.present(type);
    if (count < 0) {
      throw new MPIException("the count " + count + " is negative");
    }
  }

  /** The blocks of a v collective, whose displacements count elements. */
  static List<Slice> blocks(
      @Nullable Object buffer, int offset, int[] counts, int[] displs, Datatype type, int ranks) {
    Numbers.checkBlocks(counts, displs, ranks);
    List<Slice> blocks = new ArrayList<>(ranks);
    for (int i = 0; i < ranks; i++) {
      blocks.add(new Slice(buffer, (long) offset + displs[i], counts[i], type));
    }
    return blocks;
  }

  /** This block and those that follow it. */
  List<Slice> repeated(int ranks) {
    return IntStream.range(0, ranks)
        .mapToObj(i -> new Slice(buffer, offset + (long) i * count * type.Extent(), count, type))
        .toList();
  }

  Buf buf() {
    return Buffers.of(buffer, offset, count, type);
  }

  /** The number of elements. A packed buffer travels as one object. */
  int length() {
    return type.base == Base.PACKED ? 1 : Math.multiplyExact(count, type.size);
  }

  /** The elements in order, in a new array of their primitive or of {@code Object}. */
  Object values() {
    if (Datatype.isBoxed(type)) {
      return objects();
    }
    Object values = type.base.newArray(length());
    buf().copyTo(bytesOf(values));
    return values;
  }

  Object[] objects() {
    if (type.base == Base.PACKED) {
      return new Object[] {holder()};
    }
    long[] places = places(length());
    Object[] values = new Object[places.length];
    for (int i = 0; i < places.length; i++) {
      values[i] = ((Object[]) holder())[(int) places[i]];
    }
    return values;
  }

  /** The reverse of {@link #values}. There may be fewer. */
  void fill(Object values) {
    int length = Array.getLength(values);
    if (length > length()) {
      throw new MPIException(
          length + " elements arrived, but the count and datatype allow for " + length());
    }
    if (!(values instanceof Object[] objects)) {
      bytesOf(values).copyTo(buf());
    } else if (type.base == Base.PACKED) {
      if (length == 0 || !(objects[0] instanceof mpjbuf.Buffer packed)) {
        throw new MPIException("the message was not sent as MPI.PACKED");
      }
      ((mpjbuf.Buffer) holder()).takeOver(packed);
    } else {
      long[] places = places(length);
      for (int i = 0; i < length; i++) {
        store(objects[i], (int) places[i]);
      }
    }
  }

  private void store(Object value, int index) {
    try {
      ((Object[]) holder())[index] = value;
    } catch (ArrayStoreException e) {
      throw new MPIException(
          "a "
              + value.getClass().getTypeName()
              + " arrived for a "
              + holder().getClass().getTypeName(),
          e);
    }
  }

  private Buf bytesOf(Object values) {
    return Buf.raw(values, 0, (long) Array.getLength(values) << type.shift, cohort.Datatype.PACKED);
  }

  private Object holder() {
    if (buffer == null || !type.holder.isInstance(buffer)) {
      throw type.base.refuse(buffer);
    }
    return buffer;
  }

  /** The indexes of the first objects, which the datatype picks out of an array of indexes. */
  private long[] places(int length) {
    if (length == 0) {
      return new long[0];
    }
    int items = Math.ceilDiv(length, type.size);
    long first = first(items);
    long end = end(items);
    int room = Array.getLength(holder());
    if (offset + first < 0 || offset + end > room) {
      throw new MPIException(
          "the objects from index %d to %d do not fit an array of %d"
              .formatted(offset + first, offset + end - 1, room));
    }
    long[] all = new long[(int) (end - first)];
    Arrays.setAll(all, i -> offset + first + i);
    if (type.dense) {
      return all;
    }
    long[] picked = new long[items * type.size];
    Buf.of(all, -first, items, type.core).copyTo(Buf.of(picked));
    return Arrays.copyOf(picked, length);
  }

  /** Where the data of so many items starts, counted from the offset. */
  private long first(int items) {
    return (type.core.trueLowerBound() + Math.min(0, (items - 1) * type.core.extent()))
        >> type.shift;
  }

  private long end(int items) {
    return (type.core.trueLowerBound()
            + type.core.trueExtent()
            + Math.max(0, (items - 1) * type.core.extent()))
        >> type.shift;
  }

  /** The same layout in a new array of the same class, as near to its start as can be. */
  Slice blank() {
    long start = Math.max(0, -first(count));
    int length = Math.toIntExact(start + Math.max(end(count), (long) count * type.Extent()));
    Class<?> arrays = type.base == Base.OBJECT && buffer != null ? buffer.getClass() : type.holder;
    return new Slice(Array.newInstance(arrays.getComponentType(), length), start, count, type);
  }

  boolean overlaps(Slice other) {
    return Objects.equals(buffer, other.buffer)
        && offset + first(count) < other.offset + other.end(other.count)
        && other.offset + other.first(other.count) < offset + end(count);
  }
}
