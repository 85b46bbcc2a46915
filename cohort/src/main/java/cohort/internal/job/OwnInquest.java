package cohort.internal.job;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The inquest of a job whose processes are all in this JVM, and which has no launcher. */
public abstract class OwnInquest implements Inquest.Court {
  private final List<Inquest.Witness> listeners = new CopyOnWriteArrayList<>();
  private final Inquest inquest;

  @SuppressWarnings("this-escape") // The inquest only stores its court.
  protected OwnInquest(int processes) {
    inquest = new Inquest(processes, this);
  }

  public boolean attend(Inquest.Witness listener) {
    return listeners.add(listener);
  }

  public void hear(Standing standing) {
    inquest.hear(standing);
  }

  @Override
  public void callRoll(int round) {
    listeners.forEach(listener -> listener.hearRollCall(round));
  }

  @Override
  public void failUnbufferedSends(String report) {
    listeners.forEach(listener -> listener.failUnbufferedSends(report));
  }

  @Override
  public void report(String text) {
    System.err.println("cohort: " + text);
  }
}
