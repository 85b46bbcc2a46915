package cohort.internal.comm;

import cohort.ErrorClass;
import cohort.Info;
import cohort.MpiException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Native memory for users. */
public final class Allocation {
  private static final String ALIGNMENT = "mpi_minimum_memory_alignment";
  private static final long CACHE_LINE = 64;

  private Allocation() {}

  public static MemorySegment allocate(long bytes, Info hints, Arena arena) {
    if (bytes < 0) {
      throw new MpiException(
          ErrorClass.SIZE, "allocMem: the size is " + bytes + ", but must be 0 or more");
    }
    long alignment = hints.number(ALIGNMENT).orElse(CACHE_LINE);
    if (alignment < 1 || Long.bitCount(alignment) != 1) {
      throw new MpiException(
          ErrorClass.INFO_VALUE,
          "allocMem: " + ALIGNMENT + " is " + alignment + ", but must be a power of two");
    }
    try {
      return arena.allocate(bytes, Math.max(alignment, CACHE_LINE));
    } catch (OutOfMemoryError | IllegalArgumentException e) {
      throw new MpiException(
          ErrorClass.NO_MEM, "allocMem: cannot get " + bytes + " bytes: " + e.getMessage(), e);
    }
  }
}
