package cohort.internal.tools;

import cohort.Buf;
import cohort.internal.engine.Context;
import cohort.internal.engine.Persistent;
import cohort.internal.engine.Send;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A standard send may wait for its receive. Under the check it always does, so a hang shows. */
final class Unbuffered {
  /** The object layer sees to its own two. */
  static final Set<String> CALLS = Set.of("send", "isend", "sendInit", "sendObject", "isendObject");

  private Unbuffered() {}

  /** Makes the call in the library's place, if it is such a send. */
  static @Nullable Object proceed(Transfer transfer, Tool.Rest library) {
    Buf buf = transfer.sent();
    if (buf == null || !CALLS.contains(transfer.call())) {
      return library.proceed();
    }
    Context context = transfer.context();
    Send send = new Send(context, transfer.call());
    send.data.set(buf);
    send.address(context.id, transfer.dest(), transfer.tag(), true);
    if (transfer.call().equals("send")) {
      send.launch().finish();
      return null;
    }
    return transfer.call().equals("isend") ? send.launch() : new Persistent(send);
  }
}
