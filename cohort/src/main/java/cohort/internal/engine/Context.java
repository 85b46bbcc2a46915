package cohort.internal.engine;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.data.Span;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One rank's share of a communicator, as the engine sees it: the id that keeps its messages apart,
 * whom its ranks name, and where its errors go.
 */
public final class Context {
  /** Added to an id, it gives the space for the communicator's collectives. */
  public static final long COLLECTIVE = 1;

  /** Flipped in an id, it gives the space for the messages that object calls add to the user's. */
  public static final long OBJECTS = 1L << 62;

  public final Endpoint endpoint;

  /** The same on all ranks. Even, and not 0. */
  public final long id;

  public final int rank;
  public final Members members;

  /** Whom a source or a destination names: the members, or an intercommunicator's other group. */
  public final Members targets;

  /**
   * The collective layer's: how many calls of each range of tags have come, and whether a blocking
   * one runs.
   */
  public int collectives;

  public int persistentCollectives;
  public boolean inCollective;

  /**
   * The space for collectives, and the ranks that take part if not all do. Validation changes both.
   */
  public long collectiveId;

  public @Nullable Living living;

  /** What this is a {@linkplain #view view} of, or null. */
  private @Nullable Context whole;

  private boolean failsWithCollectives;
  private @Nullable Standing standing;

  /** Users cannot revoke a window or a file: only a rank on which making it met a death does. */
  boolean servesHandle;

  private final int targetCount;

  /** Filled on first use, and shared with derived contexts. Guarded by the endpoint's lock. */
  private final @Nullable Peer[] peers;

  private @Nullable BufferedSends sendBuffer;
  private BufferedSends outerSendBuffer;
  private @Nullable Consumer<MpiException> errorHandler;
  private long derivedCount;
  private boolean freed;
  private boolean holdsEndpoint;
  private @Nullable Claim claim;

  /** How many partitioned requests have been made, by direction, peer and tag. */
  private @Nullable Map<Long, Long> partitioned;

  /** One for the user's handle, and one for each running task and each persistent request. */
  private int pins = 1;

  public Context(Endpoint endpoint, long id, int rank, Members members, Members targets) {
    this(endpoint, id, rank, members, targets, new Peer[targets.size()]);
  }

  private Context(
      Endpoint endpoint,
      long id,
      int rank,
      Members members,
      Members targets,
      @Nullable Peer[] peers) {
    this.endpoint = endpoint;
    this.id = id;
    this.rank = rank;
    this.members = members;
    this.targets = targets;
    this.peers = peers;
    targetCount = peers.length;
    collectiveId = id | COLLECTIVE;
    outerSendBuffer = endpoint.sendBuffer;
  }

  /** A context id from two numbers. With 63 bits, a collision is not to be expected. */
  public static long mix(long seed, long count) {
    long bits = seed + (count + 1) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
    bits = (bits ^ bits >>> 31) & ~COLLECTIVE;
    return bits != 0 ? bits : 2;
  }

  /** The id of the next child. Ranks agree on it, since they make children in the same order. */
  public long nextId() {
    return mix(id, derivedCount++);
  }

  /** A context of the same ranks, with this one's error handler. */
  public Context withId(long childId) {
    Context child = new Context(endpoint, childId, rank, members, targets, peers);
    child.living = living;
    if (holdsEndpoint || claim != null) {
      child.holdEndpoint();
    }
    return inheritedBy(child);
  }

  /**
   * Keeps the endpoint from reuse, and other jobs connected, until this new context, and those
   * {@linkplain #withId copied} from it, are freed and no longer pinned.
   */
  public void holdEndpoint() {
    holdsEndpoint = holdsEndpoint || endpoint.hold();
    Claim.Source claims = endpoint.engine.claims;
    if (claims != null && claim == null) {
      claim = claims.claimFor(this);
    }
  }

  /** Leaves it to the caller to release this context's claim, if it has one. */
  public @Nullable Claim takeClaim() {
    Claim taken = claim;
    claim = null;
    return taken;
  }

  /** For a context that is never freed. */
  public void letGoOfEndpoint() {
    if (holdsEndpoint) {
      holdsEndpoint = false;
      endpoint.letGo();
    }
    if (claim != null) {
      claim.release();
      claim = null;
    }
  }

  /**
   * The id under which the next partitioned send, or receive, with this peer and tag talks to its
   * match. Both count in the order of their calls, so they agree without a word.
   */
  synchronized long nextPartitionedId(boolean sending, int peer, int tag) {
    if (partitioned == null) {
      partitioned = new HashMap<>();
    }
    long serial = partitioned.merge(Protocol.envelope(peer, sending ? tag : ~tag), 1L, Long::sum);
    return mix(mix(~id, tag), serial);
  }

  /** Gives a new context what children inherit, and returns it. */
  public Context inheritedBy(Context child) {
    child.errorHandler = errorHandler;
    if (child.endpoint == endpoint) {
      child.outerSendBuffer = outerSendBuffer;
    }
    return child;
  }

  /** The handler sees each error before it is thrown, never under the endpoint's lock. */
  public void setErrorHandler(@Nullable Consumer<MpiException> handler) {
    errorHandler = handler;
  }

  /** The user's handle that this context's errors go to, if any. */
  public @Nullable Object owner() {
    return errorHandler;
  }

  /** Names the buffer to use when this context's own is not attached, such as a session's. */
  public void setOuterSendBuffer(BufferedSends outer) {
    outerSendBuffer = outer;
  }

  public synchronized BufferedSends ownSendBuffer() {
    if (sendBuffer == null) {
      sendBuffer = new BufferedSends(outerSendBuffer);
    }
    return sendBuffer;
  }

