package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * Turns Cohort's unchecked exceptions into the end of the job or an {@link MPIException}. This
 * package throws {@link MpiException} for its own findings too, so that all take this one path.
 */
final class Errors {
  /** A call with a result. */
  interface Query<T extends @Nullable Object> {
    T get() throws MPIException;
  }

  /** A call without one. */
  interface Action {
    void run() throws MPIException;
  }

  private Errors() {}

  /** Makes a call that belongs to no communicator. */
  static <T extends @Nullable Object> T call(Query<T> query) throws MPIException {
    Library.check();
    try {
      return query.get();
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  static void run(Action action) throws MPIException {
    Library.check();
    try {
      action.run();
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  /** For {@code clone}, which cannot throw a checked exception. */
  static <T> T unchecked(Query<T> query) {
    try {
      return query.get();
    } catch (MPIException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** MPI 3 gives an error with no communicator to the world's handler, and MPI 4 to self's. */
  static MPIException raise(MpiException error) {
    return raise(error, MPI.COMM_WORLD.fatal() && MPI.COMM_SELF.fatal());
  }

  static MPIException raise(MpiException error, boolean fatal) {
    MPIException checked = new MPIException(error);
    if (fatal) {
      Library.abort(checked, checked.getErrorCode());
    }
    return checked;
  }

  static <T> T present(@Nullable T value, ErrorClass errorClass, String what) {
    if (value == null) {
      throw absent(errorClass, what);
    }
    return value;
  }

  /** What a handle stands for, unless it is null or freed. */
  static <T> T live(@Nullable T core, ErrorClass errorClass, String what) {
    if (core == null) {
      throw absent(errorClass, what + " has been freed or");
    }
    return core;
  }

  private static MpiException absent(ErrorClass errorClass, String what) {
    return new MpiException(errorClass, what + " is null");
  }

  /** Open MPI's number for a class. */
  static int codeOf(ErrorClass errorClass) {
    return switch (errorClass) {
      case RMA_RANGE -> 68;
      case RMA_ATTACH -> 69;
      case RMA_FLAVOR -> 70;
      case RMA_SHARED -> 71;
      case PROC_FAILED -> 75;
      case PROC_FAILED_PENDING -> 76;
      case REVOKED -> 77;
      case SESSION -> 78;
      case VALUE_TOO_LARGE -> 79;
      default -> constant("ERR_" + errorClass.name());
    };
  }

  private static int constant(String name) {
    try {
      return MPI.class.getField(name).getInt(null);
    } catch (ReflectiveOperationException newerThanThisApi) {
      return MPI.ERR_OTHER;
    }
  }
}
