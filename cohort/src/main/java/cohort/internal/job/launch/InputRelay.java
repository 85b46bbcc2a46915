package cohort.internal.job.launch;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Sends this process's standard input to a rank on another host, no faster than it reads. */
final class InputRelay implements AutoCloseable {
  private static final int CHUNKS_IN_FLIGHT = 8;

  private final Semaphore room = new Semaphore(CHUNKS_IN_FLIGHT);
  private @Nullable Thread thread;

  void start(Host reader) {
    thread = Threads.start("input", () -> relay(reader));
  }

  void makeRoom() {
    room.release();
  }

  /** Reads through a channel, since only that can be interrupted. */
  private void relay(Host reader) throws InterruptedException {
    ByteBuffer buffer = ByteBuffer.allocate(Pump.CHUNK_BYTES);
    try (FileChannel stdin = new FileInputStream(FileDescriptor.in).getChannel()) {
      while (stdin.read(buffer.clear()) > 0) {
        byte[] bytes = Arrays.copyOf(buffer.array(), buffer.position());
        reader.send(new Message(Kind.INPUT, Message.NOBODY, 0, bytes));
        room.acquire();
      }
    } catch (IOException closed) {
      // The rank sees the end of its input.
    }
    reader.send(Message.of(Kind.INPUT, Message.NOBODY, 0));
  }

  @Override
  public void close() {
    if (thread != null) {
      thread.interrupt();
    }
  }
}
