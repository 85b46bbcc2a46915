package cohort.internal.data;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes copies of a template class, one for each key. A copy is a hidden class that decodes its key
 * into static constants, so the JIT compiles it apart, with its own profile, and folds away every
 * branch on them. This is how a kernel is written once and yet runs as if written for one type.
 *
 * <p>A kernel that makes segment views is one method of more than 325 bytes of bytecode, which the
 * JIT never inlines. Inlined deep in a caller, it could run out of budget before the views' own
 * constructors, and then be slow and allocate. A test holds the size.
 */
final class Specialiser<T> {
  private static final int BUCKET_BITS = 8;

  private record Entry<T>(long key, T copy, @Nullable Entry<T> next) {}

  private final Class<T> type;
  private final byte[] template;

  /** Read without a lock: entries are immutable, and a reader that misses one looks again. */
  @SuppressWarnings("unchecked")
  private final @Nullable Entry<T>[] buckets = (Entry<T>[]) new Entry<?>[1 << BUCKET_BITS];

  Specialiser(Class<T> type, Class<? extends T> template) {
    this.type = type;
    String file = template.getName().replace('.', '/') + ".class";
    try (InputStream in = template.getModule().getResourceAsStream(file)) {
      this.template = Objects.requireNonNull(in, file).readAllBytes();
    } catch (IOException e) {
      throw new IllegalStateException("cannot read " + file, e);
    }
  }

  /** The key of the copy that made {@code lookup}. */
  static long keyOf(MethodHandles.Lookup lookup) {
    try {
      return MethodHandles.classData(lookup, ConstantDescs.DEFAULT_NAME, Long.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a kernel cannot read its key", e);
    }
  }

  T get(long key) {
    T copy = find(key);
    return copy != null ? copy : define(key);
  }

  private @Nullable T find(long key) {
    for (Entry<T> entry = buckets[bucket(key)]; entry != null; entry = entry.next) {
      if (entry.key == key) {
        return entry.copy;
      }
    }
    return null;
  }

  private static int bucket(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - BUCKET_BITS));
  }

  private synchronized T define(long key) {
    T copy = find(key);
    if (copy != null) {
      return copy;
    }
    try {
      Class<?> made =
          MethodHandles.lookup().defineHiddenClassWithClassData(template, key, true).lookupClass();
      copy = type.cast(made.getDeclaredConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a kernel", e);
    }
    buckets[bucket(key)] = new Entry<>(key, copy, buckets[bucket(key)]);
    return copy;
  }
}
