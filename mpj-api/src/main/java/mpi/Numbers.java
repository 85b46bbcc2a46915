package mpi;

import cohort.Comparison;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Translates ranks, tags and results between this API's numbers and Cohort's. */
final class Numbers {
  /** Cohort has no negative tags, so these 65,536 unlikely ones stand in for them. */
  private static final int STAND_INS = 0x7a5b_0000;

  private static final int STAND_INS_END = STAND_INS + (1 << 16);

  private Numbers() {}

  /** Either way, since the two swap the numbers of any source and the null process. */
  static int peer(int rank) {
    return rank >= 0 || rank < -2 ? rank : -3 - rank;
  }

  static int tag(int tag) {
    return tag >= 0 && tag < STAND_INS ? tag : rareTag(tag);
  }

  private static int rareTag(int tag) {
    if (tag == MPI.ANY_TAG) {
      return cohort.Comm.ANY_TAG;
    }
    if (tag >= STAND_INS_END) {
      return tag;
    }
    if (tag >= 0 || tag < STAND_INS - STAND_INS_END) {
      throw new MPIException(
          "the tag %d cannot be used: tags start at %d, and those from %d to %d are reserved"
              .formatted(tag, STAND_INS - STAND_INS_END, STAND_INS, STAND_INS_END - 1));
    }
    return STAND_INS_END + tag;
  }

  static int usersTag(int tag) {
    if (tag < 0) {
      return MPI.ANY_TAG;
    }
    return tag >= STAND_INS && tag < STAND_INS_END ? tag - STAND_INS_END : tag;
  }

  static int defined(long value) {
    return value == cohort.Comm.UNDEFINED ? MPI.UNDEFINED : Math.toIntExact(value);
  }

  static int of(Comparison comparison) {
    return switch (comparison) {
      case IDENT -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }

  /** The first {@code length} values, each times a unit. */
  static long[] widen(int[] values, int length, int unit, String what) {
    checkLength(values, length, what);
    long[] wide = new long[length];
    Arrays.setAll(wide, i -> (long) values[i] * unit);
    return wide;
  }

  static void checkBlocks(int[] counts, int[] displacements, int ranks) {
    checkLength(counts, ranks, "counts");
    checkLength(displacements, ranks, "displacements");
  }

  private static void checkLength(int @Nullable [] values, int length, String what) {
    if (values == null || values.length < length) {
      throw new MPIException(
          "there must be %d %s, but the array %s"
              .formatted(length, what, values == null ? "is null" : "has " + values.length));
    }
  }
}
