package cohort.internal.job;

import cohort.internal.os.Pmix;
import java.io.IOException;

/** The store of a launcher that speaks PMIx, as Open MPI's does. */
final class PmixStore implements KeyValueStore {
  private final Pmix pmix;
  private final Facts facts;

  PmixStore() throws IOException {
    pmix = new Pmix();
    facts =
        new Facts(
            pmix.rank(),
            Integer.parseInt(pmix.get(Pmix.WHOLE_JOB, "pmix.job.size")),
            ifKnown(pmix.rank(), "pmix.appnum"),
            ifKnown(Pmix.WHOLE_JOB, "pmix.univ.size"));
  }

  private int ifKnown(int rank, String key) {
    try {
      return Integer.parseInt(pmix.get(rank, key));
    } catch (IOException unknown) {
      return -1;
    }
  }

  @Override
  public Facts facts() {
    return facts;
  }

  @Override
  public void put(String key, String value) throws IOException {
    pmix.put(key, value);
  }

  @Override
  public void fence() throws IOException {
    pmix.fence();
  }

  @Override
  public String get(int rank, String key) throws IOException {
    return pmix.get(rank, key);
  }

  @Override
  public void abort(int status) throws IOException {
    pmix.abort(status);
  }

  @Override
  public void disconnect() throws IOException {
    pmix.disconnect();
  }
}
