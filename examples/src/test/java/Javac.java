import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles sources against the tests' class path. */
final class Javac {
  private Javac() {}

  /** The errors and warnings, each as "file:line: message". */
  static List<String> complaints(List<Path> sources, Path output, String... more)
      throws IOException {
    List<String> options = new ArrayList<>(List.of(more));
    options.addAll(List.of("-proc:none", "-Xmaxwarns", "100000", "-d", output.toString()));
    options.addAll(List.of("-cp", System.getProperty("java.class.path")));
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(found, null, null)) {
      compiler
          .getTask(null, files, found, options, null, files.getJavaFileObjectsFromPaths(sources))
          .call();
    }
    return found.getDiagnostics().stream()
        .filter(each -> each.getKind() != Diagnostic.Kind.NOTE)
        .map(Javac::describe)
        .toList();
  }

  private static String describe(Diagnostic<? extends JavaFileObject> each) {
    String file = each.getSource() == null ? "" : each.getSource().getName();
    return file + ":" + each.getLineNumber() + ": " + each.getMessage(Locale.ROOT);
  }
}
