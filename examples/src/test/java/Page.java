import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Markdown file of the manual. */
record Page(Path path) {
  private static final Pattern JAVA = Pattern.compile("(?s)(?<=```java\n).*?(?=```)");
  private static final Pattern LINK = Pattern.compile("(?<=]\\()(?!http)[^)\\s]+(?=\\))");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ .*");

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>();
    for (String folder : List.of("..", "../docs")) {
      try (Stream<Path> files = Files.list(Path.of(folder))) {
        files.filter(file -> file.toString().endsWith(".md")).map(Page::new).forEach(pages::add);
      }
    }
    return pages;
  }

  List<String> javaBlocks() throws IOException {
    return find(JAVA);
  }

  /** The targets of the links that stay in the repository. */
  List<String> links() throws IOException {
    return find(LINK);
  }

  /** What may follow the # of a link to this page. */
  List<String> anchors() throws IOException {
    return find(HEADING).stream()
        .map(heading -> heading.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }

  private List<String> find(Pattern pattern) throws IOException {
    return pattern.matcher(Files.readString(path)).results().map(MatchResult::group).toList();
  }
}
