package cohort.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The C library's {@code memcpy}, which beats the JVM's copy when another core caches the target.
 * Callers check {@link Libc#isAvailable}, and copy little at a time: a call holds up safepoints.
 */
public final class Memcpy {
  /**
   * Takes the target, the source and the length, and checks no bounds. For a caller that must cut
   * its slices in its own body, so that the JIT sees their classes and does not allocate them.
   */
  public static final MethodHandle MEMCPY =
      Libc.link(
          "memcpy",
          FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_LONG),
          Linker.Option.critical(true));

  private Memcpy() {}

  /** Copies between ranges that do not overlap, on or off the heap, after checking their bounds. */
  public static void copy(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long length) {
    if (to.isReadOnly()) {
      throw new IllegalArgumentException("the target of a copy is read-only");
    }
    try {
      MEMCPY.invokeExact(to.asSlice(toOffset, length), from.asSlice(fromOffset, length), length);
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
  }
}
