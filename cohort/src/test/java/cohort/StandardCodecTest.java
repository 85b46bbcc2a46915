package cohort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a JVM of its own, since a serialization filter is set for a whole JVM and for good. */
class StandardCodecTest {
  private static final String PROGRAM =
      """
      import cohort.*;

      record Allowed(int n) implements Serializable {}
      record Banned() implements Serializable {}
      interface Named { String name(); }

      void main() {
        Mpi.runThreads(1, world -> {
          Thread.currentThread().setContextClassLoader(null);
          InvocationHandler handler = (InvocationHandler & Serializable) (_, _, _) -> "proxy";
          Object proxy = java.lang.reflect.Proxy.newProxyInstance(
              Named.class.getClassLoader(), new Class<?>[] {Named.class}, handler);
          world.sendObject(List.of(new Allowed(1), new Allowed[] {new Allowed(2)}, proxy), 0, 0);
          List<?> got = world.recvObject(List.class, 0, 0);
          IO.println(got.get(0) + " " + ((Allowed[]) got.get(1))[0] + " " + ((Named) got.get(2)).name());
          world.sendObject(List.of(new Banned()), 0, 0);
          try {
            world.recvObject(List.class, 0, 0);
          } catch (MpiException e) {
            IO.println(e.errorClass() + " " + e.getCause());
          }
        });
      }
      """;

  @Test
  void findsTheClassesOfASourceFileAndHonoursTheFilter(@TempDir Path directory) throws Exception {
    Path source = Files.writeString(directory.resolve("Program.java"), PROGRAM);
    Path library = Path.of(Mpi.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djdk.serialFilter=!Program$Banned",
                "-cp",
                library.toString(),
                source.toString())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(new String(java.getInputStream().readAllBytes(), UTF_8).lines())
          .containsExactly(
              "Allowed[n=1] Allowed[n=2] proxy",
              "TYPE java.io.InvalidClassException: filter status: REJECTED");
    } finally {
      java.destroyForcibly();
    }
  }
}