  synchronized BufferedSends sendBufferInUse() {
    return (sendBuffer != null ? sendBuffer : outerSendBuffer).inUse();
  }

  /**
   * Drops the collective messages with a tag, until the endpoint's next such call. Under its lock.
   */
  public void abandonCollective(int tag) {
    endpoint.matcher.abandon(collectiveId, tag);
  }

  /** A context for a part of this one's collectives, which fails whenever they do. */
  @SuppressWarnings("ReferenceEquality") // An intracommunicator has one object in both roles.
  public Context view(long viewId, Members viewTargets) {
    Context view =
        new Context(
            endpoint,
            viewId,
            rank,
            members,
            viewTargets,
            viewTargets == targets ? peers : new Peer[viewTargets.size()]);
    view.whole = this;
    view.failsWithCollectives = true;
    return inheritedBy(view);
  }

  /** A context for other messages among these ranks, which a revocation of this one ends too. */
  public Context aside(long asideId) {
    Context aside = view(asideId, targets);
    aside.failsWithCollectives = false;
    return aside;
  }

  /** Under the endpoint's lock. */
  public Standing standing() {
    if (whole != null) {
      return whole.standing();
    }
    if (standing == null) {
      standing = new Standing(this);
    }
    return standing;
  }

  /** Why nothing can move in one of this context's spaces, or null. Under the endpoint's lock. */
  @Nullable Failure obstacle(long space) {
    return endpoint.faultCount == 0 ? null : standing().obstacle(space, isCollective(space));
  }

  boolean isCollective(long space) {
    return failsWithCollectives || (space & COLLECTIVE) != 0;
  }

  /** Why no collective can start, or null. Under the endpoint's lock. */
  public @Nullable Failure refusalOfCollective() {
    return endpoint.faultCount == 0 ? null : standing().refusalOfCollective();
  }

  /** Ranks may have failed in different calls, so all that they count starts afresh. */
  void restartCollectives(Living survivors, long freshId) {
    living = survivors;
    collectiveId = freshId | COLLECTIVE;
    collectives = 0;
    persistentCollectives = (int) (freshId >>> Integer.SIZE);
    derivedCount = freshId;
  }

  /** The ranks that are known to be dead. Takes the endpoint's lock. */
  public BitSet deadRanks() {
    endpoint.lock();
    try {
      return standing().dead();
    } finally {
      endpoint.unlock();
    }
  }

  /** A new child for a window or a file, which needs even the ranks that validation has excused. */
  public Context nextForHandle() {
    Context child = withId(nextId());
    child.living = null;
    child.servesHandle = true;
    return child;
  }

  public void revoke() {
    endpoint.lock();
    try {
      endpoint.faults().revocations.revoke(this);
      endpoint.progress.sweep();
    } finally {
      endpoint.unlock();
    }
  }

  public boolean isFreed() {
    return freed;
  }

  /** Refuses further calls. Operations that have started go on. */
  public void free() {
    endpoint.lock();
    try {
      freed = true;
      unpin();
    } finally {
      endpoint.unlock();
    }
  }

  /** Keeps a freed context's messages for something that may yet post a receive. */
  public void pin() {
    pins++;
  }

  public void unpin() {
    if (--pins == 0) {
      endpoint.matcher.forget(id);
      if (collectiveId != (id | COLLECTIVE)) {
        endpoint.faults().close(collectiveId);
      }
      if (standing != null) {
        endpoint.faults().notices.tellOfFreeing(this);
      }
      letGoOfEndpoint();
    }
  }

  Peer peer(int target) {
    Peer peer = peers[target];
    if (peer == null) {
      peer = endpoint.peer(targets.get(target));
      peers[target] = peer;
    }
    return peer;
  }

  public void checkUsable(String call) {
    if (freed) {
      throw error(ErrorClass.COMM, call, "the communicator has been freed");
    }
  }

  public void checkSend(String call, int dest, int tag) {
    if (freed || dest < 0 || dest >= targetCount || tag < 0) {
      checkUnusual(call, "destination", dest, tag, false);
    }
  }

  public void checkReceive(String call, int source, int tag) {
    if (freed || source < Comm.ANY_SOURCE || source >= targetCount || tag < Comm.ANY_TAG) {
      checkUnusual(call, "source", source, tag, true);
    }
  }

  public void checkWritable(String call, Buf buf) {
    if (Span.isReadOnly(buf)) {
      throw readOnly(call);
    }
  }

  MpiException readOnly(String call) {
    return error(ErrorClass.BUFFER, call, "the receive buffer is read-only");
  }

  private void checkUnusual(String call, String role, int target, int tag, boolean wildcards) {
    checkUsable(call);
    boolean special = target == Comm.PROC_NULL || (wildcards && target == Comm.ANY_SOURCE);
    if (!special && (target < 0 || target >= targetCount)) {
      throw error(
          ErrorClass.RANK,
          call,
          "the %s is %d, but the ranks are 0 to %d".formatted(role, target, targetCount - 1));
    }
    if (tag < 0 && !(wildcards && tag == Comm.ANY_TAG)) {
      throw error(ErrorClass.TAG, call, "the tag is " + tag + ", but must be 0 or more");
    }
  }

  public MpiException error(ErrorClass errorClass, String call, String detail) {
    return error(errorClass, call, detail, null);
  }

  /** Makes an exception and shows it to the error handler. The caller holds no lock, and throws. */
  public MpiException error(
      ErrorClass errorClass, String call, String detail, @Nullable Throwable cause) {
    MpiException error =
        Failure.exception(errorClass, call + " on rank " + rank + ": " + detail, cause);
    if (errorHandler != null) {
      errorHandler.accept(error);
    }
    return error;
  }
}
