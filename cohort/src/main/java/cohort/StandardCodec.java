package cohort;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.invoke.MethodType;

/**
 * The codec of the {@link ObjectMessages} that name a class, or nothing: the JDK's serialization,
 * under the JVM's serialization filter. Messages skip it for primitive arrays of one or two
 * dimensions, strings, and boxed ints, longs and doubles.
 *
 * <p>A class is looked for with the loaders of the calling code, innermost first, then with that of
 * {@code type}, then with the thread's context loader.
 *
 * @param <T> the type of the objects
 * @param type what a decoded object must be an instance of; a primitive stands for its box
 */
public record StandardCodec<T>(Class<? super T> type) implements Codec<T> {
  /** Checks that there is a type. */
  @SuppressWarnings("unchecked") // int.class is a Class<Integer>.
  public StandardCodec {
    if (type == null) {
      throw new MpiException(ErrorClass.TYPE, "the class of an object message is null");
    }
    if (type.isPrimitive()) {
      type = (Class<? super T>) MethodType.methodType(type).wrap().returnType();
    }
  }

  @Override
  public byte[] encode(T value) throws IOException {
    byte[] rows = Rows.encode(value);
    if (rows != null) {
      return rows;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  @Override
  public T decode(byte[] bytes) throws IOException, ClassNotFoundException {
    if (Rows.areIn(bytes)) {
      return cast(Rows.decode(bytes));
    }
    try (CallersObjectStream in = new CallersObjectStream(new ByteArrayInputStream(bytes), type)) {
      return cast(in.readObject());
    }
  }

  /**
   * The value as a {@code T}.
   *
   * @throws ClassCastException if it is no instance of {@link #type}
   */
  @SuppressWarnings("unchecked") // Type arguments, as of a List<String>, cannot be checked.
  public T cast(Object value) {
    if (value != null && !type.isInstance(value)) {
      throw new ClassCastException(
          "it is a %s, not a %s".formatted(value.getClass().getTypeName(), type.getTypeName()));
    }
    return (T) value;
  }
}
