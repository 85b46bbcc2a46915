package mpi;

import cohort.ErrorClass;
import cohort.LockType;
import cohort.MpiException;
import cohort.WindowAssertion;
import java.util.stream.IntStream;

/** The calls of {@link Win} that open and close epochs, and complete operations. */
abstract class EpochCalls extends NioAccesses {
  /** In the order of their bits, from {@link MPI#MODE_NOCHECK} up. */
  private static final WindowAssertion[] ASSERTIONS = {
    WindowAssertion.NO_CHECK,
    WindowAssertion.NO_PRECEDE,
    WindowAssertion.NO_PUT,
    WindowAssertion.NO_STORE,
    WindowAssertion.NO_SUCCEED
  };

  private static final WindowAssertion[] NO_ASSERTIONS = {};

  /** Collective: ends an epoch and opens the next ({@code MPI_Win_fence}). */
  public void fence(int assertion) throws MPIException {
    errors.run(() -> core().fence(assertions(assertion)));
  }

  /** Opens an epoch on these targets ({@code MPI_Win_start}). */
  public void start(Group group, int assertion) throws MPIException {
    errors.run(() -> core().start(Group.core(group), assertions(assertion)));
  }

  /** Ends the epoch of {@link #start} ({@code MPI_Win_complete}). */
  public void complete() throws MPIException {
    errors.run(() -> core().complete());
  }

  /** Exposes this rank's part to these origins ({@code MPI_Win_post}). */
  public void post(Group group, int assertion) throws MPIException {
    errors.run(() -> core().post(Group.core(group), assertions(assertion)));
  }

  /** Waits for the origins of {@link #post} ({@code MPI_Win_wait}). */
  public void waitFor() throws MPIException {
    errors.run(() -> core().await());
  }

  /** Ends the exposure if its origins have completed ({@code MPI_Win_test}). */
  public boolean test() throws MPIException {
    return errors.call(() -> core().test());
  }

  /** Locks one rank's part ({@code MPI_Win_lock}). */
  public void lock(int lockType, int rank, int assertion) throws MPIException {
    try {
      core().lock(lockType(lockType), rank, assertions(assertion));
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Completes the operations on a part, and unlocks it ({@code MPI_Win_unlock}). */
  public void unlock(int rank) throws MPIException {
    try {
      core().unlock(rank);
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Takes a shared lock on every part ({@code MPI_Win_lock_all}). */
  public void lockAll(int assertion) throws MPIException {
    errors.run(() -> core().lockAll(LockType.SHARED, assertions(assertion)));
  }

  /** Ends a {@link #lockAll} ({@code MPI_Win_unlock_all}). */
  public void unlockAll() throws MPIException {
    errors.run(() -> core().unlockAll());
  }

  /** Orders loads and stores with other ranks' accesses ({@code MPI_Win_sync}). */
  public void sync() throws MPIException {
    errors.run(() -> core().sync());
  }

  /** Completes the operations on a target ({@code MPI_Win_flush}). */
  public void flush(int targetRank) throws MPIException {
    try {
      core().flush(targetRank);
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Completes all operations ({@code MPI_Win_flush_all}). */
  public void flushAll() throws MPIException {
    errors.run(() -> core().flushAll());
  }

  /** Completes the operations on a target at this end ({@code MPI_Win_flush_local}). */
  public void flushLocal(int targetRank) throws MPIException {
    try {
      core().flushLocal(targetRank);
    } catch (MpiException e) {
      throw errors.failed(e);
    }
  }

  /** Completes all operations at this end ({@code MPI_Win_flush_local_all}). */
  public void flushLocalAll() throws MPIException {
    errors.run(() -> core().flushLocalAll());
  }

  private static LockType lockType(int type) {
    if (type != MPI.LOCK_SHARED && type != MPI.LOCK_EXCLUSIVE) {
      throw new MpiException(
          ErrorClass.LOCKTYPE,
          "lock: the type is " + type + ", but must be LOCK_SHARED or LOCK_EXCLUSIVE");
    }
    return type == MPI.LOCK_SHARED ? LockType.SHARED : LockType.EXCLUSIVE;
  }

  private static WindowAssertion[] assertions(int bits) {
    return bits == 0 ? NO_ASSERTIONS : someAssertions(bits);
  }

  private static WindowAssertion[] someAssertions(int bits) {
    if (bits >>> ASSERTIONS.length != 0) {
      throw new MpiException(
          ErrorClass.ASSERT, "the assertion " + bits + " is not made of MPI's MODE_NO constants");
    }
    return IntStream.range(0, ASSERTIONS.length)
        .filter(bit -> (bits >> bit & 1) != 0)
        .mapToObj(bit -> ASSERTIONS[bit])
        .toArray(WindowAssertion[]::new);
  }
}
