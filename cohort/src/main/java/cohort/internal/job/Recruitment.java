package cohort.internal.job;

import cohort.ErrorClass;
import cohort.internal.job.Message.Kind;
import java.util.function.Consumer;

/**
 * A sponsor's end of the replacements that it has asked its launcher for. They are on probation,
 * and stand or fall together and with their sponsor, until one of them or the sponsor enlists them.
 */
public final class Recruitment implements Tether.Carrier {
  /** The line to the first of them. */
  public final Tether tether = new Tether(this, ErrorClass.SPAWN);

  private final int rank;
  private final int serial;
  private final Consumer<Message> toLauncher;
  private final Runnable forget;

  Recruitment(int rank, int serial, Consumer<Message> toLauncher, Runnable forget) {
    this.rank = rank;
    this.serial = serial;
    this.toLauncher = toLauncher;
    this.forget = forget;
  }

  @Override
  public void send(byte[] message) {
    toLauncher.accept(new Message(Kind.TETHER, rank, serial, message));
  }

  void hear(Message news) {
    if (news.kind() == Kind.TETHER) {
      tether.arrived(news.payload());
    } else {
      tether.lost(1, news.text());
    }
  }

  /** Makes each of them a process like any other of the launcher's. */
  public void enlist() {
    toLauncher.accept(Message.of(Kind.ENLIST, rank, serial));
  }

  /** Ends them, unless they have been enlisted. */
  public void dismiss() {
    toLauncher.accept(Message.of(Kind.DISMISS, rank, serial));
    forget.run();
  }
}
