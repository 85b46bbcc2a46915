package cohort.internal.job;

import cohort.ErrorClass;
import cohort.MpiException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The line between the leaders of two connected groups. It first carries their offers, and then
 * nothing until each says goodbye. Its loss before both have is how one job learns of the other's
 * end: any death in a job takes its leader along. Thread-safe.
 */
public final class Tether implements UnaryOperator<byte[]> {
  /** What carries the messages. An empty one is a goodbye. */
  public interface Carrier {
    /** A failure shows as the tether's {@linkplain Tether#lost loss}. */
    void send(byte[] message);

    /** Nothing more will be sent. The other side takes that for a loss, unless both have parted. */
    default void close() {}
  }

  /** Hears of a loss that ends this job. */
  public interface Alarm {
    void ring(int status, String reason);
  }

  private final Carrier carrier;
  private final ErrorClass errorClass;
  private final Deque<byte[]> inbox = new ArrayDeque<>();
  private final Object ringing = new Object();
  private @Nullable Alarm alarm;
  private @Nullable String loss;
  private int status;
  private boolean saidGoodbye;
  private boolean heardGoodbye;

  /** A wait that the loss ends throws an error of the given class. */
  public Tether(Carrier carrier, ErrorClass errorClass) {
    this.carrier = carrier;
    this.errorClass = errorClass;
  }

  /** Sends a message, and waits for the one that the other side sends at this point. */
  @Override
  public byte[] apply(byte[] message) {
    carrier.send(message);
    return receive();
  }

  /** From the carrier. */
  public synchronized void arrived(byte[] message) {
    heardGoodbye |= message.length == 0;
    inbox.add(message);
    notifyAll();
  }

  /** From the carrier: the other side has gone. Returns false if the two had parted before. */
  public boolean lost(int exitStatus, String reason) {
    synchronized (this) {
      if (saidGoodbye && heardGoodbye) {
        return false;
      }
      status = exitStatus;
      loss = reason;
      notifyAll();
    }
    ringIfDue();
    return true;
  }

  /** The groups are connected: from now on a loss, also an earlier one, is reported. */
  public void arm(Alarm onLoss) {
    synchronized (this) {
      alarm = onLoss;
    }
    ringIfDue();
  }

  /** Says goodbye, and waits for the other side to do so. */
  public void part() {
    synchronized (this) {
      saidGoodbye = true;
    }
    try {
      byte[] _ = apply(new byte[0]);
    } catch (MpiException lost) {
      // Or this process could exit with success before another thread has told of the loss.
      ringIfDue();
      throw lost;
    }
    carrier.close();
  }

  /** Lets go without a goodbye. */
  public void cut() {
    synchronized (this) {
      alarm = null;
    }
    lost(1, "this side has let go");
    carrier.close();
  }

  private synchronized byte[] receive() {
    try {
      while (inbox.isEmpty() && loss == null) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MpiException(errorClass, "the thread was interrupted", e);
    }
    if (loss != null) {
      throw new MpiException(errorClass, loss);
    }
    return inbox.remove();
  }

  /** Returns only once any thread that is ringing has finished. */
  private void ringIfDue() {
    synchronized (ringing) {
      ringOnce();
    }
  }

  private void ringOnce() {
    Alarm due;
    String reason;
    int exitStatus;
    synchronized (this) {
      due = alarm;
      reason = loss;
      exitStatus = status;
      if (due == null || reason == null) {
        return;
      }
      alarm = null;
    }
    due.ring(exitStatus, reason);
  }
}
