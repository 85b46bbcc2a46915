package cohort.internal.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** What /proc says of the processes above this one. Where there is no /proc, there are none. */
public final class Ancestors {
  private Ancestors() {}

  /** Whether this process inherited a variable from a JVM, directly or through other programs. */
  public static boolean includeJvmWith(String variable, String value) {
    String entry = "\0" + variable + "=" + value + "\0";
    try {
      for (String pid = parentOf("self");
          ("\0" + read(pid, "environ")).contains(entry);
          pid = parentOf(pid)) {
        if (new File("/proc/" + pid + "/exe").getCanonicalPath().endsWith("/java")) {
          return true;
        }
      }
      return false;
    } catch (IOException goneOrAnotherUsers) {
      return false;
    }
  }

  /** The file from which the nearest ancestor that uses a shared library has loaded it. */
  static Optional<String> mappedLibrary(String name) {
    try {
      for (String pid = parentOf("self"); ; pid = parentOf(pid)) {
        for (String line : read(pid, "maps").lines().toList()) {
          if (line.contains("/" + name)) {
            String file = line.substring(line.indexOf('/'));
            return Optional.of(file).filter(path -> new File(path).exists());
          }
        }
      }
    } catch (IOException pastTheTopOrAnotherUsers) {
      return Optional.empty();
    }
  }

  private static String parentOf(String pid) throws IOException {
    String status = read(pid, "status");
    int field = status.indexOf("\nPPid:") + "\nPPid:".length();
    return status.substring(field, status.indexOf('\n', field)).trim();
  }

  private static String read(String pid, String file) throws IOException {
    try (InputStream in = new FileInputStream("/proc/" + pid + "/" + file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }
}
