package cohort.internal.job.launch;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Sends messages over ssh without blocking their authors, and a heartbeat when there are none. */
final class Outbox implements AutoCloseable {
  private static final int BEATS_PER_TIMEOUT = 4;

  private final BlockingQueue<Message> queue = new LinkedBlockingQueue<>();
  private volatile boolean closed;

  void post(Message message) {
    queue.add(message);
  }

  /** Starts to send. The stream's reader is the one to notice a lost connection. */
  void open(OutputStream out, long timeoutMillis) {
    Threads.start(
        "outbox",
        () -> {
          try (out) {
            while (!closed) {
              Message next = queue.poll(timeoutMillis / BEATS_PER_TIMEOUT, TimeUnit.MILLISECONDS);
              (next == null ? heartbeat() : next).writeTo(out);
            }
          } catch (IOException lost) {
            closed = true;
          }
        });
  }

  /** Closes the stream, whatever is still queued. */
  @Override
  public void close() {
    closed = true;
    post(heartbeat());
  }

  private static Message heartbeat() {
    return Message.of(Kind.HEARTBEAT, Message.NOBODY, 0);
  }
}
