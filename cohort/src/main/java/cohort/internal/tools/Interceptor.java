package cohort.internal.tools;

import cohort.Comm;
import cohort.Message;
import cohort.ParallelFile;
import cohort.Pending;
import cohort.Request;
import cohort.Session;
import cohort.Spawned;
import cohort.Window;
import cohort.internal.engine.Requests;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows one rank's calls to the tools. It wraps a session, and then every handle that comes out of
 * a wrapped one, so it knows no call by name. Without a tool there is no interceptor.
 */
final class Interceptor {
  private static final List<Class<?>> HANDLES =
      List.of(
          Session.class,
          Comm.class,
          Window.class,
          ParallelFile.class,
          Request.class,
          Message.class);

  /** Too quick and too frequent to be worth a line. */
  private static final Set<String> QUERIES =
      Set.of("rank", "size", "world", "session", "memory", "isActive", "setProfiling");

  private static final ClassValue<Class<?>[]> PUBLIC_INTERFACES =
      new ClassValue<>() {
        @Override
        protected Class<?>[] computeValue(Class<?> type) {
          return ancestors(type)
              .filter(
                  each ->
                      each.isInterface()
                          && each.getPackageName().equals(Comm.class.getPackageName()))
              .distinct()
              .toArray(Class<?>[]::new);
        }
      };

  private final int rank;
  private final List<Tool> tools;

  /** One wrapper for each lasting handle, since users compare those. Guarded by itself. */
  private final Map<Object, WeakReference<Object>> wrappers = new WeakHashMap<>();

  private volatile boolean measured = true;

  Interceptor(int rank, List<Tool> tools) {
    this.rank = rank;
    this.tools = tools;
    measure(true);
  }

  private static Stream<Class<?>> ancestors(@Nullable Class<?> type) {
    return type == null
        ? Stream.empty()
        : Stream.concat(
            Stream.of(type),
            Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                .flatMap(Interceptor::ancestors));
  }

  void measure(boolean on) {
    measured = on;
    tools.forEach(tool -> tool.measuring(rank, on));
  }

  /** The library's own object behind a wrapper; anything else as it is. */
  static Object plain(Object handle) {
    return Proxy.isProxyClass(handle.getClass())
            && Proxy.getInvocationHandler(handle) instanceof Handler handler
        ? handler.target
        : handle;
  }

  private static boolean isHandle(@Nullable Object value) {
    return HANDLES.stream().anyMatch(type -> type.isInstance(value));
  }

  @Nullable Object wrap(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Optional<?> some when isHandle(some.orElse(null)) -> some.map(this::wrap);
      case List<?> list when !list.isEmpty() && isHandle(list.getFirst()) ->
          list.stream().map(this::wrap).toList();
      case Spawned spawned ->
          new Spawned((Comm) lasting(spawned.comm()), spawned.errorCodes(), spawned.children());
      case Request request -> proxy(request);
      default -> isHandle(value) ? lasting(value) : value;
    };
  }

  private Object lasting(Object handle) {
    synchronized (wrappers) {
      WeakReference<Object> known = wrappers.get(handle);
      Object wrapper = known == null ? null : known.get();
      if (wrapper == null) {
        wrapper = proxy(handle);
        wrappers.put(handle, new WeakReference<>(wrapper));
      }
      return wrapper;
    }
  }

  private Object proxy(Object handle) {
    return Proxy.newProxyInstance(
        Comm.class.getClassLoader(), PUBLIC_INTERFACES.get(handle.getClass()), new Handler(handle));
  }

  private @Nullable Object through(int index, Invocation call, Tool.Rest library) {
    return index == tools.size()
        ? library.proceed()
        : tools.get(index).around(call, () -> through(index + 1, call, library));
  }

  /** Stands between the user and one handle. */
  private final class Handler implements InvocationHandler, Requests.Wrapper {
    private final Object target;

    Handler(Object target) {
      this.target = target;
    }

    @Override
    public @Nullable Object invoke(
        Object proxy, Method method, @Nullable Object @Nullable [] given) {
      String name = method.getName();
      if (name.equals("toValueFuture")) {
        Pending<?> pending = (Pending<?>) proxy;
        return pending.toFuture().thenApply(_ -> pending.get());
      }
      @Nullable Object[] arguments = given == null ? new Object[0] : given;
      for (int i = 0; i < arguments.length; i++) {
        Object argument = arguments[i];
        arguments[i] = argument == null ? null : plain(argument);
      }
      if (method.getDeclaringClass() == Object.class) {
        return call(method, arguments);
      } else if (name.equals("setProfiling")) {
        measure(Boolean.TRUE.equals(arguments[0]));
      }
      Invocation call =
          new Invocation(
              rank,
              method.getDeclaringClass(),
              name,
              target,
              Arrays.asList(arguments),
              measured && !QUERIES.contains(name));
      return wrap(through(0, call, () -> call(method, arguments)));
    }

    private @Nullable Object call(Method method, @Nullable Object[] arguments) {
      try {
        return method.invoke(target, arguments);
      } catch (InvocationTargetException e) {
        switch (e.getCause()) {
          case RuntimeException unchecked -> throw unchecked;
          case Error error -> throw error;
          case null, default -> throw new IllegalStateException(e);
        }
      } catch (IllegalAccessException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }

    @Override
    @SuppressWarnings("unchecked") // No tool changes the result of a call on requests.
    public <T> T around(
        String name, @Nullable Request[] requests, Function<@Nullable Request[], T> library) {
      @Nullable Request[] own = requests.clone();
      for (int i = 0; i < own.length; i++) {
        Request request = own[i];
        own[i] = request == null ? null : (Request) plain(request);
      }
      Invocation call =
          new Invocation(
              rank, Request.class, name, null, new ArrayList<>(Arrays.asList(own)), measured);
      return (T) Objects.requireNonNull(through(0, call, () -> library.apply(own)));
    }
  }
}
