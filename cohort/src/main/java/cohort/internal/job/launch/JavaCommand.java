package cohort.internal.job.launch;

import cohort.internal.settings.Setting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * A {@code java} command line, taken apart so that Cohort's class path and flags can join it.
 *
 * @param options all that precedes the target, except for the class path
 * @param target the main class, source file, {@code -jar} or {@code -m}, and all that follows
 */
public record JavaCommand(
    String java, List<String> options, String classPath, List<String> target) {
  private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
  private static final String CLASS_PATH_JOINED = "--class-path=";
  private static final Set<String> TARGETS = Set.of("-jar", "-m", "--module");
  private static final Set<String> WITH_VALUE =
      Set.of(
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--add-reads",
          "--add-exports",
          "--add-opens",
          "--limit-modules",
          "--patch-module",
          "--enable-native-access",
          "--source");

  public static boolean matches(List<String> command) {
    return new File(command.getFirst()).getName().equals("java");
  }

  /** Reads a command that is to run with the given environment, in the given directory. */
  public static JavaCommand parse(
      List<String> command, Map<String, String> environment, Path directory) throws IOException {
    List<String> options = new ArrayList<>();
    String classPath = environment.getOrDefault("CLASSPATH", ".");
    Deque<String> rest = new ArrayDeque<>(command);
    String java = rest.remove();
    int typedWords = rest.size();
    while (!rest.isEmpty() && precedesTarget(rest.element())) {
      boolean typed = rest.size() <= typedWords;
      String option = rest.remove();
      if (option.startsWith("@") && typed) { // Argument files do not nest.
        typedWords = rest.size();
        for (String word : wordsIn(directory.resolve(option.substring(1))).reversed()) {
          rest.push(word);
        }
      } else if (option.startsWith(CLASS_PATH_JOINED)) {
        classPath = option.substring(CLASS_PATH_JOINED.length());
      } else if (CLASS_PATH.contains(option) && !rest.isEmpty()) {
        classPath = rest.remove();
      } else if (WITH_VALUE.contains(option) && !rest.isEmpty()) {
        options.add(option);
        options.add(rest.remove());
      } else {
        options.add(option);
      }
    }
    JavaCommand parsed = new JavaCommand(java, options, classPath, List.copyOf(rest));
    return parsed.target.size() > 1 && parsed.target.getFirst().equals("-jar")
        ? parsed.withJarOnClassPath(directory)
        : parsed;
  }

  private static boolean precedesTarget(String word) {
    return word.startsWith("@")
        || (word.startsWith("-") && !TARGETS.contains(word) && !word.startsWith("--module="));
  }

  private static List<String> wordsIn(Path argumentFile) throws IOException {
    if (!Files.isReadable(argumentFile)) {
      throw new IOException("cannot read the argument file " + argumentFile);
    }
    return Words.split(Files.readString(argumentFile));
  }

  /** {@code java -jar} ignores the class path, so the manifest is spelt out as options. */
  private JavaCommand withJarOnClassPath(Path directory) throws IOException {
    String jar = target.get(1);
    Attributes manifest = manifestOf(directory.resolve(jar));
    if (manifest == null || manifest.getValue(Attributes.Name.MAIN_CLASS) == null) {
      throw new IOException(directory.resolve(jar) + " has no Main-Class in its manifest");
    }
    List<String> all = new ArrayList<>(options);
    for (String access : List.of("exports", "opens")) {
      String packages = manifest.getValue("Add-" + access);
      for (String name : Words.split(packages == null ? "" : packages)) {
        all.add("--add-" + access + "=" + name + "=ALL-UNNAMED");
      }
    }
    return new JavaCommand(java, all, jar, target.subList(1, target.size()))
        .withMain(manifest.getValue(Attributes.Name.MAIN_CLASS).strip());
  }

  private static @Nullable Attributes manifestOf(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      Manifest manifest = file.getManifest();
      return manifest == null ? null : manifest.getMainAttributes();
    } catch (IOException e) {
      throw new IOException(jar + (Files.exists(jar) ? " is not a jar" : " does not exist"), e);
    }
  }

  /** The same with another first word of the target. */
  public JavaCommand withMain(String mainClass) {
    List<String> changed = new ArrayList<>(target);
    changed.set(0, mainClass);
    return new JavaCommand(java, options, classPath, changed);
  }

  /**
   * The command for one of the ranks that share this host. A bare {@code java} becomes this JDK's.
   *
   * @param library goes first on the class path, so that it wins over a copy in the user's jars
   */
  public JavaCommand forRank(String library, int ranks, Map<String, String> environment) {
    List<String> users = new ArrayList<>(options);
    for (String variable : Environment.JVM_OPTIONS) {
      users.addAll(Words.split(environment.getOrDefault(variable, "")));
    }
    boolean tcp = "tcp".equals(environment.get(Setting.TRANSPORT.variable()));
    int cores = Runtime.getRuntime().availableProcessors();
    List<String> all = JvmFlags.forRank(ranks, cores, tcp, users);
    all.addAll(options);
    return new JavaCommand(
        java.equals("java") ? ofThisJdk() : java,
        all,
        library + File.pathSeparator + classPath,
        target);
  }

  static String ofThisJdk() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  public List<String> words() {
    List<String> words = new ArrayList<>(List.of(java, "-cp", classPath));
    words.addAll(options);
    words.addAll(target);
    return words;
  }
}
