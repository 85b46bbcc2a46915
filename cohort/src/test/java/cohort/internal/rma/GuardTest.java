package cohort.internal.rma;

import static cohort.testing.Errors.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.ErrorClass;
import cohort.Mpi;
import cohort.internal.comm.CommHandle;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class GuardTest {
  @Test
  void deadHolderIsNamedInsteadOfAwaited() throws Exception {
    Process holder = new ProcessBuilder("true").start();
    holder.waitFor();
    Mpi.runThreads(
        1,
        world -> {
          MemorySegment word = Arena.ofAuto().allocate(JAVA_LONG);
          Guard guard = new Guard(((CommHandle) world).context(), word, 0);
          guard.enter();
          assertThat(word.get(JAVA_LONG, 0)).isEqualTo(ProcessHandle.current().pid() << 32);
          word.set(JAVA_LONG, 0, holder.pid() << 32 | 5);
          assertFails(ErrorClass.PROC_FAILED, guard::enter, "rank 5 died");
        });
  }
}
