package cohort.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cohort.internal.job.launch.JavaCommand;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a program's dialect before it runs, for a command that will not see its errors. */
final class ApiInUse {
  /** Of those that the main class leads to. Each rank reads them, so they are few. */
  private static final int MOST_CLASSES = 32;

  private ApiInUse() {}

  /** Empty if no call gives it away. */
  static Optional<Api> by(JavaCommand java) {
    String main = java.target().isEmpty() ? "" : java.target().getFirst();
    try {
      return main.endsWith(".java") ? inSource(Path.of(main)) : inClasses(main, java.classPath());
    } catch (IOException | IllegalArgumentException leftForTheJvmToReport) {
      return Optional.empty();
    }
  }

  private static Optional<Api> inSource(Path file) throws IOException {
    Matcher calls =
        Pattern.compile("COMM_WORLD\\.(\\w+)\\(").matcher(Files.readString(file, ISO_8859_1));
    return calls.results().flatMap(call -> shownBy(call.group(1)).stream()).findFirst();
  }

  private static Optional<Api> inClasses(String main, String classPath) throws IOException {
    List<URL> places = new ArrayList<>();
    for (String place : classPath.split(File.pathSeparator, -1)) {
      places.add(Path.of(place).toUri().toURL());
    }
    List<String> names = new ArrayList<>(List.of(main.replace('.', '/')));
    try (URLClassLoader loader = new URLClassLoader(places.toArray(new URL[0]), null)) {
      for (int i = 0; i < Math.min(names.size(), MOST_CLASSES); i++) {
        for (PoolEntry entry : constants(loader, names.get(i))) {
          if (entry instanceof MethodRefEntry call
              && call.owner().asInternalName().matches("mpi/\\w*[Cc]omm")
              && shownBy(call.name().stringValue()).isPresent()) {
            return shownBy(call.name().stringValue());
          }
          if (entry instanceof ClassEntry type
              && !type.asInternalName().matches("\\[.*|(java|cohort)/.*|mpi/\\w+")
              && !names.contains(type.asInternalName())) {
            names.add(type.asInternalName());
          }
        }
      }
    }
    return Optional.empty();
  }

  private static Iterable<PoolEntry> constants(ClassLoader loader, String name) throws IOException {
    try (InputStream in = loader.getResourceAsStream(name + ".class")) {
      return in == null ? List.of() : ClassFile.of().parse(in.readAllBytes()).constantPool();
    }
  }

  private static Optional<Api> shownBy(String method) {
    return Stream.of(Api.values()).filter(api -> api.isShownBy(method)).findFirst();
  }
}
