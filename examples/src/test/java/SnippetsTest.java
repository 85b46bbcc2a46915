import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles every block of Java in the manual. A fragment gets {@link Surroundings}. */
class SnippetsTest {
  /** All on the fragment's first line, so that a complaint's line number counts from there. */
  private static final String IMPORTS =
      "import module java.base; import cohort.*; import cohort.junit.*; import mpi.MPI;"
          + " import static java.lang.foreign.ValueLayout.*;"
          + " import static org.junit.jupiter.api.Assertions.*;";

  @TempDir Path folder;
  private final List<Path> sources = new ArrayList<>();

  @Test
  void everyBlockCompiles() throws IOException {
    for (Page page : Page.all()) {
      String name = page.path().getFileName().toString().replaceAll("\\W", "_");
      List<String> blocks = page.javaBlocks();
      for (int i = 0; i < blocks.size(); i++) {
        add(name + "_block" + (i + 1), blocks.get(i));
      }
    }
    assertThat(sources).isNotEmpty();
    assertThat(Javac.complaints(sources, folder)).isEmpty();
  }

  @Test
  void aCallThatDoesNotExistIsReportedWithItsLine() throws IOException {
    add("stale", "world.barrier();\nworld.broadcast(Buf.of(mine), root);\n");
    assertThat(Javac.complaints(sources, folder))
        .singleElement()
        .asString()
        .contains("stale.java:2: ", "broadcast");
  }

  private void add(String name, String block) throws IOException {
    String fragment =
        "%s abstract class In_%s extends Surroundings { %s }"
            .formatted(IMPORTS, name, asMembers(block));
    String source = block.startsWith("import ") ? block : fragment;
    sources.add(Files.writeString(folder.resolve(name + ".java"), source));
  }

  /** An annotated method is one already. Among statements, "..." stands for what is left out. */
  private static String asMembers(String block) {
    if (block.startsWith("@")) {
      return block;
    }
    String statements = block.replaceAll("(?<=\\s)\\.\\.\\.(?=\\s)|(?m:^static )", "");
    return "void run() throws Exception { " + statements + "}";
  }
}
