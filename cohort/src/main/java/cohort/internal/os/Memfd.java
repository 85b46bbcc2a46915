package cohort.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.invoke.MethodHandle;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** A file in memory that never has a name, and that no file system's size limits. */
final class Memfd {
  private static final int CLOSE_ON_EXEC = 1;
  private static final MethodHandle CREATE =
      Libc.link("memfd_create", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));

  private Memfd() {}

  static FileChannel create(String label) throws IOException {
    int descriptor = createDescriptor(label);
    if (descriptor < 0) {
      throw new IOException("memfd_create failed");
    }
    try {
      Path path = Path.of("/proc/self/fd/" + descriptor);
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
      return FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
    } finally {
      Libc.close(descriptor);
    }
  }

  private static int createDescriptor(String label) {
    try (Arena arena = Arena.ofConfined()) {
      return (int) CREATE.invokeExact(arena.allocateFrom(label), CLOSE_ON_EXEC);
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
  }
}
