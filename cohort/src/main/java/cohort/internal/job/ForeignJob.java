package cohort.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process that Hydra, Slurm, Flux or Open MPI's mpirun started. */
final class ForeignJob implements Job {
  static final String PMI_FD = "PMI_FD";
  static final String PMI_PORT = "PMI_PORT";
  static final String PMIX_RANK = "PMIX_RANK";

  private static final String CARD = "card";

  /** The time for the launcher to pass on the reason for an abort, which would overtake it. */
  private static final int FORWARD_MILLIS = 200;

  private final KeyValueStore store;
  private final Bulletin bulletin;
  private final String version;
  private byte @Nullable [] secret;
  private int exchanges;
  private volatile boolean finished;

  ForeignJob(KeyValueStore store, String version) {
    this.store = store;
    this.version = version;
    bulletin = new Bulletin(store);
  }

  /** Joins through the launcher that has set the variable. */
  static Job join(String variable, String value, Settings settings) {
    try {
      if (!variable.equals(PMI_PORT) && !settings.flag(Setting.NATIVE)) {
        throw settings.refuse(Setting.NATIVE, "true for this launcher");
      }
      KeyValueStore store =
          switch (variable) {
            case PMI_FD -> Pmi1Store.overDescriptor(System.getenv());
            case PMI_PORT -> Pmi1Store.overPort(System.getenv());
            default -> new PmixStore();
          };
      return new ForeignJob(store, Version.NUMBER);
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalStateException(
          "a launcher started this process (%s=%s), but it cannot find the others: %s"
              .formatted(variable, value, e.getMessage()),
          e);
    }
  }

  @Override
  public int rank() {
    return store.facts().rank();
  }

  @Override
  public int size() {
    return store.facts().size();
  }

  @Override
  public int appNumber() {
    return Math.max(0, store.facts().appNumber());
  }

  @Override
  public int universeSize() {
    return Math.max(size(), store.facts().universeSize());
  }

  @Override
  public synchronized List<String> exchange(String card) {
    String key = CARD + exchanges++;
    try {
      bulletin.post(key, (version + " " + card).getBytes(UTF_8));
      bulletin.publish();
      List<String> cards = new ArrayList<>();
      for (int rank = 0; rank < size(); rank++) {
        String[] parts = new String(bulletin.read(rank, key), UTF_8).split(" ", 2);
        if (!parts[0].equals(version)) {
          throw new Handshake.VersionMismatchException(version, parts[0] + " in rank " + rank);
        }
        cards.add(parts[1]);
      }
      return cards;
    } catch (IOException e) {
      throw failed("find the others", e);
    }
  }

  @Override
  public synchronized byte[] secret() {
    try {
      if (secret == null) {
        secret = SecretSharing.agree(bulletin, rank(), size());
      }
      return secret.clone();
    } catch (IOException e) {
      throw failed("get the job's secret", e);
    }
  }

  @Override
  public synchronized void finish() {
    try {
      if (!finished) {
        store.fence();
        finished = true;
        store.disconnect();
      }
    } catch (IOException e) {
      throw failed("finalize", e);
    }
  }

  @Override
  public void abort(int status, String reason) {
    System.out.flush();
    System.err.println("rank " + rank() + " aborted the job: " + reason.stripTrailing());
    try {
      if (!finished) {
        Jobs.pause(FORWARD_MILLIS);
        store.abort(Jobs.exitStatus(status));
        Jobs.awaitKill();
      }
    } catch (IOException launcherIsGone) {
      // This process's exit is then all that can be done.
    }
    Jobs.halt(status);
  }

  private IllegalStateException failed(String what, IOException cause) {
    return new IllegalStateException(
        "rank " + rank() + " cannot " + what + ": " + cause.getMessage(), cause);
  }
}
