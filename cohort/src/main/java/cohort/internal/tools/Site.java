package cohort.internal.tools;

import java.util.List;
import java.util.Objects;

/** Where a thread is in the user's program: the call that it made into Cohort, and from where. */
record Site(String call, String place) {
  /** With them goes the package of the API itself. */
  private static final List<String> LIBRARIES =
      List.of("cohort.internal.", "mpi.", "java.", "jdk.", "sun.", "com.sun.");

  /** The classes that run a user's program. */
  private static final List<String> RUNNERS =
      List.of("cohort.internal.runtime.ThisProcess", "cohort.internal.runtime.ThreadRanks");

  private static boolean isLibrary(StackTraceElement frame) {
    String name = frame.getClassName();
    return (name.startsWith("cohort.") && name.lastIndexOf('.') == "cohort".length())
        || LIBRARIES.stream().anyMatch(name::startsWith);
  }

  static Site of(Thread thread) {
    String call = "MPI";
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (!isLibrary(frame)) {
        String file = Objects.requireNonNullElse(frame.getFileName(), frame.getClassName());
        int line = frame.getLineNumber();
        return new Site(call, line < 0 ? file : file + ":" + line);
      }
      // Beneath a method reference, such as Comm::barrier, there is no frame of the user's.
      if (RUNNERS.contains(frame.getClassName())) {
        break;
      }
      call = frame.getMethodName();
    }
    return new Site(call, "an unknown line");
  }

  static String here() {
    return of(Thread.currentThread()).place;
  }
}
