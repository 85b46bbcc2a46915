import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the public API to doclint, except that prose may stand in for the tags. */
class JavadocTest {
  private static final String MISSING_TAG = ".*: no @(param|return|throws)\\b.*";

  @ParameterizedTest
  @ValueSource(strings = {"cohort/src/main/java/cohort", "junit/src/main/java/cohort/junit"})
  void everyPublicNameHasACommentWhoseLinksResolve(String folder, @TempDir Path output)
      throws IOException {
    List<Path> sources;
    try (Stream<Path> files = Files.list(Path.of("..", folder))) {
      sources = files.filter(file -> file.toString().endsWith(".java")).toList();
    }
    assertThat(Javac.complaints(sources, output, "-Xdoclint:all/protected"))
        .filteredOn(complaint -> !complaint.matches(MISSING_TAG))
        .isEmpty();
  }
}
