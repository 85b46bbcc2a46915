package cohort.internal.job;

import java.util.List;

/** The job of a process that no launcher started. */
final class SoloJob implements Job {
  private final byte[] secret = Secrets.create();
  private final OwnInquest inquest =
      new OwnInquest(1) {
        @Override
        public void end(String text) {
          abort(1, "cohort: " + text);
        }
      };

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public int appNumber() {
    return 0;
  }

  @Override
  public int universeSize() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Override
  public List<String> exchange(String card) {
    return List.of(card);
  }

  @Override
  public byte[] secret() {
    return secret.clone();
  }

  @Override
  public void finish() {}

  @Override
  public void abort(int status, String reason) {
    System.err.println(reason.stripTrailing());
    Jobs.halt(status);
  }

  @Override
  public boolean attendRollCalls(Inquest.Witness listener) {
    return inquest.attend(listener);
  }

  @Override
  public void tell(Standing standing) {
    inquest.hear(standing);
  }
}
