package cohort.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/** Reserves a file's blocks without writing them. Callers check {@link Libc#isAvailable}. */
public final class Fallocate {
  private static final int WRITE_ONLY_AND_CLOSE_ON_EXEC = 0x80001;
  private static final MethodHandle OPEN =
      Libc.link(
          "open",
          FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT),
          Linker.Option.firstVariadicArg(2));
  private static final MethodHandle FALLOCATE =
      Libc.link(
          "fallocate", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG));

  private Fallocate() {}

  /** Reserves the first bytes of a file that exists, and says whether that worked. */
  public static boolean reserve(Path path, long bytes) {
    try (Arena arena = Arena.ofConfined()) {
      int descriptor =
          (int) OPEN.invokeExact(arena.allocateFrom(path.toString()), WRITE_ONLY_AND_CLOSE_ON_EXEC);
      if (descriptor < 0) {
        return false;
      }
      int result = (int) FALLOCATE.invokeExact(descriptor, 0, 0L, bytes);
      Libc.close(descriptor);
      return result == 0;
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
  }
}
