package cohort.internal.engine;

import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import cohort.internal.transport.Outgoing;
import org.jspecify.annotations.Nullable;

/** The link to a process that is dead, or about to be declared so: always full and always empty. */
final class NoLink implements Link {
  @Override
  public boolean offerWord(int kind, long a, long b, long word, int length) {
    return false;
  }

  @Override
  public boolean offer(Outgoing outgoing) {
    return false;
  }

  @Override
  public @Nullable Frame peek() {
    return null;
  }

  @Override
  public void consume() {
    throw new IllegalStateException("no frame was peeked");
  }
}
