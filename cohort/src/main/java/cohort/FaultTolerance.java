package cohort;

/**
 * Going on when processes die, in a job started with {@code --with-ft ulfm}. The calls work without
 * that flag too, but then a death ends the job.
 *
 * <p>{@link #agree}, {@link #shrink} and {@link #validateAll} are collective over the survivors, in
 * the same order on all. They complete whoever dies meanwhile, also on a revoked communicator, and
 * every survivor gets the same result. A process that dies during one may be missing from its
 * result; the next call that involves it throws.
 */
public interface FaultTolerance {
  /**
   * Makes every rank's communication on this communicator, under way or to come, throw {@link
   * RevokedException}. It is not collective, does not wait, and cannot be undone. Duplicates are
   * not affected ({@code MPIX_Comm_revoke}).
   */
  void revoke();

  /** Whether this rank has heard of a revocation. Local ({@code MPIX_Comm_is_revoked}). */
  boolean isRevoked();

  /**
   * The ranks that this one knows to be dead, of both groups if there are two, in the order in
   * which it learnt of them. Local ({@code MPIX_Comm_get_failed}).
   */
  Group failedGroup();

  /**
   * Acknowledges the first {@code count} of the {@link #failedGroup}, or all if it has fewer, so
   * that they no longer disturb receives from any source, nor {@link #agree}. It holds for this
   * handle alone. Local ({@code MPIX_Comm_ack_failed}).
   *
   * @return how many are acknowledged now
   */
  int ackFailed(int count);

  /** Acknowledges every death that this rank knows of, and returns their group. Local. */
  default Group ackFailed() {
    Group failed = failedGroup();
    ackFailed(failed.size());
    return failed;
  }

  /**
   * The bitwise AND of the flags of all survivors, and perhaps of some who died during the call. On
   * an intercommunicator, that of the other group's ({@code MPIX_Comm_agree}).
   *
   * @throws ProcessFailedException on all survivors or none, if it finds a death that not all had
   *     acknowledged. That rank is then in the {@link #failedGroup} of each.
   */
  default int agree(int flags) {
    return iagree(flags).get();
  }

  /** As {@link #agree(int)}: whether all said yes. */
  default boolean agree(boolean yes) {
    return agree(yes ? 1 : 0) != 0;
  }

  /** Starts an {@link #agree(int)} ({@code MPIX_Comm_iagree}). */
  Pending<Integer> iagree(int flags);

  /**
   * A new communicator of the survivors, in their old order, without a topology. It leaves out
   * every rank that any of them knew to be dead ({@code MPIX_Comm_shrink}).
   *
   * @throws ProcessFailedException only if an intercommunicator's whole other group is dead
   */
  default Comm shrink() {
    return ishrink().get();
  }

  /** Starts a {@link #shrink} ({@code MPIX_Comm_ishrink}). */
  Pending<Comm> ishrink();

  /**
   * Agrees on who is dead, acknowledges them, and makes collectives work again on this communicator
   * and on duplicates made later, with ranks and size unchanged. In collectives the dead then act
   * as the null process: their slots stay untouched, reductions leave them out and keep rank order,
   * and only a dead root throws. Floating-point sums may be grouped differently from before. A send
   * to a dead rank or a receive from it still throws, and a revoked communicator stays revoked.
   *
   * @return all the dead so far, in rank order; of both groups if there are two, in an order that
   *     is the same on all ranks
   */
  default Group validateAll() {
    return ivalidateAll().get();
  }

  /**
   * Starts a {@link #validateAll}. Start no other collective on this communicator, and make no
   * communicator from it, until it is complete.
   */
  Pending<Group> ivalidateAll();
}
