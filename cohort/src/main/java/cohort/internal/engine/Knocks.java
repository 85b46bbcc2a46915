package cohort.internal.engine;

import java.util.HashMap;
import java.util.Map;

/**
 * Lets an upper layer serve requests that its user never waits for. A standing wildcard receive
 * would slow all other messages; instead, the sender knocks, and the server then receives from it.
 * Guarded by the endpoint's lock.
 */
public final class Knocks {
  /** Called while a frame is being delivered: it may post a receive, but must send nothing. */
  public interface Server {
    void knocked(int source, long word);
  }

  private final Map<Long, Server> servers = HashMap.newHashMap(0);

  Knocks() {}

  public void serve(Context context, Server server) {
    servers.put(context.id, server);
  }

  public void stopServing(Context context) {
    servers.remove(context.id);
  }

  /** Announces a message that the caller sends next, before it releases the endpoint's lock. */
  public static void knock(Context context, int target, long word) {
    context.endpoint.mayHold = true;
    try {
      context.peer(target).outbox.control(Protocol.KNOCK, context.id, context.rank, word, 0);
    } finally {
      context.endpoint.mayHold = false;
    }
  }

  void deliver(long context, int source, long word) {
    Server server = servers.get(context);
    if (server != null) {
      server.knocked(source, word);
    }
  }
}
