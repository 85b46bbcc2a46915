package cohort.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.invoke.MethodHandle;

/** The error number that a native call has left in its captured state. */
final class Errno {
  private static final StructLayout STATE = Linker.Option.captureStateLayout();
  private static final long OFFSET = STATE.byteOffset(PathElement.groupElement("errno"));
  private static final int LONGEST_TEXT = 1024;

  private Errno() {}

  static MemorySegment newState() {
    return Arena.ofAuto().allocate(STATE);
  }

  static int of(MemorySegment state) {
    return state.get(JAVA_INT, OFFSET);
  }

  static String describe(int errno) {
    MethodHandle strerror = Libc.link("strerror", FunctionDescriptor.of(ADDRESS, JAVA_INT));
    try {
      return ((MemorySegment) strerror.invokeExact(errno)).reinterpret(LONGEST_TEXT).getString(0);
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
  }
}
