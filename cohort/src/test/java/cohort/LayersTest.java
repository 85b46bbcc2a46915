package cohort;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.lang.foreign.Linker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A layer uses only those below it. */
class LayersTest {
  private static final String API = "cohort";

  /** Lowest first. */
  private static final List<String> LAYERS =
      Stream.of(
              "settings",
              "os",
              "data",
              API,
              "job",
              "transport",
              "engine",
              "collective",
              "comm",
              "object",
              "rma",
              "io",
              "spawn",
              "tools",
              "runtime")
          .map(layer -> layer.equals(API) ? API : "cohort.internal." + layer + "..")
          .toList();

  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(LayersTest::hasMainSource)
          .importUrl(Mpi.class.getProtectionDomain().getCodeSource().getLocation());

  /** Some builds put the tests' classes in the same folder. */
  private static boolean hasMainSource(Location type) {
    String source = type.asURI().toString().replaceAll(".*/(cohort/[^$.]*).*", "$1.java");
    return Files.exists(Path.of("src/main/java", source));
  }

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(LIBRARY);
  }

  @Test
  void onlyMpiReachesUp() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(LAYERS.get(i))
          .and()
          .doNotBelongToAnyOf(Mpi.class)
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(LAYERS.subList(i + 1, LAYERS.size()).toArray(String[]::new))
          .allowEmptyShould(true)
          .check(LIBRARY);
    }
  }

  @Test
  void onlyTheOsLayerLinksNativeCode() {
    noClasses()
        .that()
        .resideOutsideOfPackage("cohort.internal.os..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Linker.class)
        .check(LIBRARY);
  }
}
