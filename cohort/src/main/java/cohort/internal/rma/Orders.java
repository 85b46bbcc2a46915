package cohort.internal.rma;

import cohort.internal.data.Memory;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;

/**
 * A window's messages. An order goes to a target's {@link Agent} as a knock with its length in
 * words, and a message of those words:
 *
 * <pre>
 * 0 KIND      1 FIRST     2 SECOND     3 THIRD       4 ROWS    5 and on
 * PUT, GET    bytes       -            -             words     {@link Pieces}, then PUT's data
 * UPDATE,     bytes       update       expected      words     pieces, then the operands
 *  FETCH
 * CHECK       -           -            -             words     pieces, which stay untouched
 * LONG_PUT    bytes       -            -             words     one piece; the data is a message
 * LONG_GET    bytes       -            -             words     one piece
 * LOCK        word        obstacles    delta
 * HOLDERS     word
 * STILLNESS
 * </pre>
 *
 * <p>Each order gets one reply, in order. Replies have a context id of their own, and their tag is
 * {@link #DONE} or the code of an error class.
 */
final class Orders {
  static final int PUT = 0;
  static final int GET = 1;
  static final int UPDATE = 2;
  static final int FETCH = 3;
  static final int CHECK = 4;
  static final int LONG_PUT = 5;
  static final int LONG_GET = 6;
  static final int LOCK = 7;
  static final int HOLDERS = 8;
  static final int STILLNESS = 9;

  static final int KIND = 0;
  static final int FIRST = 1;
  static final int SECOND = 2;
  static final int THIRD = 3;
  static final int ROWS = 4;
  static final int HEADER = 5;

  static final int ORDER_TAG = 0;
  static final int DATA_TAG = 1;
  static final int POST_TAG = 2;
  static final int COMPLETE_TAG = 3;
  static final int DONE = 0;

  private Orders() {}

  static long replyId(long windowId) {
    return Context.mix(windowId, -2);
  }

  static int words(long bytes) {
    return Math.toIntExact((bytes + 7) / 8);
  }

  /** Points a span at bytes of an order or a reply, and returns it. */
  static Span view(Span span, long[] words, long from, long length) {
    span.set(Memory.LONGS, words, from, length, Plan.BYTES);
    return span;
  }

  /** The byte at which an order's data starts. */
  static long dataAt(long[] order) {
    return 8 * (HEADER + order[ROWS]);
  }
}
