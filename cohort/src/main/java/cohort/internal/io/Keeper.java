package cohort.internal.io;

import cohort.Buf;
import cohort.Request;
import cohort.internal.engine.Failure;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Asks the {@link KeeperTask} on rank 0, which holds what the ranks of a file share: the pointer,
 * the range locks, and how many have the file open. It needs nothing of the file system.
 *
 * <pre>
 * question: | verb | tag of the answer, or -1 | first | second |   four longs
 * answer:   | value |
 * </pre>
 */
final class Keeper {
  static final int QUESTION_LONGS = 4;
  static final int NO_ANSWER = -1;
  static final int ADD = 0;
  static final int SET = 1;
  static final int LOCK_SHARED = 2;
  static final int LOCK_EXCLUSIVE = 3;
  static final int UNLOCK = 4;
  static final int LEAVE = 5;

  private static final int TAG_MASK = (1 << 30) - 1;

  private final Ranks ranks;
  private final AtomicInteger questions = new AtomicInteger();

  Keeper(Ranks ranks, long pointer) {
    this.ranks = ranks;
    if (ranks.rank == 0) {
      var _ = new KeeperTask(ranks.context(), pointer).launch();
    }
  }

  /** Moves the shared pointer on, and returns where it was. */
  long advance(long elements) {
    return ask(ADD, elements, 0);
  }

  void seek(long element) {
    var _ = ask(SET, element, 0);
  }

  /** Waits for a range, in turn, and returns the ticket that unlocks it. */
  long lock(long start, long end, boolean exclusive) {
    return ask(exclusive ? LOCK_EXCLUSIVE : LOCK_SHARED, start, end);
  }

  void unlock(long ticket) {
    Failure.unlessGone(() -> tell(UNLOCK, NO_ANSWER, ticket, 0));
  }

  void leave() {
    Failure.unlessGone(() -> tell(LEAVE, NO_ANSWER, 0, 0));
  }

  /** Leaves, and says whether this rank was the last. */
  boolean leaveLast() {
    return ask(LEAVE, 0, 0) == 0;
  }

  private long ask(int verb, long first, long second) {
    int tag = Ranks.FIRST_ANSWER_TAG + (questions.getAndIncrement() & TAG_MASK);
    long[] answer = new long[1];
    Request answered = ranks.irecv(Buf.of(answer), 0, tag);
    tell(verb, tag, first, second);
    answered.await();
    return answer[0];
  }

  private void tell(int verb, int tag, long first, long second) {
    ranks.send(Buf.of(new long[] {verb, tag, first, second}), 0, Ranks.KEEPER_TAG);
  }
}
