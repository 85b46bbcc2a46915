package cohort.internal.object;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cohort.Codec;
import cohort.ErrorClass;
import cohort.StandardCodec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Objects to packets and back. This runs users' code, so never under an endpoint's lock, and it
 * catches even errors: a deep list overflows the stack, and the other ranks must hear of that.
 */
final class Coding {
  private Coding() {}

  /** The packet of a primitive array is that very array. */
  static <T> Packet encode(@Nullable T value, Codec<T> codec, int rank) throws Fault {
    if (value == null) {
      return Packet.NULL;
    }
    try {
      if (codec instanceof StandardCodec<T>) {
        Packet plain = plain(value);
        return plain != null ? plain : new Packet(Kind.SERIALIZED, codec.encode(value));
      }
      return new Packet(
          Kind.ENCODED, Objects.requireNonNull(codec.encode(value), "the codec returned null"));
    } catch (Throwable e) {
      throw new Fault(
          ErrorClass.TYPE,
          "rank %d could not encode a %s: %s".formatted(rank, value.getClass().getTypeName(), e),
          e);
    }
  }

  private static @Nullable Packet plain(Object value) {
    return switch (value) {
      case byte[] array -> new Packet(Kind.BYTES, array);
      case short[] array -> new Packet(Kind.SHORTS, array);
      case char[] array -> new Packet(Kind.CHARS, array);
      case int[] array -> new Packet(Kind.INTS, array);
      case long[] array -> new Packet(Kind.LONGS, array);
      case float[] array -> new Packet(Kind.FLOATS, array);
      case double[] array -> new Packet(Kind.DOUBLES, array);
      case boolean[] array -> new Packet(Kind.BOOLEANS, array);
      case Integer number -> new Packet(Kind.INT, new int[] {number});
      case Long number -> new Packet(Kind.LONG, new long[] {number});
      case Double number -> new Packet(Kind.DOUBLE, new double[] {number});
      case String text -> string(text);
      default -> null;
    };
  }

  /** The round trip is copies and a comparison in bulk, and so beats a look at each char. */
  private static Packet string(String text) {
    byte[] narrow = text.getBytes(ISO_8859_1);
    return new String(narrow, ISO_8859_1).equals(text)
        ? new Packet(Kind.LATIN1_STRING, narrow)
        : new Packet(Kind.STRING, text.toCharArray());
  }

  /** The result may keep the packet's array. */
  @SuppressWarnings("NullAway") // The value is null only if the sender's was.
  static <T> T decode(Packet packet, Codec<T> codec, int source) throws Fault {
    Fault.check(packet);
    Kind kind = packet.kind();
    if (kind == Kind.NULL) {
      return null;
    }
    if ((kind == Kind.ENCODED) == (codec instanceof StandardCodec<T>)) {
      String how =
          kind == Kind.ENCODED
              ? "with a codec; receive it with one"
              : "without a codec; receive it by its class";
      throw new Fault(ErrorClass.TYPE, "the object from rank " + source + " was sent " + how, null);
    }
    try {
      return kind != Kind.SERIALIZED && codec instanceof StandardCodec<T> standard
          ? standard.cast(plainValue(packet))
          : codec.decode((byte[]) packet.array());
    } catch (Throwable e) {
      throw new Fault(
          ErrorClass.TYPE,
          "the object from rank %d could not be decoded: %s".formatted(source, e),
          e);
    }
  }

  private static Object plainValue(Packet packet) {
    Object array = packet.array();
    return switch (packet.kind()) {
      case INT -> ((int[]) array)[0];
      case LONG -> ((long[]) array)[0];
      case DOUBLE -> ((double[]) array)[0];
      case LATIN1_STRING -> new String((byte[]) array, ISO_8859_1);
      case STRING -> new String((char[]) array);
      default -> array;
    };
  }
}
