package cohort.internal.comm;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.ErrorCodes;
import cohort.ErrorHandler;
import cohort.GeneralizedRequest;
import cohort.Group;
import cohort.Info;
import cohort.MpiException;
import cohort.SendBuffer;
import cohort.Session;
import cohort.internal.engine.BufferedSends;
import cohort.internal.engine.Claim;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.transport.EndpointId;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One endpoint's {@link Session}. The runtime adds the classes of its communicators. */
public abstract class SessionHandle implements Session, ErrorCalls<Session> {
  protected final Seat seat;

  /**
   * The parent of this session's communicators. It never communicates, and its errors come here.
   */
  private final CommHandle root;

  private final CommHandle self;
  private final BufferedSends sendBuffer;
  private final Object makingWorld = new Object();
  private final AtomicBoolean closing = new AtomicBoolean();
  private volatile @Nullable CommHandle world;
  private volatile ErrorHandler<? super Session> errorHandler = ErrorHandler.THROW;
  private volatile boolean closed;

  @SuppressWarnings("this-escape") // The handles only store the session, and wrap reads no field.
  protected SessionHandle(Seat seat) {
    this.seat = seat;
    EndpointId id = seat.endpoint.id;
    Context context =
        new Context(seat.endpoint, ContextIds.fresh(id), seat.rank, seat.everyone, seat.everyone);
    sendBuffer = new BufferedSends(seat.endpoint.sendBuffer);
    context.setOuterSendBuffer(sendBuffer);
    context.setErrorHandler(this);
    root = wrap(context, null);
    self = root.child(root.among(context.nextId(), seat.alone()), null);
    self.setName("MPI_COMM_SELF");
    // Nobody closes an added endpoint's session: it lasts while the other communicators do.
    self.context().letGoOfEndpoint();
  }

  /** A bare handle on a context, of the class that suits the topology. */
  protected abstract CommHandle wrap(Context context, @Nullable Topology topology);

  /** A session that its process does not wait for. */
  protected abstract SessionHandle detached(Seat other);

  /** The first handle of an endpoint that this one has added, in a session of its own. */
  final CommHandle welcome(Context context) {
    return detached(seat.beside(context.endpoint)).root.child(context, null);
  }

  /**
   * Collective over both sides of a bridge: lets all their processes reach each other, and keeps
   * their jobs connected at least until the claim is released.
   */
  protected abstract Claim connect(Bridge.Crossing crossing);

  /** Called once, when the session has closed. */
  protected abstract void released();

  /**
   * Makes the world without a word, for a session that every rank opens with this serial number.
   */
  protected final void presetWorld(long serial) {
    long id = Context.mix(seat.endpoint.id.process().job(), serial);
    setWorld(root.child(root.context().withId(id), null));
  }

  /** Whether a group has every rank that the job started with. */
  public final boolean spansJob(Members members) {
    return members.size() >= seat.everyone.size()
        && seat.everyone.asList().stream().allMatch(rank -> members.rankOf(rank) >= 0);
  }

  private CommHandle setWorld(CommHandle made) {
    made.setName("MPI_COMM_WORLD");
    world = made;
    return made;
  }

  @Override
  public final Context context() {
    return root.context();
  }

  @Override
  public final Comm world() {
    synchronized (makingWorld) {
      CommHandle made = world;
      if (made != null) {
        return made;
      }
      Checks checks = checkOpen("world");
      if (seat.everyone.rankOf(seat.endpoint.id) < 0) {
        throw checks.error(
            ErrorClass.SESSION, "this endpoint came from createEndpoints, and is not in the world");
      }
      return setWorld(
          Meeting.create(root, checks.call(), ContextIds.of(0, "world"), seat.everyone));
    }
  }

  @Override
  public final CommHandle self() {
    return self;
  }

  @Override
  public final List<String> processSets() {
    checkOpen("processSets");
    return Seat.PROCESS_SETS;
  }

  @Override
  public final Info processSetInfo(String name) {
    return Info.of("mpi_size", Integer.toString(processSet("processSetInfo", name).size()));
  }

  @Override
  public final Group group(String processSet) {
    return processSet("group", processSet);
  }

