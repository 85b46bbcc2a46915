package cohort.internal.engine;

import cohort.internal.transport.Frame;
import org.jspecify.annotations.Nullable;

/**
 * The short way for a message of at most 8 bytes, which needs no operation and no queue. Whatever
 * it declines is left to a {@link Send} or a {@link Receive}. The caller holds the endpoint's lock,
 * and names a real rank and a real tag.
 */
public final class WordMessages {
  private WordMessages() {}

  /** If false, nothing has happened. */
  public static boolean trySend(
      Context context, long contextId, int dest, int tag, long word, int bytes) {
    long envelope = Protocol.envelope(context.rank, tag);
    return context.obstacle(contextId) == null
        && context.peer(dest).outbox.trySendWord(contextId, envelope, word, bytes);
  }

  /**
   * The message that a receive would match now, if it is a word of exactly this length and is next
   * in its link. A caller that {@code waits} gives it a moment to come. It is received only if
   * {@link #consume} follows.
   */
  public static @Nullable Frame peek(
      Context context, long contextId, int source, int tag, int bytes, boolean waits) {
    return isClear(context, contextId)
        ? context.peer(source).directWord(contextId, Protocol.envelope(source, tag), bytes, waits)
        : null;
  }

  /** Whether a message that is still in its link can be the one that a receive matches. */
  static boolean isClear(Context context, long contextId) {
    return !context.endpoint.matcher.hasUnexpected() && context.obstacle(contextId) == null;
  }

  public static void consume(Context context, int source, int bytes) {
    context.peer(source).consumeDirect(bytes);
  }
}
