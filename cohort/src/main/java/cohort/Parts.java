package cohort;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A block of memory for each rank or neighbour: the buffer, counts, displacements and datatypes of
 * the standard's v and w collectives, in one immutable value. Like a {@link Buf}, it refers to the
 * memory, and its factories check the bounds.
 */
public final class Parts {
  private final Buf[] parts;
  private final @Nullable Buf whole;

  private Parts(Buf[] parts, @Nullable Buf whole) {
    this.parts = parts;
    this.whole = whole;
  }

  /** Any buffers, which may differ in memory and in datatype. */
  public static Parts of(Buf... parts) {
    Buf[] copy = present(parts, "the array of buffers").clone();
    for (int i = 0; i < copy.length; i++) {
      if (copy[i] == null) {
        throw new MpiException(
            ErrorClass.BUFFER, "Parts: buffer " + i + " is null; Buf.EMPTY stands for no data");
      }
    }
    return new Parts(copy, null);
  }

  /** Blocks of these many elements, one after another from the start of a buffer. */
  public static Parts of(Buf whole, long[] counts) {
    long[] displacements = new long[present(counts, "the array of counts").length];
    for (int i = 1; i < counts.length; i++) {
      displacements[i] = displacements[i - 1] + counts[i - 1];
    }
    return of(whole, counts, displacements);
  }

  /** Blocks of a buffer. Counts and displacements are in its elements. */
  public static Parts of(Buf whole, long[] counts, long[] displacements) {
    long length = present(whole, "the buffer").count();
    Buf[] parts = new Buf[present(counts, "the array of counts").length];
    if (present(displacements, "the array of displacements").length != parts.length) {
      throw new MpiException(
          ErrorClass.ARG,
          "Parts: there are %d counts, but %d displacements"
              .formatted(parts.length, displacements.length));
    }
    for (int i = 0; i < parts.length; i++) {
      long first = counts[i] == 0 ? 0 : displacements[i];
      if (counts[i] < 0 || first < 0 || counts[i] > length - first) {
        throw new MpiException(
            counts[i] < 0 ? ErrorClass.COUNT : ErrorClass.BUFFER,
            "Parts: part %d has count %d and displacement %d, which do not fit a buffer of %d elements"
                .formatted(i, counts[i], first, length));
      }
      parts[i] = whole.slice(first, counts[i]);
    }
    return new Parts(parts, whole);
  }

  /** As {@link #of(Buf, long[])}. */
  public static Parts of(Buf whole, int[] counts) {
    return of(whole, widen(counts));
  }

  /** As {@link #of(Buf, long[], long[])}. */
  public static Parts of(Buf whole, int[] counts, int[] displacements) {
    return of(whole, widen(counts), widen(displacements));
  }

  private static long[] widen(int[] values) {
    long[] wide = new long[present(values, "an array of counts or displacements").length];
    for (int i = 0; i < wide.length; i++) {
      wide[i] = values[i];
    }
    return wide;
  }

  private static <T> T present(@Nullable T value, String what) {
    if (value == null) {
      throw new MpiException(ErrorClass.ARG, "Parts: " + what + " is null");
    }
    return value;
  }

  /** The number of parts. */
  public int size() {
    return parts.length;
  }

  /** One rank's or neighbour's block. */
  public Buf get(int index) {
    return parts[index];
  }

  /** The number of elements in each part. */
  public long[] counts() {
    long[] counts = new long[parts.length];
    Arrays.setAll(counts, i -> parts[i].count());
    return counts;
  }

  /**
   * The buffer that the parts were cut from. In a collective's result they lie one after another,
   * with no gaps even if the datatype has some.
   *
   * @throws MpiException if they were given as separate buffers
   */
  public Buf whole() {
    if (whole == null) {
      throw new MpiException(ErrorClass.BUFFER, "Parts.whole: the parts are separate buffers");
    }
    return whole;
  }

  /**
   * The memory of {@link #whole}, as in {@code array(double[].class)}. A collective's result is in
   * an array of its datatype's primitive, a {@code byte[]} if there are several, or a {@code
   * MemorySegment} if no array is long enough.
   */
  public <A> A array(Class<A> type) {
    Object memory = whole().memory();
    if (!type.isInstance(memory)) {
      throw new MpiException(
          ErrorClass.TYPE,
          "Parts.array: the memory is a %s, not a %s"
              .formatted(memory.getClass().getTypeName(), type.getTypeName()));
    }
    return type.cast(memory);
  }

  @Override
  public String toString() {
    return Arrays.toString(parts);
  }
}
