package cohort.internal.spawn;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.job.launch.Library;
import cohort.internal.job.launch.Program;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where a child finds the classes that its parent has. */
final class ClassPaths {
  private ClassPaths() {}

  static Library library() {
    try {
      return Library.at(
          new File(ClassPaths.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new MpiException(
          ErrorClass.SPAWN, "Cohort must be in a jar or folder of its own to start children", e);
    }
  }

  /** This process's class path and module path, but for a jar that goes when its job ends. */
  static String own() {
    List<String> entries = new ArrayList<>();
    String both =
        joined(
            System.getProperty("java.class.path", ""), System.getProperty("jdk.module.path", ""));
    for (String entry : absolute(both).split(File.pathSeparator, -1)) {
      if (!entry.equals(System.getenv(Program.JAR_VARIABLE))) {
        entries.add(entry);
      }
    }
    return String.join(File.pathSeparator, entries);
  }

  /** The same list of files, for a process that works in another directory. */
  static String absolute(String path) {
    String all = "";
    for (String entry : path.split(File.pathSeparator, -1)) {
      all = entry.isBlank() ? all : joined(all, new File(entry).getAbsolutePath());
    }
    return all;
  }

  static String joined(String first, String second) {
    return first.isEmpty() || second.isEmpty()
        ? first + second
        : first + File.pathSeparator + second;
  }

  /**
   * A jar of the calling program's classes if it was started as a source file, by {@code mpirun} or
   * by {@code java}; else nothing.
   */
  static byte[] classesInNoFile(String mainClass) throws IOException {
    String compiled = System.getenv(Program.JAR_VARIABLE);
    if (compiled != null && System.getProperty("java.class.path", "").contains(compiled)) {
      return Files.readAllBytes(Path.of(compiled));
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return System.getProperty("jdk.launcher.sourcefile") == null || loader == null
        ? new byte[0]
        : SourceClasses.jar(loader, mainClass);
  }
}
