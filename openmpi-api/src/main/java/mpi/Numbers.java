package mpi;

import cohort.Comparison;
import cohort.ErrorClass;
import cohort.MpiException;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Between this API's {@code int}s and Cohort's {@code long}s. */
final class Numbers {
  static final String COUNTS = "the array of counts";
  static final String LENGTHS = "the array of block lengths";
  static final String DISPLACEMENTS = "the array of displacements";
  static final String TYPES = "the array of datatypes";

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
    checkLength(values, length, what);
    long[] wide = new long[length];
    for (int i = 0; i < length; i++) {
      wide[i] = values[i];
    }
    return wide;
  }

  static int[] first(int[] values, int length, String what) {
    checkLength(values, length, what);
    return Arrays.copyOf(values, Math.max(0, length));
  }

  static boolean[] first(boolean[] values, int length, String what) {
    checkLength(values, length, what);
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

  /** Of an array of any kind. */
  static void checkLength(Object array, int needed, String what) {
    int length = Array.getLength(Errors.present(array, ErrorClass.ARG, what));
    if (length < needed) {
      throw new MpiException(
          ErrorClass.ARG, what + " has " + length + " entries, but the call needs " + needed);
    }
  }
}
