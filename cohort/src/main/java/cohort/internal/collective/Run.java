package cohort.internal.collective;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.engine.Combiner;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Living;
import cohort.internal.engine.Operation;
import cohort.internal.engine.Receive;
import cohort.internal.engine.Send;
import cohort.internal.engine.Task;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a call's schedule, for blocking, nonblocking and persistent calls alike. After a failure it
 * still takes every step, so that no peer hangs, but sends empty messages in place of data that may
 * be wrong. The receivers fail in turn, and so nobody gets a wrong result in silence.
 */
final class Run extends Task {
  private static final Schedule UNKNOWN = new Schedule(new Step[0], 0);

  /** Far below the least block into which a broadcast is cut, so no block can pass for a whole. */
  private static final long LENIENT_BCAST_BYTES = 4 << 10;

  int tag;

  /** False if the tag will be used again, by a restart. */
  boolean ownsTag;

  /** Whether this run is used so often that it need not give its kit back. */
  boolean keepsKit;

  final Call arguments;
  private final Workshop workshop;
  private Schedule schedule = UNKNOWN;
  private @Nullable Kit kit;
  private int next;

  /** The receives before this step have been started. */
  private int started;

  /** What a broadcast brought, if that was less than this rank had room for; otherwise 0. */
  private long shortBytes;

  /** The context's space when the run started, and the ranks that its schedule was written for. */
  private long space;

  private @Nullable Living living;

  /** On an intercommunicator, a context whose targets are this rank's own group. */
  private @Nullable Context ownGroup;

  Run(Call arguments, Workshop workshop) {
    super(arguments.context, arguments.name);
    this.arguments = arguments;
    this.workshop = workshop;
  }

  /** The endpoint's lock is held. */
  @SuppressWarnings("ReferenceEquality") // Each validation makes its own Living.
  void findSchedule() {
    Schedule found = workshop.schedules.find(arguments);
    if (living != context.living) {
      living = context.living;
    }
    if (schedule != found) {
      schedule = found;
    }
  }

