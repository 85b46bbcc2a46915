package cohort.internal.job;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** This process's tie to whatever started it and to the processes that were started with it. */
public interface Job {
  /** How a launcher's account of a job's end tells an abort from a death. */
  String ABORTED = "aborted the job: ";

  /**
   * Hears of a death: the number of the first process of the dead one's job, and its rank there.
   */
  interface Mourner {
    void died(int first, int rank);
  }

  /** This process's index in the job. */
  int rank();

  /** The number of processes in the job. */
  int size();

  /** Which of the launcher's programs this process runs, from 0. */
  int appNumber();

  /** How many processes the launcher could usefully run. */
  int universeSize();

  /** Collective: returns every process's card, by rank. A card is any text. */
  List<String> exchange(String card);

  /**
   * Collective, after {@link #exchange}: the job's random secret, for a {@link Handshake}. It is
   * the same in every process, and has been on no command line and on no wire in clear.
   */
  byte[] secret();

  /** Collective: returns once every live process has called it, after which this one may exit. */
  void finish();

  /**
   * From now on tells the listener of each process of its {@link Kin} that is or was declared dead.
   * Returns false if the launcher cannot go on after a death.
   */
  default boolean reportDeaths(Mourner listener) {
    return false;
  }

  /** Has a process that this one cannot reach declared dead, unless this one has been. */
  default void accuse(int process, String reason) {}

  /** For a replacement, its job's id. Any other job picks its own. */
  default OptionalLong givenId() {
    return OptionalLong.empty();
  }

  /** This job's, given its id. */
  default Kin kin(long id) {
    return new Kin(id);
  }

  /** Asks the launcher for replacements. Empty if it is not one that starts them. */
  default Optional<Recruitment> recruit(Kin kin, byte[] order) {
    return Optional.empty();
  }

  /** For a replacement: see {@link Recruitment#enlist}. */
  default void enlist() {}

  /** Ends every process of the job, this one too, and tells the user why. Does not return. */
  void abort(int status, String reason);

  /** Whether the job was spawned and attached, so that its parents wait to meet it. */
  default boolean hasParent() {
    return false;
  }

  /** For the first process of such a job: its line to the parents' root. */
  default Tether tetherToParent() {
    throw new IllegalStateException("this job has no parent");
  }

  /** Names who hears the roll calls of the job's {@link Inquest}; false if it has none. */
  default boolean attendRollCalls(Inquest.Witness listener) {
    return false;
  }

  /** Tells the inquest, if there is one. */
  default void tell(Standing standing) {}
}
