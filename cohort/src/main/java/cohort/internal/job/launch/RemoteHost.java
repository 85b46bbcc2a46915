package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.internal.job.Handshake.VersionMismatchException;
import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Version;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Another machine, where an {@link Agent} acts for us. All passes through ssh's own streams. */
final class RemoteHost implements Host {
  private static final int MAX_NOISE_BYTES = 1 << 20;
  private static final int MAX_COMPLAINT_BYTES = 4096;
  private static final int FAREWELL_MILLIS = 1_500;

  private final Assignment assignment;
  private final RemoteShell shell;
  private final Consumer<Message> events;
  private final Outbox outbox = new Outbox();
  private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();
  private volatile @Nullable Process ssh;
  private volatile @Nullable Pump reader;
  private volatile boolean greeted;
  private volatile boolean done;

  RemoteHost(Assignment assignment, RemoteShell shell, Consumer<Message> events) {
    this.assignment = assignment;
    this.shell = shell;
    this.events = events;
  }

  @Override
  public void start() {
    try {
      outbox.post(new Message(Kind.PLAN, Message.NOBODY, shell.timeoutSeconds(), serialized()));
      ProcessBuilder builder = new ProcessBuilder(shell.commandFor(assignment.host()));
      Environment.restore(builder.environment());
      Process process = builder.start();
      Pump errors = Pump.ofChunks("ssh-errors", process.getErrorStream(), this::keepComplaint);
      Pump messages = new Pump("ssh", process.getInputStream(), in -> listen(process, in));
      ssh = process;
      reader = messages;
      Threads.start("host", () -> watch(process, messages, errors));
    } catch (IOException e) {
      fail(e.getMessage());
      events.accept(Message.of(Kind.DONE, Message.NOBODY, 0));
    }
  }

  @Override
  public void send(Message message) {
    outbox.post(message);
    Process process = ssh;
    Pump messages = reader;
    if (message.kind() == Kind.END && process != null && messages != null) {
      // A host that is slow to answer must not hold up a failed job. Its agent ends with its input.
      int patience = greeted ? FAREWELL_MILLIS : 0;
      Threads.start(
          "farewell",
          () -> {
            if (message.number() != SPARE_CHILDREN
                && (patience == 0 || !messages.awaitEnd(Threads.nowMillis(), patience))) {
              process.toHandle().destroyForcibly();
            }
          });
    }
  }

  private byte[] serialized() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(assignment);
    }
    return bytes.toByteArray();
  }

  private void listen(Process process, InputStream in) throws IOException {
    String version = awaitGreeting(in);
    if (!version.equals(Version.NUMBER)) {
      fail(new VersionMismatchException(Version.NUMBER, version).getMessage());
      return;
    }
    greeted = true;
    outbox.open(process.getOutputStream(), timeoutMillis());
    for (Message next = Message.readFrom(in);
        next.kind() != Kind.DONE;
        next = Message.readFrom(in)) {
      if (next.kind() != Kind.HEARTBEAT) {
        events.accept(next);
      }
    }
    done = true;
  }

  /** Skips whatever the login scripts print, and returns the agent's version. */
  private static String awaitGreeting(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int count = 0, next; count < MAX_NOISE_BYTES && (next = in.read()) >= 0; count++) {
      if (next != '\n') {
        line.append((char) next);
      } else if (line.indexOf(Agent.GREETING) == 0) {
        return line.substring(Agent.GREETING.length());
      } else {
        line.setLength(0);
      }
    }
    throw new IOException("no greeting");
  }

  private void watch(Process process, Pump messages, Pump errors) throws InterruptedException {
    try {
      boolean ended = messages.awaitEnd(Threads.nowMillis(), timeoutMillis());
      outbox.close();
      if (!ended) {
        fail("no answer for " + shell.timeoutSeconds() + " s");
      } else if (!done) {
        errors.awaitEnd(Threads.nowMillis(), FAREWELL_MILLIS / 3);
        String said = complaints.toString(UTF_8).strip();
        fail(said.isEmpty() ? "the connection closed" : said);
      } else {
        process.waitFor(FAREWELL_MILLIS, TimeUnit.MILLISECONDS);
      }
      process.toHandle().destroyForcibly();
      process.waitFor();
    } finally {
      events.accept(Message.of(Kind.DONE, Message.NOBODY, 0));
    }
  }

  private long timeoutMillis() {
    return shell.timeoutSeconds() * 1000L;
  }

  private void keepComplaint(byte[] bytes) {
    if (complaints.size() > MAX_COMPLAINT_BYTES && bytes.length > 0) {
      complaints.reset();
    }
    complaints.writeBytes(bytes);
  }

  private void fail(@Nullable String cause) {
    String what = (greeted ? "lost host " : "cannot start on host ") + assignment.host();
    if (greeted && assignment.plan().toleratesDeaths()) {
      for (int rank : assignment.ranks()) {
        events.accept(Message.of(Kind.DIED, Message.NOBODY, rank, what + ": " + cause));
      }
    } else {
      events.accept(Message.of(Kind.FAILED, Message.NOBODY, 1, what + ": " + cause));
    }
  }
}
