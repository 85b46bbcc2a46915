package cohort.internal.tools;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.engine.Context;
import cohort.internal.engine.Standing;
import cohort.internal.transport.Directory;
import cohort.internal.transport.ProcessId;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the collectives of one context are compared: among both its groups, if it has two. Its own
 * errors reach no handler of the user's. Thread-safe.
 */
final class Forum implements Consumer<MpiException> {
  /** A thread that is in a collective. */
  private record Speaker(Thread thread, String call, String place) {}

  /** The user's context. */
  final Context subject;

  /** It has the subject's id, so a revocation ends both, but its own space for collectives. */
  final Context context;

  /** The rank, here, of the subject's first target. */
  final int targetsStart;

  private final AtomicReference<@Nullable Speaker> speaker = new AtomicReference<>();

  private Forum(Context subject, Standing both) {
    this.subject = subject;
    targetsStart = both.targetsStart;
    int rank = both.membersStart + subject.rank;
    context = new Context(subject.endpoint, subject.id, rank, both.everyone, both.everyone);
    context.collectiveId = Context.mix(~subject.id, Mailbox.NOTES) | Context.COLLECTIVE;
  }

  /** Empty if some of the ranks belong to a job that is not checked. */
  static Optional<Forum> of(Context subject) {
    Standing both;
    subject.endpoint.lock();
    try {
      both = subject.standing();
    } finally {
      subject.endpoint.unlock();
    }
    Directory directory = subject.endpoint.engine.directory;
    if (!both.everyone.asList().stream().allMatch(id -> isChecked(directory, id.process()))) {
      return Optional.empty();
    }
    Forum forum = new Forum(subject, both);
    forum.context.setErrorHandler(forum);
    return Optional.of(forum);
  }

  private static boolean isChecked(Directory directory, ProcessId process) {
    return directory.knows(process)
        && directory.card(process).addresses().getOrDefault(Toolbox.ON_CARD, "").contains("check");
  }

  @Override
  public void accept(MpiException error) {}

  /** Makes a collective call, unless another thread is in one. */
  @Nullable Object inTurn(String call, Tool.Rest collective) {
    Speaker own = new Speaker(Thread.currentThread(), call, Site.here());
    Speaker other = speaker.compareAndExchange(null, own);
    if (other == null) {
      try {
        return collective.proceed();
      } finally {
        speaker.set(null);
      }
    } else if (other.thread.equals(own.thread)) {
      // An error handler, or an attribute's callback.
      return collective.proceed();
    }
    throw subject.error(
        ErrorClass.COMM,
        call,
        "on %s this thread calls %s at %s while the thread %s is in %s at %s, so the ranks cannot agree on their order; give each thread its own dup or endpoint"
            .formatted(
                Testimony.nameOf(subject),
                call,
                own.place,
                Testimony.tidy(other.thread.getName()),
                other.call,
                other.place));
  }
}
