package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class LineMergerTest {
  private static final long FOREVER = Long.MAX_VALUE;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @Test
  void aPromptShowsAndOthersWaitForItsEnd() throws Exception {
    LineMerger merger = new LineMerger(FOREVER);
    LineMerger.Source first = merger.add(out, bytes("0: "));
    first.write(bytes("Name? "));
    awaitOutput("0: Name? ");
    merger.add(out, bytes("1: ")).write(bytes("one\ntwo\n"));
    first.write(bytes("Hello\nBye\n"));
    awaitOutput("0: Name? Hello\n0: Bye\n1: one\n1: two\n");
  }

  @Test
  void aLineThatNeverEndsDoesNotHideOthers() throws Exception {
    LineMerger merger = new LineMerger(50);
    merger.add(out, bytes("")).write(bytes("Working..."));
    awaitOutput("Working...");
    merger.add(out, bytes("")).write(bytes("news\n"));
    awaitOutput("Working...\nnews\n");
  }

  @Test
  void lastLinesWithNoNewlineAreKeptApart() throws IOException {
    LineMerger merger = new LineMerger(FOREVER);
    for (String text : List.of("a", "b")) {
      LineMerger.Source source = merger.add(out, bytes(""));
      source.write(bytes(text));
      source.write(bytes(""));
    }
    assertThat(out.toString(ISO_8859_1)).isEqualTo("a\nb");
  }

  @Test
  void oneWritersBytesPassUnchanged() throws IOException {
    byte[] noise = new byte[3 << 20];
    new Random(1).nextBytes(noise);
    writeInPieces(new LineMerger(FOREVER).add(out, bytes("")), noise, new Random(2));
    assertThat(Arrays.mismatch(out.toByteArray(), noise)).isEqualTo(-1);
  }

  @Test
  void linesOfAnyLengthStayWholeAndInOrder() throws Exception {
    LineMerger merger = new LineMerger(FOREVER);
    List<Integer> lengths = List.of(1, 70_000, 5, 3 << 20, 80, 1 << 20, 2);
    List<Callable<Void>> writers = new ArrayList<>();
    for (String letter : List.of("a", "b", "c", "d")) {
      StringBuilder text = new StringBuilder();
      lengths.forEach(length -> text.repeat(letter, length).append('\n'));
      writers.add(
          () -> {
            Random random = new Random(letter.hashCode());
            writeInPieces(merger.add(out, bytes("")), bytes(text.toString()), random);
            return null;
          });
    }
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Void> writer : threads.invokeAll(writers)) {
        writer.get();
      }
    }
    List<String> lines = out.toString(ISO_8859_1).lines().toList();
    assertThat(lines.size()).isEqualTo(4 * lengths.size());
    for (char letter : "abcd".toCharArray()) {
      assertThat(
              lines.stream()
                  .filter(line -> line.chars().allMatch(c -> c == letter))
                  .map(String::length))
          .containsExactlyElementsOf(lengths);
    }
  }

  private static void writeInPieces(LineMerger.Source source, byte[] all, Random random)
      throws IOException {
    for (int at = 0, end; at < all.length; at = end) {
      end = Math.min(all.length, at + 1 + random.nextInt(Pump.CHUNK_BYTES));
      source.write(Arrays.copyOfRange(all, at, end));
    }
    source.write(new byte[0]);
  }

  private void awaitOutput(String expected) throws InterruptedException {
    while (out.size() < expected.length()) {
      Thread.sleep(5);
    }
    assertThat(out.toString(ISO_8859_1)).isEqualTo(expected);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
