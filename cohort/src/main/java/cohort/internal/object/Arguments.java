package cohort.internal.object;

import cohort.ErrorClass;
import cohort.internal.engine.Context;
import org.jspecify.annotations.Nullable;

/** The check that all object calls share. */
final class Arguments {
  private Arguments() {}

  static void checkPresent(Context context, String call, @Nullable Object argument, String what) {
    if (argument == null) {
      throw context.error(ErrorClass.ARG, call, "the " + what + " is null");
    }
  }
}
