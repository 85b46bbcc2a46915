package cohort.internal.transport;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One endpoint's attachment to a transport. Only the holder of that endpoint's lock uses it. */
public interface Port {
  /** The endpoint's side of a port. */
  interface Listener {
    /** From within {@link #poll}: a peer has opened a link, which {@link #link} now returns. */
    void linked(Port port, EndpointId peer);

    /** From any thread, after {@link #arm}: something may have happened. Takes no lock. */
    void wake();

    /** Whether the host has more endpoints than cores. */
    default boolean isCrowded() {
      return false;
    }

    /** From within an offer: whether the frame may wait, to leave together with later ones. */
    default boolean mayHold() {
      return false;
    }

    /** From within an offer: the frame waits for {@link #flush}, or for about a millisecond. */
    default void held() {}

    /**
     * From within {@link Link#peek}: the memory in which the next frame's payload will be stored,
     * unchanged, or null. The transport may then {@linkplain Frame#hasLanded put it there itself}.
     */
    default @Nullable MemorySegment landing(EndpointId peer, Frame header) {
      return null;
    }
  }

  /** The one link to a peer. It costs little until the first frame. */
  Link link(EndpointId peer);

  /** Does what belongs to no link, such as accepting new ones, and returns the work done. */
  int poll();

  /** Spends a moment, which the caller would spin away, on making later sends faster. */
  default void prepare() {}

  /** Sends the frames that were {@linkplain Listener#held held}. */
  default void flush() {}

  /**
   * Asks for one {@link Listener#wake} when a frame or a link arrives or, if {@code stalled}, when
   * a full link has room again. The caller polls once more before it sleeps. A frame that is being
   * sent at this very moment may wake nobody, so the first sleep after arming must be short.
   *
   * @return whether the port was armed like this already, and a wake-up can be relied on
   */
  boolean arm(boolean stalled);

  /** Spares the senders the cost of a wake-up that nobody needs any more. */
  void disarm();

  /** Drops the links to a process that the transport {@linkplain Transport#hasLost has lost}. */
  void forget(ProcessId process);
}
