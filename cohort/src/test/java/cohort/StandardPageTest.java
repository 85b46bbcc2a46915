package cohort;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds docs/standard.md to the standard and to the API. */
class StandardPageTest {
  private static final Pattern CHAPTER = Pattern.compile("## (\\d+)\\. .*");
  private static final Pattern ROW = Pattern.compile("\\| `(MPI_\\w+)` \\| (.+) \\|");
  private static final Pattern MEMBER = Pattern.compile("`([A-Z]\\w*)\\.(\\w+)`");

  /** How many functions each chapter of the standard has. */
  private static final Map<Integer, Long> FUNCTIONS =
      Map.ofEntries(
          Map.entry(3, 58L),
          Map.entry(4, 6L),
          Map.entry(5, 29L),
          Map.entry(6, 56L),
          Map.entry(7, 56L),
          Map.entry(8, 35L),
          Map.entry(9, 33L),
          Map.entry(10, 9L),
          Map.entry(11, 26L),
          Map.entry(12, 36L),
          Map.entry(13, 7L),
          Map.entry(14, 56L),
          Map.entry(15, 52L),
          Map.entry(19, 1L));

  private record Row(int chapter, String function, String answer) {}

  private static List<Row> rows() throws IOException {
    List<Row> rows = new ArrayList<>();
    int chapter = 0;
    for (String line : Files.readAllLines(Path.of("../docs/standard.md"))) {
      Matcher heading = CHAPTER.matcher(line);
      Matcher row = ROW.matcher(line);
      if (heading.matches()) {
        chapter = Integer.parseInt(heading.group(1));
      } else if (row.matches()) {
        rows.add(new Row(chapter, row.group(1), row.group(2)));
      }
    }
    return rows;
  }

  @Test
  void noFunctionIsMissingOrDoubled() throws IOException {
    assertThat(rows()).extracting(Row::function).doesNotHaveDuplicates();
    assertThat(rows().stream().collect(groupingBy(Row::chapter, counting()))).isEqualTo(FUNCTIONS);
  }

  @Test
  void eachRowNamesAMethodOrSaysWhyNot() throws IOException {
    assertThat(rows())
        .allMatch(row -> MEMBER.matcher(row.answer).lookingAt() || row.answer.matches("None: .+"));
  }

  @Test
  void everyNamedMemberIsPublicApi() throws Exception {
    for (Row row : rows()) {
      for (MatchResult member : MEMBER.matcher(row.answer).results().toList()) {
        Class<?> type = Class.forName("cohort." + member.group(1));
        assertThat(Modifier.isPublic(type.getModifiers())).as("%s", row).isTrue();
        assertThat(
                Stream.concat(
                    Arrays.stream(type.getMethods()).map(Method::getName),
                    Arrays.stream(type.getFields()).map(Field::getName)))
            .as("%s", row)
            .contains(member.group(2));
      }
    }
  }
}
