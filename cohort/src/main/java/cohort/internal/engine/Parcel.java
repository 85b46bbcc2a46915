package cohort.internal.engine;

import cohort.internal.transport.Outgoing;
import org.jspecify.annotations.Nullable;

/** Frames that wait in an {@link Outbox}: those of a send, or a single control frame. */
final class Parcel extends Outgoing {
  final @Nullable Send send;

  /** Whether it is in one of the outbox's queues. */
  boolean queued;

  Parcel(@Nullable Send send) {
    this.send = send;
  }
}
