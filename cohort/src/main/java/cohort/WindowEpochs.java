package cohort;

/**
 * The synchronisation of a {@link Window}. Its operations are allowed only in an epoch: between two
 * fences, between {@code start} and {@code complete}, or under a lock. Epochs and locks belong to
 * the rank, not to a thread. A call out of order throws {@link ErrorClass#RMA_SYNC} and changes
 * nothing.
 */
public interface WindowEpochs {
  /** Collective: completes every rank's operations, and opens an epoch ({@code MPI_Win_fence}). */
  void fence(WindowAssertion... assertions);

  /** Lets these ranks access this one's part, until {@link #await} ({@code MPI_Win_post}). */
  void post(Group origins, WindowAssertion... assertions);

  /** Waits for these ranks to {@link #post}, and opens an epoch on them ({@code MPI_Win_start}). */
  void start(Group targets, WindowAssertion... assertions);

  /**
   * Completes the operations since {@link #start}, and ends its epoch ({@code MPI_Win_complete}).
   */
  void complete();

  /** Waits until all the ranks named in {@link #post} have completed ({@code MPI_Win_wait}). */
  void await();

  /** Does {@link #await} if that need not wait, and says whether it did ({@code MPI_Win_test}). */
  boolean test();

  /** Returns once this rank holds the lock on the target's part ({@code MPI_Win_lock}). */
  void lock(LockType type, int target);

  /** The same with assertions. */
  void lock(LockType type, int target, WindowAssertion... assertions);

  /** Completes the operations on the target, and releases its lock ({@code MPI_Win_unlock}). */
  void unlock(int target);

  /**
   * Locks every part in one step, whose cost does not grow with the number of ranks. It is not
   * collective, and holds nothing while it waits. {@link LockType#SHARED} is the standard's {@code
   * MPI_Win_lock_all}; {@link LockType#EXCLUSIVE} keeps out every other lock on the window.
   */
  void lockAll(LockType type);

  /** The same with assertions. */
  void lockAll(LockType type, WindowAssertion... assertions);

  /** A shared {@link #lockAll(LockType)}. */
  default void lockAll() {
    lockAll(LockType.SHARED);
  }

  /** Completes all operations, and ends a {@code lockAll} ({@code MPI_Win_unlock_all}). */
  void unlockAll();

  /**
   * The ranks that hold a lock on the target's part or on the whole window, and perhaps some that
   * are waiting for one. Needs no epoch.
   */
  Group lockHolders(int target);

  /** Completes this rank's operations on the target, at both ends ({@code MPI_Win_flush}). */
  void flush(int target);

  /** A {@link #flush} of every target ({@code MPI_Win_flush_all}). */
  void flushAll();

  /** Completes them at the origin, whose buffers are then free ({@code MPI_Win_flush_local}). */
  void flushLocal(int target);

  /** A {@link #flushLocal} of every target ({@code MPI_Win_flush_local_all}). */
  void flushLocalAll();

  /**
   * Orders this thread's own loads and stores of window memory with other ranks' accesses ({@code
   * MPI_Win_sync}). A loop that polls the memory calls it each time round.
   */
  void sync();
}
