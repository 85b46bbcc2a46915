package cohort.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A program that was compiled against MPJ Express links against this dialect. */
final class SurfaceTest {
  private static final Path ORIGINAL = Path.of("/usr/share/java/mpj.jar");
  private static final List<String> CLASSES =
      List.of(
          "MPI",
          "Comm",
          "Intracomm",
          "Intercomm",
          "Cartcomm",
          "Graphcomm",
          "CartParms",
          "GraphParms",
          "ShiftParms",
          "Group",
          "Datatype",
          "Op",
          "User_function",
          "Request",
          "Prequest",
          "Status",
          "Errhandler",
          "MPIException");

  @Test
  void onlyPartsOfTheImplementationAreMissing() throws Exception {
    assumeTrue(Files.exists(ORIGINAL), "needs Debian's libmpj-java");
    try (URLClassLoader original =
        new URLClassLoader(
            new URL[] {ORIGINAL.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      Set<String> missing = publicMembers(original);
      missing.removeAll(publicMembers(getClass().getClassLoader()));
      missing.removeIf(member -> member.contains("mpjdev"));
      assertThat(missing)
          .containsExactly(
              "Datatype.<init>()V",
              "Group.EMPTY I",
              "Group.code I",
              "MPI.DEBUG Z",
              "MPI.isOldSelected Z",
              "Status.countInBytes I",
              "Status.srcID Ljava/util/UUID;",
              "Status.type Lmpjbuf/Type;");
    }
  }

  private static Set<String> publicMembers(ClassLoader loader) throws ClassNotFoundException {
    Set<String> members = new TreeSet<>();
    for (String name : CLASSES) {
      Class<?> type = Class.forName("mpi." + name, false, loader);
      Stream.of(
              Stream.of(type.getConstructors())
                  .map(each -> "<init>" + descriptor(void.class, each)),
              Stream.of(type.getMethods())
                  .map(each -> each.getName() + descriptor(each.getReturnType(), each)),
              Stream.of(type.getFields())
                  .map(each -> each.getName() + " " + each.getType().descriptorString()))
          .flatMap(some -> some)
          .forEach(member -> members.add(name + "." + member));
    }
    return members;
  }

  private static String descriptor(Class<?> result, Executable executable) {
    return MethodType.methodType(result, executable.getParameterTypes()).descriptorString();
  }
}
