package cohort.internal.comm;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.internal.collective.OnBehalf;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Operation;
import cohort.internal.engine.Probe;
import java.util.function.Consumer;

/**
 * Passes a communicator's revocation on to the context in which one of its constructors talks. The
 * revoker may never make that call, and the others would wait for it for ever.
 */
public final class RevocationRelay implements Operation.Listener, AutoCloseable {
  private final Context child;

  /** Waits for a message that nobody sends, from this rank, so only a revocation ends it. */
  private final Probe sentry;

  public RevocationRelay(Context parent, Context child) {
    this.child = child;
    long unused = Context.mix(~parent.id, -1);
    sentry = new Probe(parent.view(unused, parent.members).aside(unused), "probe", false);
    sentry.expect(unused, parent.rank, 0);
    sentry.launch().whenDone(this);
  }

  /**
   * Collective over a new child, ahead of a call that must not be broken off halfway. Returns once
   * all have come, unless the parent is revoked first; the child itself stays as it is.
   */
  public static void awaitAll(Context parent, Context child, String call) {
    Buf own = Buf.of(new byte[1]);
    Buf table = Buf.of(new byte[child.members.size()]);
    Consumer<Context> round = lobby -> new OnBehalf(lobby, call).allgather(own, table);
    awaitAll(parent, child, round, round);
  }

  /**
   * The same at no cost, for a call that begins with two rounds of its own. Each must use the
   * context that it is given, and return on no rank before all have entered it.
   */
  public static void awaitAll(
      Context parent, Context child, Consumer<Context> first, Consumer<Context> second) {
    Context lobby = child.withId(ContextIds.of(child.id, "lobby"));
    try {
      try (var _ = new RevocationRelay(parent, lobby)) {
        first.accept(lobby);
      }
      // A rank that has relayed a revocation takes no part in this, so it fails on all or none.
      second.accept(lobby);
    } finally {
      lobby.free();
    }
  }

  @Override
  public void completed(Operation ended) {
    Failure why = ended.failure();
    if (why != null && why.errorClass() == ErrorClass.REVOKED) {
      child.endpoint.faults().revocations.revoke(child);
    }
  }

  @Override
  public void close() {
    sentry.cancel();
  }
}
