package cohort.internal.job.launch;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** A thread that reads a stream to its end, and can tell a silent writer from a slow consumer. */
final class Pump {
  static final int CHUNK_BYTES = 64 << 10;
  private static final long NOT_READING = Long.MAX_VALUE;

  /** Reads until the stream ends or fails, which come to the same. */
  interface Reader {
    void drain(InputStream in) throws IOException;
  }

  private final Thread thread;
  private volatile long readingSince = NOT_READING;

  Pump(String name, InputStream in, Reader reader) {
    thread =
        Threads.start(
            name,
            () -> {
              try (in) {
                reader.drain(watched(in));
              } catch (IOException endOfStream) {
                // The owner learns it from awaitEnd.
              }
            });
  }

  /** Hands over each piece as it arrives, and an empty one at the end. */
  static Pump ofChunks(String name, InputStream in, Consumer<byte[]> consumer) {
    return new Pump(
        name,
        in,
        watched -> {
          byte[] buffer = new byte[CHUNK_BYTES];
          try {
            for (int length; (length = watched.read(buffer)) > 0; ) {
              consumer.accept(Arrays.copyOf(buffer, length));
            }
          } finally {
            consumer.accept(new byte[0]);
          }
        });
  }

  /**
   * Returns true once the stream has been read to its end, or false once nothing has come for the
   * given time. Silence before {@code since}, a {@link Threads#nowMillis}, does not count.
   */
  boolean awaitEnd(long since, long silenceMillis) throws InterruptedException {
    while (thread.isAlive()) {
      long reading = readingSince;
      long silent = reading == NOT_READING ? 0 : Threads.nowMillis() - Math.max(since, reading);
      if (silent >= silenceMillis) {
        return false;
      }
      thread.join(silenceMillis - silent);
    }
    return true;
  }

  private InputStream watched(InputStream in) {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        readingSince = Threads.nowMillis();
        try {
          return in.read(bytes, offset, length);
        } finally {
          readingSince = NOT_READING;
        }
      }
    };
  }
}
