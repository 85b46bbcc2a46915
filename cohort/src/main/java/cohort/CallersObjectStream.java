package cohort;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds classes as the code that called Cohort would. A plain stream would ask Cohort's own loader,
 * which cannot see the classes of a source-file program, a notebook or a plug-in.
 */
final class CallersObjectStream extends ObjectInputStream {
  private static final StackWalker STACK =
      StackWalker.getInstance(
          Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.DROP_METHOD_INFO));

  private final Class<?> expected;

  CallersObjectStream(InputStream in, Class<?> expected) throws IOException {
    super(in);
    this.expected = expected;
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass description)
      throws IOException, ClassNotFoundException {
    String name = description.getName();
    if (name.equals(expected.getName())) {
      return expected;
    }
    boolean ofTheJdk = name.startsWith("java.") || (name.startsWith("[") && !name.endsWith(";"));
    Optional<Class<?>> found = ofTheJdk ? Optional.empty() : find(name);
    return found.isPresent() ? found.get() : super.resolveClass(description);
  }

  @Override
  @SuppressWarnings("deprecation") // The stream needs the class, and makes the instance itself.
  protected Class<?> resolveProxyClass(String[] names) throws ClassNotFoundException {
    Class<?>[] interfaces = new Class<?>[names.length];
    ClassLoader loader = null;
    for (int i = 0; i < names.length; i++) {
      String name = names[i];
      interfaces[i] = find(name).orElseThrow(() -> new ClassNotFoundException(name));
      if (loader == null
          || !Modifier.isPublic(interfaces[i].getModifiers())
          || !sees(loader, name)) {
        loader = interfaces[i].getClassLoader();
      }
    }
    return Proxy.getProxyClass(loader, interfaces);
  }

  /** A loop, since a stream's many stages take the JIT seconds, and each message comes this way. */
  private Optional<Class<?>> find(String name) {
    return STACK
        .walk(frames -> findOnStack(frames.iterator(), name))
        .or(() -> load(expected.getClassLoader(), name))
        .or(() -> load(Thread.currentThread().getContextClassLoader(), name));
  }

  private static Optional<Class<?>> findOnStack(
      Iterator<StackWalker.StackFrame> frames, String name) {
    Optional<Class<?>> found = Optional.empty();
    ClassLoader tried = null;
    while (found.isEmpty() && frames.hasNext()) {
      Class<?> caller = frames.next().getDeclaringClass();
      ClassLoader loader = caller.getClassLoader();
      if (loader != null && !loader.equals(tried) && !isOnTheWayHere(caller)) {
        tried = loader;
        found = load(loader, name);
      }
    }
    return found;
  }

  private static boolean isOnTheWayHere(Class<?> type) {
    return type == CallersObjectStream.class
        || type == StandardCodec.class
        || type == ObjectMessages.class
        || type.getName().startsWith("cohort.internal.");
  }

  private static boolean sees(ClassLoader loader, String name) {
    return load(loader, name).isPresent();
  }

  private static Optional<Class<?>> load(@Nullable ClassLoader loader, String name) {
    try {
      return Optional.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException tryTheNextLoader) {
      return Optional.empty();
    }
  }
}
