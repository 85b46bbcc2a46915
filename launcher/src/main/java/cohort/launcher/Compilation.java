package cohort.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A source file, and the files beside it that it uses, compiled into a jar in memory. */
final class Compilation {
  private static final List<String> AS_THE_JAVA_COMMAND_DOES =
      List.of("-proc:none", "-Xprefer:source", "-Xlint:-options", "-g");

  private final ByteArrayOutputStream jar = new ByteArrayOutputStream();
  private final String mainClass;

  Compilation(Path file, List<String> options) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    List<String> all = new ArrayList<>(options);
    all.addAll(AS_THE_JAVA_COMMAND_DOES);
    List<JavaFileObject> sources = List.of(sourceOf(file));
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        ZipOutputStream zip = new ZipOutputStream(jar)) {
      JavacTask task =
          (JavacTask)
              javac.getTask(Writer.nullWriter(), into(zip, files), problems, all, null, sources);
      CompilationUnitTree unit = task.parse().iterator().next();
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(rootOf(file, unit)));
      requireNoErrors(file, problems);
      task.analyze();
      requireNoErrors(file, problems);
      mainClass = firstWithMain(task, unit, file);
      task.generate();
      requireNoErrors(file, problems);
    }
  }

  String mainClass() {
    return mainClass;
  }

  byte[] jar() {
    return jar.toByteArray();
  }

  private static JavaFileObject sourceOf(Path file) {
    return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8);
        return text.startsWith("\ufeff") ? text.substring(1) : text;
      }

      @Override
      public String getName() {
        return file.toString();
      }

      // As under {@code java X.java}, a public class need not be named after its file.
      @Override
      public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.contains("-");
      }
    };
  }

  /** The folder that the file's package starts from, or else the file's own. */
  private static Path rootOf(Path file, CompilationUnitTree unit) {
    Path folder = file.toAbsolutePath().resolveSibling("").normalize();
    if (unit.getPackageName() == null) {
      return folder;
    }
    Path packagePath = Path.of(unit.getPackageName().toString().replace('.', '/'));
    return folder.endsWith(packagePath)
        ? folder.resolve("../".repeat(packagePath.getNameCount())).normalize()
        : folder;
  }

  private static JavaFileManager into(ZipOutputStream zip, StandardJavaFileManager files) {
    return new ForwardingJavaFileManager<>(files) {
      // The source path is set only after parsing, when the compiler has already asked.
      @Override
      public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
      }

      @Override
      public boolean contains(Location location, FileObject file) {
        return true;
      }

      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
          @Override
          public OutputStream openOutputStream() throws IOException {
            zip.putNextEntry(new ZipEntry(className.replace('.', '/') + kind.extension));
            return new ByteArrayOutputStream() {
              @Override
              public void close() throws IOException {
                writeTo(zip);
              }
            };
          }
        };
      }
    };
  }

  private static String firstWithMain(JavacTask task, CompilationUnitTree unit, Path file) {
    Trees trees = Trees.instance(task);
    Elements elements = task.getElements();
    for (Tree declaration : unit.getTypeDecls()) {
      if (trees.getElement(trees.getPath(unit, declaration)) instanceof TypeElement type) {
        for (Element method : ElementFilter.methodsIn(elements.getAllMembers(type))) {
          if (method.getSimpleName().contentEquals("main")) {
            return elements.getBinaryName(type).toString();
          }
        }
      }
    }
    throw new UsageException(file + " has no class with a main method");
  }

  private static void requireNoErrors(Path file, DiagnosticCollector<JavaFileObject> problems) {
    StringBuilder errors = new StringBuilder();
    for (Diagnostic<?> problem : problems.getDiagnostics()) {
      if (problem.getKind() == Diagnostic.Kind.ERROR) {
        errors.append('\n').append(problem);
      }
    }
    if (!errors.isEmpty()) {
      throw new UsageException(file + " does not compile:" + errors);
    }
  }
}
