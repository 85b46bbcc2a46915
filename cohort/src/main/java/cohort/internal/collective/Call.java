package cohort.internal.collective;

import cohort.Buf;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Op;
import cohort.Parts;
import cohort.PersistentRequest;
import cohort.Request;
import cohort.internal.data.Plan;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Persistent;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one collective, and the three ways to set it going. The setters are small enough
 * to inline into the user's code, where a {@link Buf} then needs no memory, and they never throw.
 */
final class Call {
  final Side send = new Side();
  final Side recv = new Side();
  final Run run;

  Context context;
  Collective collective = Collective.BARRIER;
  String name = "";
  int root;
  @Nullable Op op;
  long @Nullable [] counts;
  @Nullable Neighbors neighbors;

  /** Set by {@link Checks}: the bound operation, and whether the two sides share memory. */
  @Nullable Reduction reduction;

  boolean overlaps;

  /** Two words, for a scalar and its result. */
  private @Nullable Span cells;

  private @Nullable Span resultCell;

  Call(Context context, Workshop workshop) {
    this.context = context;
    run = new Run(this, workshop);
  }

  /** Takes the endpoint's lock, which {@link #perform} releases. */
  static Call blocking(Context context, Collective collective) {
    return blocking(context, collective, collective.blockingName);
  }

  /** The same for a collective that serves the named call. */
  static Call blocking(Context context, Collective collective, String name) {
    Workshop workshop = Workshop.of(context);
    context.endpoint.lock();
    return workshop.borrowCall(context).named(context, collective, name);
  }

  static Call nonblocking(Context context, Collective collective) {
    return fresh(context, collective, collective.nonblockingName);
  }

  static Call persistent(Context context, Collective collective) {
    return fresh(context, collective, collective.persistentName);
  }

  static Call fresh(Context context, Collective collective, String name) {
    return new Call(context, Workshop.of(context)).named(context, collective, name);
  }

  @SuppressWarnings("ReferenceEquality") // Another copy of the name only costs the stores.
  private Call named(Context on, Collective what, String callName) {
    // A reference store pays the collector's barrier, and a loop mostly repeats its call.
    if (context != on || collective != what || name != callName) {
      context = on;
      collective = what;
      name = callName;
      run.reuseFor(on, callName);
    }
    root = 0;
    return this;
  }

  Call send(@Nullable Buf buf) {
    send.set(buf);
    return this;
  }

  Call recv(@Nullable Buf buf) {
    recv.set(buf);
    return this;
  }

  Call sendParts(@Nullable Parts parts) {
    send.set(parts);
    return this;
  }

  Call recvParts(@Nullable Parts parts) {
    recv.set(parts);
    return this;
  }

  Call root(int rank) {
    root = rank;
    return this;
  }

  Call op(@Nullable Op operation) {
    if (op != operation) {
      op = operation;
    }
    return this;
  }

  Call counts(long @Nullable [] elements) {
    counts = elements;
    return this;
  }

  Call among(Neighbors edges) {
    neighbors = edges;
    return this;
  }

  /** Sends one value, given by its bits. {@link #perform} returns those of the result. */
  Call scalar(long bits, Datatype type) {
    if (cells == null) {
      cells = Span.of(Buf.of(new long[2]));
    }
    cells.unpackWord(bits, Long.BYTES);
    send.span.set(cells, 0, 1, Plan.of(type));
    recv.span.set(cells, Long.BYTES, 1, Plan.of(type));
    send.state = Side.State.GIVEN;
    recv.state = Side.State.GIVEN;
    resultCell = recv.span;
    return this;
  }

  /** Runs a {@link #blocking} call to its end. */
  long perform() {
    Context on = context;
    boolean started = false;
    try {
      admit();
      takeTurn();
      on.inCollective = true;
      started = true;
      run.runAndUnlock();
      return resultCell == null ? 0 : resultCell.packWord();
    } finally {
      if (started) {
        on.inCollective = false;
      }
      // A wait can end early, as when the job ends. The run is then never lent again.
      if (run.isDone()) {
        forgetArguments();
        run.giveBack();
      }
    }
  }

  /** Ends a {@link #blocking} call without running it, and returns what it would have run. */
  Schedule planOnly() {
    try {
      admit();
      context.endpoint.unlock();
      return run.schedule();
    } finally {
      forgetArguments();
      run.giveBack();
    }
  }

  Request start() {
    context.endpoint.drive();
    context.endpoint.lock();
    admit();
    try {
      takeTurn();
      run.startLocked();
    } finally {
      context.endpoint.unlock();
    }
    return run;
  }

  PersistentRequest prepare() {
    context.endpoint.lock();
    admit();
    run.tag = Tags.nextPersistent(context);
    context.endpoint.unlock();
    return new Persistent(run);
  }

  private void takeTurn() {
    run.tag = Tags.next(context);
    run.ownsTag = true;
  }

  /** Checks the call and finds its schedule. If it throws, it has released the lock. */
  private void admit() {
    Endpoint endpoint = context.endpoint;
    boolean admitted = false;
    MpiException refusal;
    try {
      Checks.checkTurn(context);
      Checks.check(this);
      run.findSchedule();
      admitted = true;
      return;
    } catch (MpiException e) {
      refusal = e;
    } catch (ArithmeticException overflow) {
      refusal =
          new MpiException(ErrorClass.COUNT, "the buffers of all ranks are too large together");
    } finally {
      if (!admitted) {
        endpoint.unlock();
      }
    }
    throw context.error(refusal.errorClass(), name, String.valueOf(refusal.getMessage()));
  }

  private void forgetArguments() {
    send.clear();
    recv.clear();
    counts = null;
    neighbors = null;
    resultCell = null;
  }

  boolean isInter() {
    return context.targets != context.members;
  }

  /** The side that holds this rank's input. */
  Side input() {
    return send.isGiven() ? send : recv;
  }
}
