package cohort.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** Loads, stores and atomics on native memory, whose speed does not depend on any type profile. */
public final class NativeWords {
  // A cast to this constant tells the compiler the segment's class. Without it, each access goes
  // through a profile inside the JDK that every other use of segments in the program has blurred.
  private static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();
  private static final VarHandle PLAIN = JAVA_LONG_UNALIGNED.varHandle();
  private static final VarHandle LONG = JAVA_LONG.varHandle();
  private static final VarHandle INT = JAVA_INT.varHandle();
  private static final VarHandle BYTE = JAVA_BYTE.varHandle();

  private NativeWords() {}

  public static long get(MemorySegment memory, long offset) {
    return (long) PLAIN.get(NATIVE.cast(memory), offset);
  }

  public static void set(MemorySegment memory, long offset, long value) {
    PLAIN.set(NATIVE.cast(memory), offset, value);
  }

  public static long getAcquire(MemorySegment memory, long offset) {
    return (long) LONG.getAcquire(NATIVE.cast(memory), offset);
  }

  public static long getVolatile(MemorySegment memory, long offset) {
    return (long) LONG.getVolatile(NATIVE.cast(memory), offset);
  }

  public static void setRelease(MemorySegment memory, long offset, long value) {
    LONG.setRelease(NATIVE.cast(memory), offset, value);
  }

  public static long getAndSet(MemorySegment memory, long offset, long value) {
    return (long) LONG.getAndSet(NATIVE.cast(memory), offset, value);
  }

  public static long getAndAdd(MemorySegment memory, long offset, long delta) {
    return (long) LONG.getAndAdd(NATIVE.cast(memory), offset, delta);
  }

  public static boolean compareAndSet(
      MemorySegment memory, long offset, long expected, long value) {
    return LONG.compareAndSet(NATIVE.cast(memory), offset, expected, value);
  }

  public static long compareAndExchange(
      MemorySegment memory, long offset, long expected, long value) {
    return (long) LONG.compareAndExchange(NATIVE.cast(memory), offset, expected, value);
  }

  public static void setByteRelease(MemorySegment memory, long offset, byte value) {
    BYTE.setRelease(NATIVE.cast(memory), offset, value);
  }

  public static int getAndAddInt(MemorySegment memory, long offset, int delta) {
    return (int) INT.getAndAdd(NATIVE.cast(memory), offset, delta);
  }

  public static int compareAndExchangeInt(
      MemorySegment memory, long offset, int expected, int value) {
    return (int) INT.compareAndExchange(NATIVE.cast(memory), offset, expected, value);
  }

  public static int getAcquireInt(MemorySegment memory, long offset) {
    return (int) INT.getAcquire(NATIVE.cast(memory), offset);
  }

  public static int getAndSetInt(MemorySegment memory, long offset, int value) {
    return (int) INT.getAndSet(NATIVE.cast(memory), offset, value);
  }
}
