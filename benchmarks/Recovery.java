import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import cohort.ProcessFailedException;
import cohort.RevokedException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * The milliseconds from a rank's SIGKILL until all survivors have finished their first allreduce on
 * the shrunk communicator. It is the job's first repair, so its code is cold. All ranks are on one
 * host, and so share a clock. recovery.c does the same.
 */
final class Recovery {
  private static final int VICTIM = 1;
  private static final long NOTICE_NANOS = 500_000_000;

  @SuppressWarnings("restricted") // Java cannot signal its own process.
  public static void main(String[] args) {
    Linker linker = Linker.nativeLinker();
    MethodHandle raise =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("raise"),
            FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));
    Mpi.run(
        world -> {
          raise.invokeExact(0);
          for (int i = 0; i < 1000; i++) {
            world.allreduce(1, Op.SUM);
          }
          long kill = world.bcast(System.nanoTime() + NOTICE_NANOS, VICTIM);
          if (world.rank() == VICTIM) {
            while (System.nanoTime() < kill) {
              LockSupport.parkNanos(kill - System.nanoTime());
            }
            raise.invokeExact(9);
          }
          try {
            world.allreduce(1, Op.SUM);
          } catch (ProcessFailedException | RevokedException e) {
            world.revoke();
          }
          Comm survivors = world.shrink();
          int count = survivors.allreduce(1, Op.SUM);
          long nanos = survivors.allreduce(System.nanoTime() - kill, Op.MAX);
          if (survivors.rank() == 0) {
            System.out.printf("%.1f ms, %d survivors%n", nanos / 1e6, count);
          }
        });
  }
}
