package cohort.internal.tools;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Something that sees every call of one process's ranks. Thread-safe. */
interface Tool {
  /** The rest of a call: the other tools, and the library. */
  interface Rest {
    @Nullable Object proceed();
  }

  @Nullable Object around(Invocation call, Rest rest);

  /** A rank has started, or stopped, to be measured. */
  default void measuring(int rank, boolean on) {}

  /** Collective over the job's processes, once each one's ranks have finalized. */
  void conclude(Debriefing job) throws IOException;

  /** Lets go of what it holds, also if the job has failed. */
  default void close() {}
}
