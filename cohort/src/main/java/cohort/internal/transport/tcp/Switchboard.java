package cohort.internal.transport.tcp;

import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * The transport's one thread. It makes and accepts connections, keeps deadlines, and serves the
 * sockets that nobody polls. With nothing to do it never wakes. Only {@link #post} and {@link
 * #close} are for other threads.
 */
final class Switchboard implements Runnable, Consumer<SelectionKey> {
  /** What a socket is attached to. */
  interface Handler {
    void ready();

    /** The socket is about to be closed for good. */
    default void hangUp() {}
  }

  /** Work that depends on the time. It may be run earlier than it asked for. */
  interface Chore {
    int DONE = -1;

    /** Returns the milliseconds until it is to run again, or {@link #DONE}. */
    int tick(long nanos);
  }

  private static final long MILLI = 1_000_000;

  private final Selector selector;
  private final Thread.UncaughtExceptionHandler onCrash;
  private final Queue<Chore> posted = new ConcurrentLinkedQueue<>();
  private final Set<Chore> scheduled = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Chore> chores = new ArrayList<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private long due;
  private volatile boolean closed;

  Switchboard(Thread.UncaughtExceptionHandler onCrash) throws IOException {
    this.onCrash = onCrash;
    selector = Selector.open();
  }

  void start() {
    Thread thread = new Thread(null, this, "cohort-network", 0, false);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(onCrash);
    thread.start();
  }

  /** Runs a chore at once. */
  void post(Chore chore) {
    posted.add(chore);
    selector.wakeup();
  }

  /** Returns once every socket is closed. */
  void close() {
    closed = true;
    selector.wakeup();
    ended.join();
  }

  SelectionKey register(SelectableChannel channel, int interest, Handler handler)
      throws IOException {
    return channel.configureBlocking(false).register(selector, interest, handler);
  }

  void schedule(Chore chore, int millis) {
    long when = System.nanoTime() + millis * MILLI;
    if (chores.isEmpty() || when - due < 0) {
      due = when;
    }
    if (scheduled.add(chore)) {
      chores.add(chore);
    }
  }

  @Override
  public void run() {
    try (selector) {
      try {
        while (!closed) {
          runChores();
          long wait = Math.max(1, Math.ceilDiv(due - System.nanoTime(), MILLI));
          selector.select(this, chores.isEmpty() ? 0 : wait);
        }
      } finally {
        for (SelectionKey key : List.copyOf(selector.keys())) {
          handler(key).hangUp();
          Sockets.close(key.channel());
        }
      }
    } catch (IOException e) {
      throw new IllegalStateException("cannot wait for sockets", e);
    } finally {
      ended.complete(true);
    }
  }

  @Override
  public void accept(SelectionKey key) {
    if (key.isValid()) {
      handler(key).ready();
    }
  }

  private static Handler handler(SelectionKey key) {
    return (Handler) Objects.requireNonNull(key.attachment());
  }

  private void runChores() {
    for (Chore chore; (chore = posted.poll()) != null; ) {
      run(chore);
    }
    if (!chores.isEmpty() && System.nanoTime() - due >= 0) {
      Chore[] round = chores.toArray(new Chore[0]);
      chores.clear();
      scheduled.clear();
      for (Chore chore : round) {
        run(chore);
      }
    }
  }

  private void run(Chore chore) {
    int again = chore.tick(System.nanoTime());
    if (again != Chore.DONE) {
      schedule(chore, again);
    }
  }
}
