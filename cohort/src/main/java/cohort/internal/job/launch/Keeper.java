package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A small JVM that starts and supervises what one process spawns. It is a process of its own so
 * that detached children keep a supervisor when their parent exits. The parent is at the far end of
 * the standard streams; when they close, the children that were still tied to it are ended.
 *
 * <p>One thread makes all decisions, and the others post their news to it.
 */
public final class Keeper {
  private final BlockingQueue<Runnable> news = new LinkedBlockingQueue<>();
  private final Map<Integer, Brood> broods = new HashMap<>();
  private final OutputStream parent;
  private final RemoteShell shell;

  /** Where the parent's own streams go, by descriptor, for the time after it. */
  private final Map<Integer, OutputStream> streams;

  private boolean orphaned;

  Keeper(OutputStream parent, Map<Integer, OutputStream> streams) {
    this.parent = parent;
    this.streams = streams;
    String library = System.getProperty("java.class.path");
    List<String> agent = new ArrayList<>(List.of("env"));
    for (String variable : Environment.JVM_OPTIONS) {
      agent.addAll(List.of("-u", variable));
    }
    agent.addAll(helperCommand(library, Agent.class.getName(), List.of()));
    shell = new RemoteShell(Settings.ofThisJvm(), agent);
  }

  /** The argument is the parent's process id. */
  public static void main(String[] args) throws InterruptedException {
    Map<Integer, OutputStream> streams = new HashMap<>();
    for (int descriptor = Output.STDOUT; descriptor <= Output.STDERR; descriptor++) {
      streams.put(descriptor, reopen(new File("/proc/" + args[0] + "/fd/" + descriptor)));
    }
    new Keeper(new FileOutputStream(FileDescriptor.out), streams).serve(System.in);
  }

  /** Does a keeper's work once in this JVM, so that a training run meets its classes. */
  public static void rehearse(Order order) throws IOException, InterruptedException {
    ByteArrayOutputStream orders = new ByteArrayOutputStream();
    new Message(Kind.LAUNCH, 0, 0, order.encode()).writeTo(orders);
    new Message(Kind.UNITE, 0, 0, new byte[Integer.BYTES]).writeTo(orders);
    new Keeper(OutputStream.nullOutputStream(), Map.of())
        .serve(new ByteArrayInputStream(orders.toByteArray()));
  }

  /** Runs a class of Cohort in a JVM that does little, and whose standard output is its own. */
  static List<String> helperCommand(String library, String main, List<String> flags) {
    List<String> command = new ArrayList<>(List.of(JavaCommand.ofThisJdk(), "-cp", library));
    command.addAll(
        List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    command.addAll(List.of("-Xrs", "-Xlog:disable", JvmFlags.NATIVE_ACCESS));
    command.addAll(flags);
    command.add(main);
    return command;
  }

  /** Only a file or a terminal. Holding a pipe would make its reader wait for detached children. */
  private static OutputStream reopen(File stream) {
    try {
      if (stream.isFile() || stream.getCanonicalPath().matches("/dev/(pts/|tty).*")) {
        return new FileOutputStream(stream, true);
      }
    } catch (IOException notOurs) {
      // Output after the parent's end is then dropped.
    }
    return OutputStream.nullOutputStream();
  }

  /** Returns when the parent has gone and no child is left. */
  void serve(InputStream orders) throws InterruptedException {
    Threads.start("orders", () -> listen(orders));
    while (!orphaned || broods.values().stream().anyMatch(Brood::isEnding)) {
      news.take().run();
    }
    try {
      parent.close();
    } catch (IOException gone) {
      // Nobody waits for the end of the stream then.
    }
    while (!broods.isEmpty()) {
      news.take().run();
    }
  }

  /** From any thread. */
  void post(Runnable work) {
    news.add(work);
  }

  /** From any thread. Returns false if the parent has gone. */
  boolean report(Message message) {
    try {
      message.writeTo(parent);
      return true;
    } catch (IOException gone) {
      return false;
    }
  }

  /** From any thread. */
  void print(int launch, int descriptor, byte[] bytes) {
    try {
      if (!report(new Message(Kind.OUTPUT, launch, descriptor, bytes))) {
        streams.getOrDefault(descriptor, OutputStream.nullOutputStream()).write(bytes);
      }
    } catch (IOException nobodyReads) {
      // A child that runs on alone is not ended for that.
    }
  }

  /** A launch has no process left, and all its output is written. */
  void ended(int launch, Message farewell, Outcome outcome) {
    broods.remove(launch);
    if (!report(farewell) && !outcome.reason().isEmpty()) {
      print(launch, Output.STDERR, KeeperLink.notice(outcome.reason()).getBytes(UTF_8));
    }
  }

  private void listen(InputStream orders) {
    try {
      while (true) {
        Message order = Message.readFrom(orders);
        post(() -> obey(order));
      }
    } catch (IOException parentHasGone) {
      post(this::orphan);
    }
  }

  private void obey(Message order) {
    Brood brood = broods.get(order.rank());
    if (order.kind() == Kind.LAUNCH) {
      launch(order);
    } else if (order.kind() == Kind.UNITE) {
      unite(order);
    } else if (brood != null) {
      brood.obey(order);
    }
  }

  private void launch(Message order) {
    try {
      Brood brood = new Brood(this, order.rank(), Order.decode(order.payload()), shell);
      broods.put(order.rank(), brood);
      brood.start();
    } catch (IOException e) {
      throw new UncheckedIOException("the parent's order is garbled", e);
    }
  }

  private void unite(Message order) {
    List<Brood> members = new ArrayList<>();
    ByteBuffer launches = ByteBuffer.wrap(order.payload());
    while (launches.hasRemaining()) {
      Brood brood = broods.get(launches.getInt());
      if (brood != null) {
        members.add(brood);
      }
    }
    boolean attached = order.number() == 1;
    if (attached && members.size() * Integer.BYTES < launches.limit()) {
      members.forEach(Brood::kill);
    } else if (!members.isEmpty()) {
      new Family(this, members, attached).begin();
    }
  }

  private void orphan() {
    orphaned = true;
    for (Brood brood : broods.values()) {
      if (brood.isTied()) {
        brood.kill();
      }
    }
  }
}
