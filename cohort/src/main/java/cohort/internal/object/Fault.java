package cohort.internal.object;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.engine.Context;
import org.jspecify.annotations.Nullable;

/**
 * Why there is no object. It is not yet the user's error: in a collective it first travels in the
 * object's place, so that the others learn of it and nobody waits.
 */
final class Fault extends Exception {
  private static final long serialVersionUID = 1;

  private final ErrorClass errorClass;
  private final String detail;

  Fault(ErrorClass errorClass, String detail, @Nullable Throwable cause) {
    super(detail, cause, false, false);
    this.errorClass = errorClass;
    this.detail = detail;
  }

  /** Throws the fault that the packet holds, if it holds one. */
  static void check(Packet packet) throws Fault {
    if (packet.kind() == Kind.FAULT) {
      String[] words = new String((char[]) packet.array()).split(" ", 2);
      throw new Fault(ErrorClass.valueOf(words[0]), words[1], null);
    }
  }

  Packet packet() {
    return new Packet(Kind.FAULT, (errorClass.name() + " " + detail).toCharArray());
  }

  MpiException error(Context context, String call) {
    return context.error(errorClass, call, detail, getCause());
  }
}
