import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the whole programs that the manual shows, and follows its links. */
class ManualTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          README.md        | 0 | rank 3: the ranks add up to 6.0
          docs/tutorial.md | 0 | rank 0 got 30 from rank 3
          docs/tutorial.md | 1 | the sum is 7998000.0
          docs/tutorial.md | 2 | [3.0, 7.0, 3.0, 3.0, 7.0, 3.0, 3.0, 7.0, 3.0]
          docs/tutorial.md | 3 | Report[rank=1, mood=odd], Report[rank=2, mood=even]]
          """)
  void aProgramDoesWhatThePageSays(String page, int index, String expected, @TempDir Path folder)
      throws Exception {
    Path source = folder.resolve("Main.java");
    Files.writeString(source, new Page(Path.of("..", page)).javaBlocks().get(index));
    assertThat(Launched.output(source, folder)).contains(expected);
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    for (Page page : Page.all()) {
      for (String link : page.links()) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page.path() : page.path().resolveSibling(parts[0]);
        assertThat(target).as("a link in %s", page).exists();
        if (parts.length == 2) {
          assertThat(new Page(target).anchors()).as("%s in %s", link, page).contains(parts[1]);
        }
      }
    }
  }

  @Test
  void theReadmeLinksToEveryPage() throws IOException {
    Path readme = Path.of("../README.md");
    List<Path> reached = new Page(readme).links().stream().map(readme::resolveSibling).toList();
    assertThat(Page.all())
        .extracting(Page::path)
        .filteredOn(path -> path.startsWith("../docs"))
        .isNotEmpty()
        .isSubsetOf(reached);
  }
}
