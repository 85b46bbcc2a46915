package mpi;

import cohort.Mpi;
import cohort.Session;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The launcher's main class for a rank: runs the one that the first argument names. */
final class Start {
  private Start() {}

  public static void main(String[] args) throws Throwable {
    Class<?> program;
    Method main;
    try {
      program = Class.forName(args[0].replace('/', '.'), false, Start.class.getClassLoader());
      main = mainOf(program);
    } catch (ClassNotFoundException | NoSuchMethodException e) {
      System.err.println(
          "there is no class " + args[0] + " with a main method; give its folder or jar with -cp");
      System.exit(1);
      return;
    }
    List<String> words = new ArrayList<>(List.of(args).subList(1, args.length));
    try (Session session = Mpi.openSession()) {
      cohort.Group world = session.group(Session.WORLD);
      String device = session.group(Session.HOST).size() == world.size() ? "smpdev" : "niodev";
      words.addAll(0, List.of("" + world.rank(), "" + world.size(), device));
    }
    try {
      invoke(program, main, words.toArray(new String[0]));
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    // Programs forget to, and MPJ Express lets them.
    if (MPI.Initialized()) {
      awaitOtherThreads();
      MPI.Finalize();
    }
  }

  private static Method mainOf(Class<?> program) throws NoSuchMethodException {
    Method bare = null;
    for (Class<?> type = program; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals("main")) {
          if (Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class})) {
            return method;
          }
          bare = bare == null && method.getParameterCount() == 0 ? method : bare;
        }
      }
    }
    if (bare == null) {
      throw new NoSuchMethodException();
    }
    return bare;
  }

  private static void invoke(Class<?> program, Method main, String[] args)
      throws ReflectiveOperationException {
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = program.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
  }

  private static void awaitOtherThreads() throws InterruptedException {
    for (boolean waited = true; waited; ) {
      waited = false;
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (!thread.isDaemon() && !thread.equals(Thread.currentThread())) {
          thread.join();
          waited = true;
        }
      }
    }
  }
}