  Schedule schedule() {
    return schedule;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Each validation makes its own Living.
  protected void rewind() {
    if (schedule == UNKNOWN || living != context.living) {
      findSchedule();
    }
    next = 0;
    started = 0;
    shortBytes = 0;

    space = context.collectiveId;
    Failure refusal =
        living == null ? context.refusalOfCollective() : refusalAmongSurvivors(living);
    if (refusal != null) {
      fail(refusal);
      next = schedule.steps.length;
    }
    confineIfNeeded(arguments.send);
    confineIfNeeded(arguments.recv);
    if (kit == null) {
      kit = workshop.takeKit();
    }
    kit.reserve(schedule.scratchBytes);
  }

  private @Nullable Failure refusalAmongSurvivors(Living survivors) {
    if (survivors.targets.length == 0) {
      return new Failure(ErrorClass.PROC_FAILED, "every rank of the other group has died", null);
    }
    return arguments.collective.isRooted()
            && arguments.root >= 0
            && Arrays.binarySearch(survivors.targets, arguments.root) < 0
        ? new Failure(
            ErrorClass.PROC_FAILED, "the root, rank " + arguments.root + ", has died", null)
        : context.refusalOfCollective();
  }

  private void confineIfNeeded(Side side) {
    for (int i = 0; side.isGiven() && i < side.memoryCount(); i++) {
      confineIfNeeded(side.part(i));
    }
  }

  @Override
  protected boolean advance() {
    Kit tools = Objects.requireNonNull(kit);
    Step[] steps = schedule.steps;
    for (; next < steps.length; next++) {
      if (!steps[next].take(this, tools)) {
        return false;
      }
    }
    if (failure() != null && ownsTag && space == context.collectiveId) {
      // A peer with a longer buffer may have more pieces to send than this rank has receives.
      context.abandonCollective(tag);
    }
    tools.trim();
    if (!keepsKit) {
      workshop.putBack(tools);
      kit = null;
    }
    return true;
  }

  void send(Step.Send step, Kit tools) {
    Send send = tools.send(step.slot(), context);
    send.reuseFor(route(step.withinGroup()), call);
    if (!step.derived() || failure() == null) {
      view(shortBytes == 0 ? step.data() : step.data().slice(0, shortBytes), send.data, tools);
    }
    send.address(space, step.peer(), tag(step.withinGroup()), false);
    workshop.messagesSent++;
    workshop.bytesSent += send.data.bytes();
    if (!send.trySendAtOnce()) {
      send.share(step.replicas() < 0 ? null : tools.replicas(step.replicas()));
      send.mostCopiedBytes = mostCopiedBytes(step);
      runBehind(send);
    }
  }

  /** Lending pays for data that was not just written, and soonest where all wait for all anyway. */
  private long mostCopiedBytes(Step.Send step) {
    if (step.derived()) {
      return Long.MAX_VALUE;
    }
    return arguments.collective.flow == Collective.Flow.EVERYONE ? 0 : Send.PROMPT_BYTES;
  }

  private Receive prepare(Step.Receive step, Kit tools) {
    Receive receive = tools.receive(step.slot(), context);
    receive.reuseFor(route(step.withinGroup()), call);
    view(step.data(), receive.data, tools);
    receive.expect(space, step.peer(), tag(step.withinGroup()));
    Region operand = step.operand();
    if (operand != null) {
      Combiner combiner = tools.combiner(step.slot());
      combiner.set(Objects.requireNonNull(arguments.reduction), step.incomingIsLeft());
      view(operand, combiner.operand, tools);
      receive.combiner = combiner;
    }
    return receive;
  }

  private void startReceivesBefore(int end, Kit tools) {
    for (; started < end; started++) {
      if (schedule.steps[started] instanceof Step.Receive step) {
        runBehind(prepare(step, tools));
      }
    }
  }

  /** Says whether a part is complete. If not, the step is taken again once it is. */
  private boolean isComplete(Operation part, Kit tools) {
    if (!part.isDone()) {
      startReceivesBefore(next, tools);
    }
    if (part.isDone()) {
      return true;
    }
    join(part);
    return false;
  }

  boolean awaitSend(Send send, Kit tools) {
    if (!isComplete(send, tools)) {
      return false;
    }
    send.data.clear();
    return true;
  }

  boolean awaitReceive(Step.AwaitReceive step, Kit tools) {
    Receive receive;
    if (started <= step.index()) {
      startReceivesBefore(step.index(), tools);
      started++;
      receive = prepare(step.receive(), tools);
      if (!receive.tryReceiveAtOnce()) {
        runBehind(receive);
      }
    } else {
      receive = tools.receive(step.receive().slot(), context);
    }
    if (!isComplete(receive, tools)) {
      return false;
    }
    if (receive.receivedBytes() != receive.data.bytes()) {
      cameShort(receive);
    }
    receive.data.clear();
    if (receive.combiner != null) {
      receive.combiner.operand.clear();
      receive.combiner = null;
    }
    return true;
  }

  /** Programs broadcast a text into a roomier buffer, and other MPIs let them. */
  private void cameShort(Receive receive) {
    long room = receive.data.bytes();
    if (arguments.collective == Collective.BCAST
        && receive.receivedBytes() > 0
        && room <= LENIENT_BCAST_BYTES
        && room == arguments.recv.part(0).bytes()
        && receive.data.isDense()
        && receive.data.startsWith(arguments.recv.part(0))) {
      shortBytes = receive.receivedBytes();
    } else {
      Failure why = shortMessage(receive);
      fail(why.errorClass(), why.detail(), null);
    }
  }

  static Failure shortMessage(Receive receive) {
    long bytes = receive.receivedBytes();
    return new Failure(
        bytes == 0 ? ErrorClass.OTHER : ErrorClass.COUNT,
        "rank %d sent %d bytes where %d were due; %sthe ranks' counts do not match"
            .formatted(
                receive.currentStatus().source(),
                bytes,
                receive.data.bytes(),
                bytes == 0 ? "the call failed on another rank, or " : ""),
        null);
  }

  /** Takes a step that needs no peer. */
  void work(Step step, Kit tools) {
    try {
      if (step instanceof Step.Copy copy) {
        copy(copy, tools);
      } else if (step instanceof Step.Combine combine && failure() == null) {
        view(combine.left(), tools.left, tools);
        view(combine.right(), tools.right, tools);
        view(combine.result(), tools.result, tools);
        Objects.requireNonNull(arguments.reduction).combine(tools.left, tools.right, tools.result);
      }
    } catch (RuntimeException | Error thrown) {
      if (step instanceof Step.Copy || arguments.op == null || arguments.op.isPredefined()) {
        fail(ErrorClass.BUFFER, "cannot use the buffer: " + thrown.getMessage(), thrown);
      } else {
        fail(
            thrown instanceof MpiException e ? e.errorClass() : ErrorClass.OP,
            "the operation threw " + thrown,
            thrown);
      }
    }
    tools.left.clear();
    tools.right.clear();
    tools.result.clear();
  }

  private void copy(Step.Copy copy, Kit tools) {
    long bytes = copy.from().bytes();
    long room = copy.to().bytes();
    if (bytes != room) {
      fail(
          bytes > room ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
          "this rank sends itself %d bytes, but receives %d".formatted(bytes, room),
          null);
    }
    view(copy.from(), tools.left, tools);
    view(copy.to(), tools.result, tools);
    Span.copy(tools.left, 0, tools.result, 0, Math.min(bytes, room));
  }

  /** Spans are clear between steps, so an empty region needs nothing. */
  private void view(Region region, Span target, Kit tools) {
    if (region.bytes() == 0) {
      return;
    }
    if (region.space() == Region.Space.SCRATCH) {
      target.set(tools.scratch, region.position(), region.bytes(), Plan.BYTES);
    } else {
      (region.space() == Region.Space.SEND ? arguments.send : arguments.recv).view(region, target);
    }
  }

  private Context route(boolean withinGroup) {
    if (!withinGroup) {
      return context;
    }
    if (ownGroup == null || ownGroup.id != context.id) {
      ownGroup = context.view(context.id, context.members);
    }
    return ownGroup;
  }

  private int tag(boolean withinGroup) {
    return withinGroup ? tag | Tags.WITHIN_GROUP : tag;
  }
}
