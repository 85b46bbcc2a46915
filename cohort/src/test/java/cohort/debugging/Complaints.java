package cohort.debugging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** What the JVM prints on standard error for as long as this is open. */
final class Complaints implements AutoCloseable {
  private final PrintStream usual = System.err;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  Complaints() {
    System.setErr(new PrintStream(bytes, true, UTF_8));
  }

  static String during(Runnable job) {
    try (Complaints complaints = new Complaints()) {
      job.run();
      return complaints.text();
    }
  }

  String text() {
    return bytes.toString(UTF_8);
  }

  @Override
  public void close() {
    System.setErr(usual);
  }
}
