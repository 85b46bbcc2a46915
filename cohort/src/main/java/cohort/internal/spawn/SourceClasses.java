package cohort.internal.spawn;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Collects the classes that the JDK's source launcher has compiled in memory. */
final class SourceClasses {
  private SourceClasses() {}

  /** The named class, the source file's own, and all of the program's that they refer to. */
  static byte[] jar(ClassLoader loader, String mainClass) throws IOException {
    Deque<String> wanted = new ArrayDeque<>(List.of(mainClass));
    // The file's classes cannot be listed, but its main class is at the bottom of a stack.
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (StackTraceElement frame : stack) {
        wanted.add(frame.getClassName());
      }
    }
    Set<String> seen = new HashSet<>();
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(jar)) {
      for (String name; (name = wanted.poll()) != null; ) {
        if (seen.add(name) && isDefinedBy(loader, name)) {
          add(loader, name.replace('.', '/') + ".class", out, wanted);
        }
      }
    }
    return jar.toByteArray();
  }

  private static void add(
      ClassLoader loader, String file, ZipOutputStream out, Deque<String> wanted)
      throws IOException {
    try (InputStream in = loader.getResourceAsStream(file)) {
      if (in != null) {
        byte[] bytes = in.readAllBytes();
        out.putNextEntry(new ZipEntry(file));
        out.write(bytes);
        for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
          if (entry instanceof ClassEntry type) {
            wanted.add(type.asInternalName().replaceAll("^\\[+L|;$", "").replace('/', '.'));
          }
        }
      }
    }
  }

  private static boolean isDefinedBy(ClassLoader loader, String name) {
    try {
      return !loader.equals(ClassLoader.getSystemClassLoader())
          && loader.equals(Class.forName(name, false, loader).getClassLoader());
    } catch (ClassNotFoundException | LinkageError notThere) {
      return false;
    }
  }
}
