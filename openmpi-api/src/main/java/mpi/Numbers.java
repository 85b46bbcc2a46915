package mpi;

import cohort.Comparison;
import cohort.ErrorClass;
import cohort.MpiException;
import java.util.Arrays;

/** Between this API's {@code int}s and Cohort's {@code long}s. */
final class Numbers {
  private Numbers() {}

  /** The standard's answer for a result that an int cannot hold is {@link MPI#UNDEFINED}. */
  static int narrow(long value) {
    return value == (int) value ? (int) value : MPI.UNDEFINED;
  }

  static long[] widen(int[] values, String what) {
    return widen(values, Errors.present(values, ErrorClass.ARG, what).length, what);
  }

  /** As in C, an array may be longer than the call needs. */
  static long[] widen(int[] values, int length, String what) {
    checkLength(Errors.present(values, ErrorClass.ARG, what).length, length, what);
    long[] wide = new long[length];
    for (int i = 0; i < length; i++) {
      wide[i] = values[i];
    }
    return wide;
  }

  static int[] first(int[] values, int length, String what) {
    checkLength(Errors.present(values, ErrorClass.ARG, what).length, length, what);
    return Arrays.copyOf(values, Math.max(0, length));
  }

  static boolean[] first(boolean[] values, int length, String what) {
    checkLength(Errors.present(values, ErrorClass.ARG, what).length, length, what);
    return Arrays.copyOf(values, length);
  }

  static int of(Comparison comparison) {
    return switch (comparison) {
      case IDENT -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }

  static void checkLength(int length, int needed, String what) {
    if (length < needed) {
      throw new MpiException(
          ErrorClass.ARG, what + " has " + length + " entries, but the call needs " + needed);
    }
  }
}
