package cohort.internal.object;

import cohort.Buf;
import cohort.internal.engine.Context;
import java.nio.ByteBuffer;

/**
 * The message that stands for an object in the user's tag space.
 *
 * <pre>
 * 0        4           8         16
 * | magic  | body tag  | label   | the packet's array, if the body tag is 0
 * </pre>
 *
 * <p>A long array follows as a message of its own, the <em>body</em>, so that it moves from the
 * sender's array straight into the receiver's. Bodies travel in a {@link #space} apart, each under
 * a tag of its own, so no wildcard or other thread can take one.
 */
final class Head {
  /** The tag, in the bodies' space, of the heads that a reduction sends. */
  static final int REDUCTION_TAG = 0;

  private static final int MAGIC = 0xC0B1EC75;
  private static final int BODY_TAG = 4;
  private static final int LABEL = 8;
  private static final int DATA = 16;
  private static final int MOST_DATA = 1024;

  private Head() {}

  /** The context id of a communicator's bodies. */
  static long space(Context context) {
    return context.id ^ Context.OBJECTS;
  }

  static boolean holds(Buf data) {
    return data.bytes() <= MOST_DATA;
  }

  static boolean mayBe(long bytes) {
    return bytes >= DATA && bytes <= DATA + MOST_DATA;
  }

  static boolean is(byte[] message) {
    return mayBe(message.length) && ByteBuffer.wrap(message).getInt(0) == MAGIC;
  }

  /** The tag for a sender's body of this number. */
  static int tagOfBody(int number) {
    return 1 + (number & 0x3FFF_FFFF);
  }

  static byte[] holding(long label, Buf data) {
    byte[] head = write(label, 0, (int) data.bytes());
    data.pack(Buf.of(head), DATA);
    return head;
  }

  static byte[] announcing(long label, int bodyTag) {
    return write(label, bodyTag, 0);
  }

  private static byte[] write(long label, int bodyTag, int room) {
    return ByteBuffer.allocate(DATA + room).putInt(MAGIC).putInt(bodyTag).putLong(label).array();
  }

  static int bodyTag(byte[] head) {
    return ByteBuffer.wrap(head).getInt(BODY_TAG);
  }

  static long label(byte[] head) {
    return ByteBuffer.wrap(head).getLong(LABEL);
  }

  static void unpack(byte[] head, Buf data) {
    data.unpack(Buf.of(head), DATA);
  }
}
