import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the whole programs that the manual shows, and follows its links. */
class ManualTest {
  private static final Pattern PROGRAM =
      Pattern.compile("(?s)(?<=```java\n)import cohort.*?(?=```)");
  private static final Pattern LINK = Pattern.compile("(?<=]\\()(?!http)[^)#\\s]+(?=[)#])");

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
    Files.writeString(source, find(PROGRAM, Path.of("..", page)).get(index));
    assertThat(Launched.output(source, folder)).contains(expected);
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    try (Stream<Path> top = Files.list(Path.of(".."));
        Stream<Path> docs = Files.list(Path.of("../docs"))) {
      for (Path page :
          Stream.concat(top, docs).filter(p -> p.toString().endsWith(".md")).toList()) {
        for (String link : find(LINK, page)) {
          assertThat(page.resolveSibling(link)).as("a link in %s", page).exists();
        }
      }
    }
  }

  private static List<String> find(Pattern pattern, Path page) throws IOException {
    return pattern.matcher(Files.readString(page)).results().map(MatchResult::group).toList();
  }
}
