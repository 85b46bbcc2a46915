package cohort.launcher;

import cohort.internal.job.launch.JavaCommand;
import cohort.internal.job.launch.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the programs that are source files, and compiles each once for all its ranks. */
final class SourceCompiler {
  private final String library;
  private final Map<String, String> environment;
  private final Map<List<Object>, Compilation> done = new HashMap<>();

  SourceCompiler(String library, Map<String, String> environment) {
    this.library = library;
    this.environment = environment;
  }

  /** Takes {@code X.java} and {@code java [OPTIONS] X.java}, and returns any other unchanged. */
  Program compileIfSource(Program program) throws IOException {
    List<String> command = new ArrayList<>(program.command());
    if (isSource(command.getFirst())) {
      command.addFirst("java");
    }
    if (!JavaCommand.matches(command) || !mentionsSource(command)) {
      return program;
    }
    Map<String, String> variables = new HashMap<>(environment);
    variables.putAll(program.environment());
    Path directory = Path.of(program.directory());
    JavaCommand java = JavaCommand.parse(command, variables, directory);
    if (java.target().isEmpty() || !isSource(java.target().getFirst())) {
      return program;
    }
    Path file = locate(java.target().getFirst(), directory);
    List<String> options = new ArrayList<>(List.of("-cp", classPath(java.classPath(), directory)));
    options.addAll(languageOptions(java.options()));
    List<Object> key = List.of(file, options);
    Compilation compiled = done.get(key);
    if (compiled == null) {
      compiled = new Compilation(file, options);
      done.put(key, compiled);
    }
    List<String> runOptions = new ArrayList<>(java.options());
    int source = runOptions.indexOf("--source");
    if (source >= 0) {
      runOptions.subList(source, source + 2).clear();
    }
    JavaCommand run = new JavaCommand(java.java(), runOptions, java.classPath(), java.target());
    return new Program(
        run.withMain(compiled.mainClass()).words(),
        program.environment(),
        program.directory(),
        compiled.jar());
  }

  private static boolean isSource(String word) {
    return word.endsWith(".java");
  }

  private static boolean mentionsSource(List<String> command) {
    for (String word : command) {
      if (isSource(word)) {
        return true;
      }
    }
    return false;
  }

  /** Looks where mpirun was typed, and then in the program's own directory. */
  private static Path locate(String name, Path directory) {
    for (Path file : List.of(Path.of(name), directory.resolve(name))) {
      if (Files.isRegularFile(file)) {
        return file;
      }
    }
    throw new UsageException("there is no file " + name);
  }

  /** Resolves the entries, and expands {@code dir/*}, which only the JDK's commands would do. */
  private String classPath(String users, Path directory) {
    List<String> entries = new ArrayList<>(List.of(library));
    for (String entry : users.split(File.pathSeparator, -1)) {
      File path = directory.resolve(entry).toFile();
      File[] jars =
          path.getName().equals("*")
              ? path.getParentFile().listFiles((_, name) -> name.endsWith(".jar"))
              : new File[] {path};
      if (jars != null) {
        Arrays.stream(jars).forEach(jar -> entries.add(jar.getPath()));
      }
    }
    return String.join(File.pathSeparator, entries);
  }

  /** Those options of {@code java} that the compiler must hear of, too. */
  private static List<String> languageOptions(List<String> options) {
    List<String> shared = List.of("--add-modules", "--add-exports", "--module-path", "-p");
    List<String> chosen = new ArrayList<>();
    for (int i = 0; i < options.size(); i++) {
      String option = options.get(i);
      if (option.equals("--enable-preview")) {
        chosen.addAll(List.of(option, "--source", Integer.toString(Runtime.version().feature())));
      } else if (shared.contains(option)) {
        chosen.addAll(options.subList(i, i + 2));
      } else if (shared.contains(option.split("=", 2)[0])) {
        chosen.add(option);
      }
    }
    return chosen;
  }
}
