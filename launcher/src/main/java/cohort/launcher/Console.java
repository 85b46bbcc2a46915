package cohort.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.internal.job.launch.LineMerger;
import cohort.internal.job.launch.Output;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Puts the ranks' output on the launcher's own streams, and in files if the user asked. */
final class Console implements Output {
  private static final int PATIENCE_MILLIS = 5_000;
  private static final int ERRORS_KEPT = 16 << 10;

  private final OutputStream stdout = new FileOutputStream(FileDescriptor.out);
  private final OutputStream stderr = new FileOutputStream(FileDescriptor.err);
  private final LineMerger outLines = new LineMerger(PATIENCE_MILLIS);
  private final LineMerger errLines = sharesOneFile() ? outLines : new LineMerger(PATIENCE_MILLIS);
  private final Map<Integer, Stream[]> streams = new ConcurrentHashMap<>();
  private final Segment options;
  private final Api api;
  private final StringBuilder lastErrors = new StringBuilder();

  private record Stream(LineMerger.Source source, @Nullable OutputStream copy) {}

  Console(int ranks, Segment options) {
    api = Api.of(options);
    this.options = options;
    for (int rank = 0; rank < ranks; rank++) {
      streams.put(rank, open(rank));
    }
  }

  private Stream[] open(int rank) {
    return new Stream[] {
      new Stream(outLines.add(stdout, tag(options, rank, "stdout")), copy(options, rank, "stdout")),
      new Stream(errLines.add(stderr, tag(options, rank, "stderr")), copy(options, rank, "stderr"))
    };
  }

  /** On a terminal, or after {@code 2>&1}, one stream could tear the other's lines. */
  private static boolean sharesOneFile() {
    try {
      return Files.isSameFile(Path.of("/dev/stdout"), Path.of("/dev/stderr"));
    } catch (IOException unknown) {
      return true;
    }
  }

  private static byte[] tag(Segment options, int rank, String stream) {
    if (options.has(Flag.TAG_OUTPUT)) {
      return ("[1," + rank + "]<" + stream + ">: ").getBytes(UTF_8);
    }
    return (options.has(Flag.LABEL) ? "[" + rank + "] " : "").getBytes(UTF_8);
  }

  private static @Nullable OutputStream copy(Segment options, int rank, String stream) {
    Optional<String> folder = options.last(Flag.OUTPUT_FOLDER);
    if (folder.isEmpty()) {
      return null;
    }
    Path own = Path.of(folder.get(), "1", "rank." + rank);
    try {
      return new FileOutputStream(Files.createDirectories(own).resolve(stream).toFile());
    } catch (IOException e) {
      throw new UsageException("cannot write output to " + own + ": " + e);
    }
  }

  @Override
  public void write(int rank, int descriptor, byte[] bytes) throws IOException {
    Stream stream;
    try {
      stream = streams.computeIfAbsent(rank, this::open)[descriptor - STDOUT];
    } catch (UsageException ofAReplacement) {
      throw new IOException(ofAReplacement.getMessage(), ofAReplacement);
    }
    if (stream.copy() != null) {
      stream.copy().write(bytes);
    }
    stream.source().write(bytes);
    if (descriptor != STDOUT) {
      remember(bytes);
    }
  }

  private synchronized void remember(byte[] errors) {
    lastErrors.append(new String(errors, UTF_8));
    lastErrors.delete(0, Math.max(0, lastErrors.length() - ERRORS_KEPT));
  }

  private synchronized String withAdvice(String lastWords) {
    return lastWords + api.advice(lastErrors + lastWords);
  }

  @Override
  public void announce(String text) {
    try {
      say(text);
    } catch (IOException nobodyReads) {
      // The job's own output will run into the same.
    }
  }

  /** Writes what is still held, and then the launcher's last words, if any, on a new line. */
  void finish(String lastWords) throws IOException {
    try {
      outLines.flush();
    } finally {
      errLines.flush();
      if (!lastWords.isEmpty()) {
        say(withAdvice(lastWords));
      }
    }
  }

  private void say(String text) throws IOException {
    errLines.add(stderr, new byte[0]).write(("mpirun: " + text + "\n").getBytes(UTF_8));
  }
}
