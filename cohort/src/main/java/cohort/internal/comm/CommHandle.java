package cohort.internal.comm;

import cohort.Attributes;
import cohort.Comm;
import cohort.Comparison;
import cohort.ErrorClass;
import cohort.ErrorHandler;
import cohort.Group;
import cohort.Info;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import org.jspecify.annotations.Nullable;

/**
 * What one rank keeps about a communicator beyond its context, and the local calls on that. A plain
 * duplicate allocates only this and the context, and the fields are not volatile, so that making
 * one takes no fence. Each holds an immutable value, or is set once under the monitor.
 */
public abstract class CommHandle implements Comm, ErrorCalls<Comm> {
  private final Context context;
  private final SessionHandle session;
  private final @Nullable Topology topology;
  private ErrorHandler<? super Comm> errorHandler = ErrorHandler.THROW;
  private String name = "";
  private Info hints = Info.EMPTY;
  private @Nullable Attributes attributes;

  protected CommHandle(Context context, SessionHandle session, @Nullable Topology topology) {
    this.context = context;
    this.session = session;
    this.topology = topology;
  }

  @Override
  public final Context context() {
    return context;
  }

  /** How the interfaces that implement a chapter's calls get here. */
  public final CommHandle handle() {
    return this;
  }

  @SuppressWarnings("ReferenceEquality") // An intracommunicator has one object in both roles.
  static boolean isInter(Context context) {
    return context.targets != context.members;
  }

  /** A user's handle on a new context, which inherits the error handler and the send buffer. */
  public final CommHandle child(Context of, @Nullable Topology shape) {
    CommHandle child = session.wrap(context.inheritedBy(of), shape);
    child.errorHandler = errorHandler;
    of.setErrorHandler(child);
    of.holdEndpoint();
    return child;
  }

  /**
   * This endpoint's context in an intracommunicator of members that include it. Its errors come
   * here.
   */
  public final Context among(long id, Members members) {
    return between(id, members, members);
  }

  /** The same on the local side of an intercommunicator. */
  @SuppressWarnings("ReferenceEquality") // An intracommunicator has one object in both roles.
  public final Context between(long id, Members local, Members remote) {
    Members members = share(local);
    Members targets = remote == local ? members : share(remote);
    // A search spares a new group the index that rankOf would build.
    int rank = members.asList().indexOf(context.endpoint.id);
    return context.inheritedBy(new Context(context.endpoint, id, rank, members, targets));
  }

  private Members share(Members members) {
    return members.asList().equals(context.members.asList())
        ? context.members
        : session.seat.recentGroups.share(members);
  }

  final CommHandle duplicate(Info knownHints) {
    CommHandle copy = child(context.withId(context.nextId()), topology).startWithHints(knownHints);
    if (attributes != null) {
      try {
        attributes.copyTo(this, copy);
      } catch (RuntimeException e) {
        copy.context.free();
        throw e;
      }
    }
    return copy;
  }

  /** For a handle that no other thread has yet. */
  final CommHandle startWithHints(Info knownHints) {
    hints = knownHints;
    return this;
  }

  final @Nullable Topology topology() {
    return topology;
  }

  final MemberGroup groupOf(Members members) {
    return new MemberGroup(members, context.endpoint.id);
  }

  @Override
  public final int rank() {
    context.checkUsable("rank");
    return context.rank;
  }

  @Override
  public final int size() {
    context.checkUsable("size");
    return context.members.size();
  }

  @Override
  public final Group group() {
    context.checkUsable("group");
    return groupOf(context.members);
  }

  @Override
  public final Group addressSpaceGroup() {
    context.checkUsable("addressSpaceGroup");
    return groupOf(context.members)
        .filter(member -> member.process().equals(context.endpoint.id.process()));
  }

  @Override
  public final Comparison compare(Comm other) {
    Checks checks = Checks.usable(context, "compare");
    if (!(other instanceof CommHandle that) || that.context.isFreed()) {
      throw checks.error(ErrorClass.COMM, "the other communicator is null or has been freed");
    }
    if (isInter(context) != isInter(that.context)) {
      return Comparison.UNEQUAL;
    }
    Comparison local = group().compare(that.group());
    Comparison remote = groupOf(context.targets).compare(groupOf(that.context.targets));
    Comparison worse = local.compareTo(remote) > 0 ? local : remote;
    return worse == Comparison.IDENT && context.id != that.context.id
        ? Comparison.CONGRUENT
        : worse;
  }

  @Override
  public final SessionHandle session() {
    return session;
  }

  @Override
  public final String name() {
    context.checkUsable("name");
    return name;
  }

  /** The name for a report, which a freed communicator has too. */
  public final String label() {
    return name;
  }

  @Override
  public final void setName(String name) {
    this.name = Checks.usable(context, "setName").present("the name", name);
  }

  @Override
  public final Info info() {
    context.checkUsable("info");
    return Hints.withDefaults(hints);
  }

  @Override
  public final void setInfo(Info hints) {
    Info known = Hints.known(Checks.usable(context, "setInfo"), hints);
    synchronized (this) {
      this.hints = this.hints.with(known.asMap());
    }
  }

  @Override
  public final Attributes attributes() {
    context.checkUsable("attributes");
    synchronized (this) {
      if (attributes == null) {
        attributes = new Attributes();
      }
      return attributes;
    }
  }

  @Override
  public final ErrorHandler<? super Comm> errorHandler() {
    return errorHandler;
  }

  @Override
  public final void setErrorHandler(ErrorHandler<? super Comm> handler) {
    errorHandler = Checks.usable(context, "setErrorHandler").present("the handler", handler);
  }

  @Override
  public final void free() {
    context.checkUsable("free");
    try {
      if (attributes != null) {
        attributes.clear(this);
      }
    } finally {
      if (!context.isFreed()) {
        context.free();
      }
    }
  }

  @Override
  public final void close() {
    if (!context.isFreed()) {
      free();
    }
  }

  @Override
  public final String toString() {
    return "%s (rank %d of %d)"
        .formatted(name.isEmpty() ? "communicator" : name, context.rank, context.members.size());
  }
}
