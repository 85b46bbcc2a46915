package cohort;

import cohort.internal.data.Plan;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** What {@link Buf} needs to know of the seven NIO buffer classes, which share no useful method. */
final class NioBuffers {
  private NioBuffers() {}

  static Datatype typeOf(Buffer buffer) {
    return switch (buffer) {
      case ByteBuffer _ -> Datatype.BYTE;
      case ShortBuffer _ -> Datatype.SHORT;
      case CharBuffer _ -> Datatype.CHAR;
      case IntBuffer _ -> Datatype.INT;
      case LongBuffer _ -> Datatype.LONG;
      case FloatBuffer _ -> Datatype.FLOAT;
      case DoubleBuffer _ -> Datatype.DOUBLE;
    };
  }

  private static ByteOrder orderOf(Buffer buffer) {
    return switch (buffer) {
      case ByteBuffer b -> b.order();
      case ShortBuffer b -> b.order();
      case CharBuffer b -> b.order();
      case IntBuffer b -> b.order();
      case LongBuffer b -> b.order();
      case FloatBuffer b -> b.order();
      case DoubleBuffer b -> b.order();
    };
  }

  /** The memory from position to limit, once it is known to suit the type. */
  static MemorySegment segment(Buffer buffer, Datatype type) {
    Plan plan = BufChecks.plan(type);
    BufChecks.carries(typeOf(buffer).primitive().carrier(), type);
    if (orderOf(buffer) != ByteOrder.nativeOrder() && plan.map().alignment() > 1) {
      throw new MpiException(
          ErrorClass.BUFFER,
          "Buf: a buffer in "
              + orderOf(buffer)
              + " order would be misread as "
              + type
              + "; call order(ByteOrder.nativeOrder()) on the ByteBuffer before you fill it");
    }
    if (buffer instanceof CharBuffer && !buffer.isDirect() && buffer.isReadOnly()) {
      return charSegment(buffer);
    }
    return MemorySegment.ofBuffer(buffer);
  }

  private static MemorySegment charSegment(Buffer buffer) {
    try {
      return MemorySegment.ofBuffer(buffer);
    } catch (IllegalArgumentException | UnsupportedOperationException e) {
      throw new MpiException(
          ErrorClass.BUFFER,
          "Buf: a CharBuffer that wraps a string has no memory; use toCharArray()",
          e);
    }
  }
}
