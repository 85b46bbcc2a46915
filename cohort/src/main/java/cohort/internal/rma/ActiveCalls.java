package cohort.internal.rma;

import static cohort.WindowAssertion.NO_CHECK;
import static cohort.WindowAssertion.NO_PRECEDE;
import static cohort.WindowAssertion.NO_PUT;
import static cohort.WindowAssertion.NO_STORE;
import static cohort.WindowAssertion.NO_SUCCEED;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.Group;
import cohort.MpiException;
import cohort.Request;
import cohort.WindowAssertion;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.comm.MemberGroup;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Operation;
import cohort.internal.engine.Receive;
import cohort.internal.engine.Send;
import cohort.internal.rma.Epochs.Whole;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The synchronisation in which the target takes part: fences, and post, start, complete and wait.
 */
abstract class ActiveCalls extends WindowState {
  private volatile @Nullable Context signals;
  private @Nullable Thread meeting;

  ActiveCalls(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    super(context, flavor, parts, region, slot);
  }

  @Override
  public final void fence(WindowAssertion... assertions) {
    boolean last = has("fence", assertions, NO_SUCCEED, NO_PRECEDE, NO_STORE, NO_PUT);
    epochs.begin("fence", Whole.FENCE);
    try {
      completeAll("fence");
    } finally {
      // An operation that failed must not leave the other ranks waiting.
      meet();
      epochs.open = !last;
    }
  }

  /** A barrier whose failure the user, and the error handler, hear of as the fence's. */
  private void meet() {
    MpiException failure;
    meeting = Thread.currentThread();
    try {
      CollectiveCalls.on(context).barrier();
      return;
    } catch (MpiException e) {
      failure = e;
    } finally {
      meeting = null;
    }
    throw context.error(
        failure.errorClass(), "fence", Failure.detailOf(failure), failure.getCause());
  }

  /** Whether an error that this thread meets now will be raised again, under another name. */
  final boolean isMeeting() {
    return Thread.currentThread().equals(meeting);
  }

  @Override
  public final void post(Group origins, WindowAssertion... assertions) {
    has("post", assertions, NO_CHECK, NO_STORE, NO_PUT);
    int[] ranks = ranksOf("post", origins);
    if (epochs.posted != null) {
      throw epochs.refuse("post", "this rank has called post; call await first");
    }
    List<Request> ends = new ArrayList<>();
    for (int rank : ranks) {
      ends.add(expect("await", rank, Orders.COMPLETE_TAG));
      signal("post", rank, Orders.POST_TAG);
    }
    epochs.posted = ends;
  }

  @Override
  public final void start(Group targets, WindowAssertion... assertions) {
    has("start", assertions, NO_CHECK);
    int[] ranks = ranksOf("start", targets);
    epochs.begin("start", Whole.START);
    try {
      for (int rank : ranks) {
        expect("start", rank, Orders.POST_TAG).finish();
      }
    } catch (RuntimeException e) {
      epochs.end();
      throw e;
    }
    epochs.started = ranks;
    for (int rank : ranks) {
      parts[rank].open = true;
    }
  }

  @Override
  public final void complete() {
    epochs.checkUsable("complete");
    if (epochs.started == null) {
      throw epochs.refuse("complete", "this rank has not called start");
    }
    try {
      completeAll("complete");
    } finally {
      endStart();
      epochs.end();
    }
  }

  private void endStart() {
    int[] ranks = epochs.started;
    epochs.started = null;
    for (int i = 0; ranks != null && i < ranks.length; i++) {
      parts[ranks[i]].open = false;
      signal("complete", ranks[i], Orders.COMPLETE_TAG);
    }
  }

  /** A wait for a signal fails on any death, since a rank that has met one may never give it. */
  private Operation expect(String call, int rank, int tag) {
    // A view inherits the error handler, which the context gets only after the window is made.
    Context view = signals;
    if (view == null) {
      signals = view = context.view(context.id, context.targets);
    }
    Receive receive = new Receive(view, call);
    receive.expect(context.id, rank, tag);
    return receive.launch();
  }

  /** A dead rank must not keep the signal from the ranks after it. */
  private void signal(String call, int rank, int tag) {
    Send send = new Send(context, call);
    send.address(context.id, rank, tag, false);
    if (!send.launch().isDone()) {
      Failure.unlessGone(send::finish);
    }
  }

  @Override
  public final void await() {
    var _ = endPost("await", true);
  }

  @Override
  public final boolean test() {
    return endPost("test", false);
  }

  /** A failure ends the epoch too: no later call could. */
  private boolean endPost(String call, boolean waits) {
    List<Request> ends = epochs.posted;
    if (ends == null) {
      throw epochs.refuse(call, "this rank has not called post");
    }
    try {
      for (Request end : ends) {
        if (waits) {
          end.await();
        } else if (end.peek().isEmpty()) {
          return false;
        }
      }
    } catch (RuntimeException e) {
      cancelPost();
      throw e;
    }
    epochs.posted = null;
    VarHandle.fullFence();
    return true;
  }

  /** For closing: ends a start and a post, without waiting for other ranks. */
  final void endActive() {
    endStart();
    cancelPost();
  }

  private void cancelPost() {
    if (epochs.posted != null) {
      epochs.posted.forEach(Request::cancel);
      epochs.posted = null;
    }
  }

  final void completeAll(String call) {
    courier.flush(call, null, false);
    VarHandle.fullFence();
  }

  /** Checks that only the allowed assertions are given, and says whether the first of those is. */
  final boolean has(String call, WindowAssertion[] given, WindowAssertion... allowed) {
    boolean found = false;
    for (WindowAssertion assertion : present(call, "the array of assertions", given)) {
      if (assertion == null || !List.of(allowed).contains(assertion)) {
        throw error(
            ErrorClass.ASSERT,
            call,
            "it takes %s, but not %s",
            List.of(allowed),
            String.valueOf(assertion));
      }
      found |= assertion == allowed[0];
    }
    return found;
  }

  private int[] ranksOf(String call, Group group) {
    if (!(group instanceof MemberGroup)) {
      throw error(
          ErrorClass.GROUP, call, "%s is not one of Cohort's groups", String.valueOf(group));
    }
    int[] ranks = group.translateRanks(group());
    for (int i = 0; i < ranks.length; i++) {
      if (ranks[i] == Comm.UNDEFINED) {
        throw error(ErrorClass.GROUP, call, "the group's rank %d is not in the window", i);
      }
    }
    return ranks;
  }
}
