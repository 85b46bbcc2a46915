package cohort.internal.comm;

import cohort.ErrorClass;
import cohort.Group;
import cohort.MpiException;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of one call, and sends what it refuses through the context's handler. */
public record Checks(Context context, String call) {
  public static Checks usable(Context context, String call) {
    context.checkUsable(call);
    return new Checks(context, call);
  }

  public static Checks intra(Context context, String call) {
    Checks checks = usable(context, call);
    if (CommHandle.isInter(context)) {
      throw checks.error(ErrorClass.COMM, "this is an intercommunicator; merge it first");
    }
    return checks;
  }

  static Checks inter(Context context, String call) {
    Checks checks = usable(context, call);
    if (!CommHandle.isInter(context)) {
      throw checks.error(ErrorClass.COMM, "this is not an intercommunicator");
    }
    return checks;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  public MpiException error(ErrorClass errorClass, String detail, Object... values) {
    return context.error(errorClass, call, values.length == 0 ? detail : detail.formatted(values));
  }

  public <T> T present(String what, @Nullable T value) {
    if (value == null) {
      throw error(ErrorClass.ARG, what + " is null");
    }
    return value;
  }

  public int rank(String what, int rank, int size) {
    if (rank < 0 || rank >= size) {
      throw error(ErrorClass.RANK, "%s is %d, but the ranks are 0 to %d", what, rank, size - 1);
    }
    return rank;
  }

  /** Returns a copy. */
  int[] ranks(String what, int[] ranks, int size) {
    int[] copy = present(what, ranks).clone();
    for (int i = 0; i < copy.length; i++) {
      if (copy[i] < 0 || copy[i] >= size) {
        rank(what + "[" + i + "]", copy[i], size);
      }
    }
    return copy;
  }

  /** Returns a copy. */
  int[] amounts(String what, int[] amounts, int length) {
    int[] copy = present(what, amounts).clone();
    length(ErrorClass.ARG, what, copy.length, length);
    for (int i = 0; i < length; i++) {
      if (copy[i] < 0) {
        throw error(ErrorClass.ARG, "%s[%d] is %d, but must be 0 or more", what, i, copy[i]);
      }
    }
    return copy;
  }

  void length(ErrorClass errorClass, String what, int length, long wanted) {
    if (length != wanted) {
      throw error(errorClass, "%s has %d entries, but needs %d", what, length, wanted);
    }
  }

  void tag(int tag) {
    if (tag < 0) {
      throw error(ErrorClass.TAG, "the tag is %d, but must be 0 or more", tag);
    }
  }

  Members members(@Nullable Group group) {
    if (group instanceof MemberGroup known) {
      return known.members;
    }
    throw error(ErrorClass.GROUP, "%s is not one of Cohort's groups", String.valueOf(group));
  }

  /** The group's members, all of whom must be the context's. */
  Members subset(Group group) {
    Members members = members(group);
    for (int rank = 0; rank < members.size(); rank++) {
      if (context.members.rankOf(members.get(rank)) < 0) {
        throw error(ErrorClass.GROUP, "the group's rank %d is not in the communicator", rank);
      }
    }
    return members;
  }
}
