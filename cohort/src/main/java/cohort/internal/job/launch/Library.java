package cohort.internal.job.launch;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Cohort's jars as spawned JVMs get them, with the ranks' ahead-of-time cache if the build has left
 * one beside them. A parent may be a plain {@code java} that no script has told of the cache, so it
 * has a second name, by a hash that is worked out here: of the jars' contents and the JDK.
 *
 * @param classPath as in the training run, which the cache requires
 */
public record Library(String classPath, @Nullable String cache) {
  private static final String DIALECT = "openmpi-api.jar";

  /** The file is the jar or folder that Cohort has been loaded from. */
  public static Library at(File cohort) {
    File dialect = new File(cohort.getParentFile(), DIALECT);
    // The cache puts that jar first, where it would hide another package of the same name.
    String seen = String.valueOf(ClassLoader.getSystemResource("mpi/MPI.class"));
    try {
      if (cohort.isFile() && dialect.isFile() && (seen.equals("null") || seen.contains(DIALECT))) {
        File cache = cacheOf(cohort, dialect);
        if (cache.canRead()) {
          return new Library(cohort + File.pathSeparator + dialect, cache.getPath());
        }
      }
    } catch (IOException unreadable) {
      // The children only start slower.
    }
    return new Library(cohort.getPath(), null);
  }

  /** Prints that second name, for the folder of jars that the argument names. */
  public static void main(String[] args) throws IOException {
    System.out.println(cacheOf(new File(args[0], "cohort.jar"), new File(args[0], DIALECT)));
  }

  /** For a JVM that starts ranks, and should itself start fast. */
  List<String> flags() {
    return cache == null
        ? List.of()
        : List.of("-D" + JvmFlags.CACHE + "=" + cache, "-XX:AOTCache=" + cache);
  }

  static File cacheOf(File cohort, File dialect) throws IOException {
    CRC32 hash = new CRC32();
    for (File file :
        List.of(cohort, dialect, new File(System.getProperty("java.home"), "release"))) {
      try (InputStream in = new FileInputStream(file)) {
        hash.update(in.readAllBytes());
      }
    }
    return new File(
        cohort.getParentFile(), "children-" + Long.toHexString(hash.getValue()) + ".aot");
  }
}
