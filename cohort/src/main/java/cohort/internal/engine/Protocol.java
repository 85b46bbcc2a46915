package cohort.internal.engine;

import cohort.internal.transport.Frame;

/**
 * The frames that carry messages.
 *
 * <pre>
 * kind        a            b              c               d          payload
 * MESSAGE     context      source, tag    length or 0     send id    the first fragment
 * MORE        -            -              -               -          the next fragment
 * ANNOUNCE    context      source, tag    length          send id
 * GRANT       send id      receive id     bytes wanted    bytes that may be sent so far
 * DATA        receive id   -              -               -          the next fragment
 * BROKEN      receive id, or 0 for the MESSAGE under way: the sender cannot read its buffer
 * CREDIT      bytes
 * CANCEL      context      source, tag    -               send id
 * CANCELLED   send id
 * SHARE       send id
 * COPIED      receive id
 * KNOCK       context      source         a word for the server: see {@link Knocks}
 * REVOKE      context
 * NOTICE      words left   the next three words: see {@link Notices}
 * DEAD        job          process
 * </pre>
 *
 * <p>An <em>eager</em> message is a MESSAGE and as many MORE frames as it takes, with nothing
 * between them. Its length is 0 if it is all in the first frame. It has a send id only if it is
 * synchronous, and a GRANT of no bytes then answers it. It spends credit, which the receiver
 * returns once it holds the message no longer. A message that is too long or finds no credit goes
 * by <em>rendezvous</em>: ANNOUNCE, GRANT once a receive matches, then DATA. Within one process a
 * {@link Loan} takes over from the match.
 */
final class Protocol {
  static final int MESSAGE = 1;
  static final int MORE = 2;
  static final int ANNOUNCE = 3;
  static final int GRANT = 4;
  static final int DATA = 5;
  static final int BROKEN = 6;
  static final int CREDIT = 7;
  static final int CANCEL = 8;
  static final int CANCELLED = 9;
  static final int SHARE = 10;
  static final int COPIED = 11;
  static final int KNOCK = 12;
  static final int REVOKE = 20;
  static final int NOTICE = 21;
  static final int DEAD = 22;

  static final int EAGER_BYTES = 1 << 20;

  /** What one sender may have a receiver hold. */
  static final long CREDIT_BYTES = 6 << 20;

  static final long CREDIT_RETURN_BYTES = 1 << 20;

  private static final int ENVELOPE_CHARGE = 32;

  private Protocol() {}

  static long charge(long bytes) {
    return bytes + ENVELOPE_CHARGE;
  }

  /** The length of the message that a MESSAGE or an ANNOUNCE frame starts. */
  static long length(Frame frame) {
    return frame.c != 0 ? frame.c : frame.length;
  }

  static long envelope(int source, int tag) {
    return (long) source << 32 | Integer.toUnsignedLong(tag);
  }

  static int source(long envelope) {
    return (int) (envelope >> 32);
  }

  static int tag(long envelope) {
    return (int) envelope;
  }
}
