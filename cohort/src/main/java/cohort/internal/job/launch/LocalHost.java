package cohort.internal.job.launch;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs processes on this machine. One thread starts them, waits for the order, and ends them. */
final class LocalHost implements Host {
  private static final int CANNOT_START = 127;

  /** How long a child that outlives its rank, and holds the rank's pipes, may keep us. */
  private static final int LEFTOVER_MILLIS = 1_000;

  private final Assignment assignment;
  private final boolean hasUsersInput;
  private final Consumer<Message> events;
  private final String id = HexFormat.of().formatHex(Secrets.create());
  private final BlockingQueue<Message> endOrders = new LinkedBlockingQueue<>();
  private final BlockingQueue<byte[]> input = new LinkedBlockingQueue<>();
  private volatile @Nullable RankServer server;

  // Owned by the host's thread.
  private final List<Process> processes = new ArrayList<>();
  private final List<Pump> pumps = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();

  /** Without {@code hasUsersInput}, standard input comes in messages. */
  LocalHost(Assignment assignment, boolean hasUsersInput, Consumer<Message> events) {
    this.assignment = assignment;
    this.hasUsersInput = hasUsersInput;
    this.events = events;
  }

  @Override
  public void start() {
    Threads.start("host", this::run);
  }

  @Override
  public void send(Message message) {
    RankServer ranks = server;
    if (message.kind() == Kind.END) {
      endOrders.add(message);
    } else if (message.kind() == Kind.INPUT) {
      input.add(message.payload());
    } else if (ranks != null) {
      ranks.broadcast(message);
    }
  }

  private void run() throws InterruptedException {
    try (RankServer ranks = new RankServer(assignment.ranks(), assignment.secret(), events)) {
      server = ranks;
      RankCommands commands = new RankCommands(assignment);
      commands.writeJars(files);
      Watchdog watchdog = new Watchdog(id, files);
      startAll(commands, ranks.port(), watchdog);
      end(endOrders.take().number(), watchdog);
    } catch (IOException | RuntimeException e) {
      String where = "cannot start the job on " + assignment.host() + ": ";
      events.accept(Message.of(Kind.FAILED, Message.NOBODY, 1, where + e));
    } finally {
      for (Path file : files) {
        file.toFile().delete();
      }
      events.accept(Message.of(Kind.DONE, Message.NOBODY, 0));
    }
  }

  private void startAll(RankCommands commands, int port, Watchdog watchdog) {
    for (int rank : assignment.ranks()) {
      try {
        if (endOrders.isEmpty()) {
          startRank(rank, commands.of(rank, port), watchdog);
        }
      } catch (IOException | RuntimeException e) {
        events.accept(
            Message.of(Kind.FAILED, rank, CANNOT_START, "cannot start: " + e.getMessage()));
        return;
      }
    }
  }

  private void startRank(int rank, ProcessBuilder builder, Watchdog watchdog) throws IOException {
    boolean readsInput = rank == assignment.plan().inputRank();
    builder.environment().put(Watchdog.MARK, id);
    builder.redirectInput(readsInput && hasUsersInput ? Redirect.INHERIT : Redirect.PIPE);
    Process process = builder.start();
    processes.add(process);
    watchdog.started(process);
    forward(rank, Output.STDOUT, process.getInputStream());
    forward(rank, Output.STDERR, process.getErrorStream());
    Threads.start(
        "exit",
        () -> {
          int status = process.waitFor();
          watchdog.exited(process);
          events.accept(Message.of(Kind.EXITED, rank, status));
        });
    if (readsInput && !hasUsersInput) {
      Threads.start("input", () -> feed(rank, process.getOutputStream()));
    } else {
      process.getOutputStream().close();
    }
  }

  private void forward(int rank, int descriptor, InputStream stream) {
    Consumer<byte[]> report =
        bytes -> events.accept(new Message(Kind.OUTPUT, rank, descriptor, bytes));
    pumps.add(Pump.ofChunks("output", stream, report));
  }

  private void feed(int rank, OutputStream stdin) throws InterruptedException {
    try (stdin) {
      for (byte[] bytes = input.take(); bytes.length > 0; bytes = input.take()) {
        stdin.write(bytes);
        stdin.flush();
        events.accept(Message.of(Kind.INPUT, rank, 0));
      }
    } catch (IOException closedByRank) {
      // With no word of room, the supervisor sends no more.
    }
  }

  /** Signals go through the handles, since {@link Process#destroy} discards unread output. */
  private void end(int graceMillis, Watchdog watchdog) throws InterruptedException {
    if (graceMillis > 0) {
      processes.forEach(process -> process.toHandle().destroy());
      long deadline = Threads.nowMillis() + graceMillis;
      for (Process process : processes) {
        process.waitFor(deadline - Threads.nowMillis(), TimeUnit.MILLISECONDS);
      }
    }
    watchdog.finish(graceMillis == SPARE_CHILDREN);
    for (Process process : processes) {
      if (process.isAlive()) {
        process.toHandle().destroyForcibly();
      }
      process.waitFor();
    }
    input.add(new byte[0]);
    long allGone = Threads.nowMillis();
    for (Pump pump : pumps) {
      pump.awaitEnd(allGone, LEFTOVER_MILLIS);
    }
  }
}