  private Group processSet(String call, String name) {
    Checks checks = checkOpen(call);
    return seat.processSet(checks.present("the name", name))
        .orElseThrow(
            () ->
                checks.error(
                    ErrorClass.ARG,
                    "%s is not among the process sets %s",
                    name,
                    Seat.PROCESS_SETS));
  }

  @Override
  public final Comm createFromGroup(Group group, String tag) {
    Checks checks = checkOpen("createFromGroup");
    return Meeting.create(root, checks.call(), place(checks, tag), ownGroup(checks, group));
  }

  @Override
  public final Comm createIntercommFromGroups(
      Group local, int localLeader, Group remote, int remoteLeader, String tag) {
    Checks checks = checkOpen("createIntercommFromGroups");
    Members members = ownGroup(checks, local);
    checks.rank("the local leader", localLeader, members.size());
    long place = place(checks, tag);
    return Bridge.build(
        root,
        Meeting.open(root, place, members),
        checks.call(),
        localLeader,
        offer -> Bridge.trade(lineTo(members, remote, remoteLeader, place), 0, 0, offer));
  }

  /** The context of two leaders alone. A sum is the same for both. */
  private Context lineTo(Members local, Group remote, int remoteLeader, long place) {
    if (!(remote instanceof MemberGroup other)) {
      throw new MpiException(ErrorClass.GROUP, "the leader's remote group is " + remote);
    }
    Bridge.checkRemoteLeader(local, other.members, remoteLeader);
    EndpointId partner = other.members.get(remoteLeader);
    long id =
        Context.mix(ContextIds.of(place, seat.endpoint.id) + ContextIds.of(place, partner), 0);
    return root.between(id, seat.alone(), new Members(List.of(partner)));
  }

  /** Nothing of the session goes into it, since ranks open theirs in any order. */
  private static long place(Checks checks, String tag) {
    return ContextIds.of(0, checks.call() + " " + checks.present("the tag", tag));
  }

  private Members ownGroup(Checks checks, Group group) {
    Members members = checks.members(group);
    if (members.rankOf(seat.endpoint.id) < 0) {
      throw checks.error(ErrorClass.GROUP, "this rank is not in the %s; only members call", group);
    }
    return members;
  }

  @Override
  public final SendBuffer sendBuffer() {
    return sendBuffer.handle(checkOpen("sendBuffer").context());
  }

  @Override
  public final GeneralizedRequest startRequest(Consumer<GeneralizedRequest> onCancel) {
    return new UserRequest(
        root.context(), checkOpen("startRequest").present("the callback", onCancel));
  }

  @Override
  public final Info info() {
    checkOpen("info");
    return Hints.MEMORY_KINDS.with("thread_level", "MPI_THREAD_MULTIPLE");
  }

  @Override
  public final Info environment() {
    return seat.environment();
  }

  @Override
  public final int appNumber() {
    return seat.job.appNumber();
  }

  @Override
  public final int universeSize() {
    return seat.job.universeSize();
  }

  @Override
  public final ErrorCodes errorCodes() {
    return seat.errorCodes;
  }

  @Override
  public final ErrorHandler<? super Session> errorHandler() {
    return errorHandler;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The predefined handlers are constants.
  public final void setErrorHandler(ErrorHandler<? super Session> handler) {
    errorHandler = checkOpen("setErrorHandler").present("the handler", handler);
    Object given = handler;
    root.setErrorHandler(
        given == ErrorHandler.FATAL
            ? ErrorHandler.FATAL
            : given == ErrorHandler.ABORT ? ErrorHandler.ABORT : ErrorHandler.THROW);
  }

  @Override
  public final boolean isClosed() {
    return closed;
  }

  @Override
  public final void close() {
    if (!closing.compareAndSet(false, true)) {
      return;
    }
    // Resources close last to first, and each does even if another's callback throws.
    try (Comm _ = world;
        Comm _ = self) {
      // Closing them is all.
    } finally {
      closed = true;
      released();
    }
  }

  public final Checks checkOpen(String call) {
    Checks checks = new Checks(root.context(), call);
    if (closed) {
      throw checks.error(ErrorClass.SESSION, "the session has been closed");
    }
    return checks;
  }
}
