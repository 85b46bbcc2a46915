package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.Version;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;

/**
 * What ssh starts on another host: a {@link LocalHost} whose supervisor is at the far end of the
 * standard streams. When they close or go silent it exits, and its watchdog ends what is left.
 */
public final class Agent {
  /** Starts the first line, before the version. This must stay the same in all versions. */
  static final String GREETING = "Cohort agent ";

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private final Outbox outbox = new Outbox();

  private Agent() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, ClassNotFoundException {
    new Agent().serve(System.in);
  }

  private void serve(InputStream in)
      throws IOException, InterruptedException, ClassNotFoundException {
    out.write(("\n" + GREETING + Version.NUMBER + "\n").getBytes(US_ASCII));
    Message plan = Message.readFrom(in);
    long timeoutMillis = plan.number() * 1000L;
    outbox.open(out, timeoutMillis);
    // Whoever writes here has logged in as this user, and could run anything anyway.
    ObjectInputStream objects = new ObjectInputStream(new ByteArrayInputStream(plan.payload()));
    Host host = new LocalHost((Assignment) objects.readObject(), false, this::report);
    host.start();
    new Pump("orders", in, orders -> obey(orders, host))
        .awaitEnd(Threads.nowMillis(), timeoutMillis);
  }

  private static void obey(InputStream orders, Host host) throws IOException {
    while (true) {
      Message order = Message.readFrom(orders);
      if (order.kind() != Kind.HEARTBEAT) {
        host.send(order);
      }
    }
  }

  private void report(Message event) {
    if (event.kind() != Kind.OUTPUT) {
      outbox.post(event);
      return;
    }
    try {
      event.writeTo(out); // Blocks, so that a fast printer is slowed rather than buffered.
    } catch (IOException lost) {
      outbox.close();
    }
  }
}
