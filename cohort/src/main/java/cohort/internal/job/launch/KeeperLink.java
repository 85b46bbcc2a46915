package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.ErrorClass;
import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Tether;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A parent's end of its {@link Keeper}. It prints what the children print. Thread-safe. */
public final class KeeperLink {
  private static final int MOST_ERROR_BYTES = 8 << 10;

  /**
   * How a launch ended.
   *
   * @param reason what went wrong first in its job; empty if nothing did, or if it was killed
   * @param errors the end of what it wrote to standard error
   */
  public record Ending(List<Integer> statuses, int status, String reason, String errors) {}

  /** The parent's side of one launch. */
  public final class Launch implements Tether.Carrier {
    public final int size;
    public final CompletableFuture<Ending> ending = new CompletableFuture<>();

    /** For the first launch of an attached job: the line to its first child. */
    public final Tether tether = new Tether(this, ErrorClass.SPAWN);

    private final int id = launched.incrementAndGet();
    private byte[] errors = {};

    private Launch(int size) {
      this.size = size;
    }

    private KeeperLink link() {
      return KeeperLink.this;
    }

    public void kill() {
      order(Message.of(Kind.END, id, 0));
    }

    @Override
    public void send(byte[] message) {
      order(new Message(Kind.TETHER, id, 0, message));
    }

    private void keepErrors(byte[] more) {
      byte[] all = ByteBuffer.allocate(errors.length + more.length).put(errors).put(more).array();
      errors = Arrays.copyOfRange(all, Math.max(0, all.length - MOST_ERROR_BYTES), all.length);
    }

    private void end(List<Integer> statuses, int status, String reason) {
      running.remove(id);
      ending.complete(new Ending(statuses, status, reason, new String(errors, UTF_8).strip()));
    }
  }

  private final Process process;
  private final Thread reader;
  private final Map<Integer, Launch> running = new ConcurrentHashMap<>();

  /** Shared with the links before and after this one, so that no two launches have one number. */
  private final AtomicInteger launched;

  private boolean open = true;

  /** Starts a keeper, whose children get the given variables on top of this process's. */
  public KeeperLink(Library library, Map<String, String> variables, AtomicInteger launched)
      throws IOException {
    this.launched = launched;
    ProcessBuilder builder =
        new ProcessBuilder(
            Keeper.helperCommand(library.classPath(), Keeper.class.getName(), library.flags()));
    builder.command().add(Long.toString(ProcessHandle.current().pid()));
    builder.environment().putAll(variables);
    builder.environment().remove(Watchdog.MARK);
    builder.environment().put(Watchdog.KEEPER, "1");
    Environment.saveJvmOptions(builder.environment());
    process = builder.start();
    reader = Threads.start("children", this::listen);
  }

  /** What the user is told of a failure that ends no parent. */
  public static String notice(String reason) {
    return "a spawned job has failed: " + reason + "\n";
  }

  /** Makes one job of the launches. Those of an earlier keeper have ended. */
  public static void unite(List<Launch> all, boolean attach) {
    ByteBuffer ids = ByteBuffer.allocate(all.size() * Integer.BYTES);
    Launch newest = all.getFirst();
    for (Launch launch : all) {
      ids.putInt(launch.id);
      newest = launch.id > newest.id ? launch : newest;
    }
    newest.link().order(new Message(Kind.UNITE, Message.NOBODY, attach ? 1 : 0, ids.array()));
  }

  /** Null if the keeper has gone. */
  public synchronized @Nullable Launch launch(Order order) throws IOException {
    if (!open) {
      return null;
    }
    Launch launch = new Launch(order.plan().size());
    running.put(launch.id, launch);
    order(new Message(Kind.LAUNCH, launch.id, 0, order.encode()));
    return launch;
  }

  /** How many processes may still run. */
  public int processes() {
    int count = 0;
    for (Launch launch : running.values()) {
      count += launch.size;
    }
    return count;
  }

  /** Ends the children that are tied to this process, and the keeper unless it has others. */
  public void close() throws InterruptedException {
    synchronized (this) {
      open = false;
      try {
        process.getOutputStream().close();
      } catch (IOException alreadyGone) {
        // The reader learns of it.
      }
    }
    boolean idle = running.isEmpty();
    reader.join();
    if (idle) {
      process.waitFor();
    }
  }

  private void order(Message message) {
    try {
      message.writeTo(process.getOutputStream());
    } catch (IOException gone) {
      // The reader learns of it, and ends every launch.
    }
  }

  private void listen() {
    try {
      while (true) {
        accept(Message.readFrom(process.getInputStream()));
      }
    } catch (IOException ended) {
      boolean unasked;
      synchronized (this) {
        unasked = open;
        open = false;
      }
      if (unasked) {
        String reason = "the process that supervises the children has died" + lastWords();
        for (Launch launch : running.values()) {
          launch.end(Collections.nCopies(launch.size, Outcome.KILLED.status()), 1, reason);
        }
      }
      for (Launch launch : running.values()) {
        launch.ending.cancel(false);
      }
    }
  }

  private String lastWords() {
    process.toHandle().destroyForcibly();
    try (InputStream errors = process.getErrorStream()) {
      String said = new String(errors.readNBytes(MOST_ERROR_BYTES), UTF_8).strip();
      return said.isEmpty() ? "" : ": " + said;
    } catch (IOException none) {
      return "";
    }
  }

  private void accept(Message event) {
    Launch launch = running.get(event.rank());
    if (event.kind() == Kind.OUTPUT) {
      PrintStream stream = event.number() == Output.STDOUT ? System.out : System.err;
      stream.write(event.payload(), 0, event.payload().length);
      stream.flush();
      if (launch != null && event.number() == Output.STDERR) {
        launch.keepErrors(event.payload());
      }
    } else if (launch != null && event.kind() == Kind.TETHER) {
      launch.tether.arrived(event.payload());
    } else if (launch != null) {
      ByteBuffer farewell = ByteBuffer.wrap(event.payload());
      List<Integer> statuses = new ArrayList<>();
      while (statuses.size() < launch.size) {
        statuses.add(farewell.getInt());
      }
      launch.end(List.copyOf(statuses), event.number(), UTF_8.decode(farewell).toString());
    }
  }
}
