package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Hints: texts under keys, in the order in which they were added ({@code MPI_Info}). */
@SuppressWarnings("AvoidCommonTypeNames") // The API fixes the name.
public final class Info implements Freeable, Cloneable {
  private cohort.@Nullable Info core;

  /** Whether this is {@link MPI#INFO_ENV} and has not been read, which would slow every start. */
  private boolean unreadEnvironment;

  /** No hints yet ({@code MPI_Info_create}). */
  public Info() throws MPIException {
    this(cohort.Info.EMPTY);
  }

  Info(cohort.@Nullable Info core) {
    this.core = core;
  }

  static Info environment() {
    Info info = new Info(null);
    info.unreadEnvironment = true;
    return info;
  }

  /** The hints for a call, where null and {@link MPI#INFO_NULL} mean none. */
  static cohort.Info hints(@Nullable Info info) {
    return info == null || info.equals(MPI.INFO_NULL) ? cohort.Info.EMPTY : info.core();
  }

  private synchronized cohort.Info core() {
    if (unreadEnvironment) {
      core = readEnvironment();
      unreadEnvironment = false;
    }
    return Errors.live(core, ErrorClass.INFO, "the info object");
  }

  /** In this API the command is the main class, and the launcher lists the job's programs. */
  private static cohort.Info readEnvironment() {
    cohort.Info known = Library.session().environment();
    String command = System.getProperty("sun.java.command");
    if (command != null) {
      String[] words = command.split(" ", 2);
      known = known.with("command", words[0]).with("argv", words.length > 1 ? words[1] : "");
    }
    known = withVariable(known, "ompi_num_apps", "OMPI_NUM_APP_CTX");
    known = withVariable(known, "ompi_first_rank", "OMPI_FIRST_RANKS");
    return withVariable(known, "ompi_np", "OMPI_APP_CTX_NUM_PROCS");
  }

  private static cohort.Info withVariable(cohort.Info info, String key, String variable) {
    String value = System.getenv(variable);
    return value == null ? info : info.with(key, value);
  }

  private synchronized void change(UnaryOperator<cohort.Info> change) {
    core = change.apply(core());
  }

  /** Adds or replaces a hint ({@code MPI_Info_set}). */
  public void set(String key, String value) throws MPIException {
    Errors.run(() -> change(hints -> hints.with(key, value)));
  }

  /** The value under a key, or null ({@code MPI_Info_get}). */
  public @Nullable String get(String key) throws MPIException {
    return Errors.call(() -> core().get(key)).orElse(null);
  }

  /** Removes a hint, which must be there ({@code MPI_Info_delete}). */
  public void delete(String key) throws MPIException {
    Errors.run(() -> change(hints -> hints.without(key)));
  }

  /** The number of hints ({@code MPI_Info_get_nkeys}). */
  public int size() throws MPIException {
    return Errors.call(() -> core().keys().size());
  }

  /** The key at an index ({@code MPI_Info_get_nthkey}). */
  public String getKey(int i) throws MPIException {
    List<String> keys = Errors.call(() -> core().keys());
    if (i < 0 || i >= keys.size()) {
      throw Errors.raise(
          new MpiException(ErrorClass.ARG, "getKey: there is no key " + i + " among " + keys));
    }
    return keys.get(i);
  }

  /** A copy ({@code MPI_Info_dup}). */
  public Info dup() throws MPIException {
    return Errors.call(() -> new Info(core()));
  }

  /** The same as {@link #dup}. */
  @Override
  public Info clone() {
    return Errors.unchecked(this::dup);
  }

  /** Leaves {@link MPI#INFO_ENV} usable ({@code MPI_Info_free}). */
  @Override
  public synchronized void free() throws MPIException {
    if (!equals(MPI.INFO_ENV)) {
      core = null;
    }
  }

  /** Whether this is freed, or {@link MPI#INFO_NULL}. */
  public synchronized boolean isNull() {
    return core == null && !unreadEnvironment;
  }
}
