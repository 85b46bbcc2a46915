import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.Group;
import cohort.LockType;
import cohort.Mpi;
import cohort.Op;
import cohort.Window;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Set;

/**
 * Times one-sided calls, as window_speed.c does for a native MPI. benchmarks/windows.sh runs both.
 * Each argument is a case, {@code CALL:BYTES[:created|:dynamic][:heap]}. The window is allocated
 * and the buffers are off the heap, unless the case says otherwise. The data are doubles.
 *
 * <ul>
 *   <li>{@code put}, {@code get}, {@code acc}, {@code getacc}, {@code fetchop}, {@code cas}: rank 0
 *       makes the call on rank 1 and flushes, under a lock-all. {@code vput}, {@code vget} and
 *       {@code vacc} reach every second double; {@code burst} makes 64 puts for each flush; {@code
 *       rput}, {@code rget} and {@code racc} wait for their request instead.
 *   <li>{@code allacc}: all ranks accumulate into rank 0.
 *   <li>{@code fence}, {@code pscw}: each rank puts to the next, in an epoch of that kind.
 *   <li>{@code lock}: rank 0 locks rank 1, puts and unlocks.
 *   <li>{@code sharedall}, {@code exclusiveall}, {@code lockeach}: rank 0 locks and unlocks the
 *       whole window. A native MPI has only the loop of locks for both of the last two.
 * </ul>
 *
 * <p>With {@code -Dthreads=N} it runs N ranks in one JVM.
 */
public final class WindowSpeed {
  private static final int BURST = 64;
  private static final Set<String> OWN_EPOCH =
      Set.of("fence", "pscw", "lock", "sharedall", "exclusiveall", "lockeach");
  private static final Set<String> ALL_RANKS = Set.of("allacc", "fence", "pscw");

  private final Comm world;
  private final boolean heap;
  private final int count;
  private final int target;
  private final Buf out;
  private final Buf in;
  private final Window window;
  private final long at;

  private WindowSpeed(Comm world, String spec) {
    this.world = world;
    heap = spec.endsWith(":heap");
    count = Integer.parseInt(spec.split(":", -1)[1]) / Double.BYTES;
    target = spec.startsWith("allacc") ? 0 : (world.rank() + 1) % world.size();
    out = doubles(count, 1);
    in = doubles(count, 0);
    long[] starts = new long[world.size()];
    if (spec.contains(":dynamic")) {
      window = world.createDynamicWindow();
      world.allgather(Buf.of(new long[] {window.attach(doubles(2 * count, 0))}), Buf.of(starts));
    } else if (spec.contains(":created")) {
      window = world.createWindow(doubles(2 * count, 0), 1);
    } else {
      window = world.allocateWindow(2L * count * Double.BYTES);
    }
    at = starts[target];
  }

  public static void main(String[] args) {
    Integer threads = Integer.getInteger("threads");
    if (threads == null) {
      Mpi.run(world -> run(world, args));
    } else {
      Mpi.runThreads(threads, world -> run(world, args));
    }
  }

  private static void run(Comm world, String[] specs) {
    for (String spec : specs) {
      new WindowSpeed(world, spec).measure(spec);
    }
  }

  private Buf doubles(int length, double value) {
    double[] array = new double[length];
    Arrays.fill(array, value);
    if (heap) {
      return Buf.of(array);
    }
    MemorySegment segment = Arena.ofAuto().allocate((long) length * Double.BYTES, 4096);
    MemorySegment.copy(array, 0, segment, JAVA_DOUBLE, 0, length);
    return Buf.of(segment, Datatype.DOUBLE);
  }

  private void measure(String spec) {
    String name = spec.split(":", -1)[0];
    boolean passive = !OWN_EPOCH.contains(name);
    if (passive) {
      window.lockAll();
    } else if (name.equals("fence")) {
      window.fence();
    }
    Runnable idle = () -> {};
    Timing.report(
        world, spec, idle, world.rank() == 0 || ALL_RANKS.contains(name) ? call(name) : idle);
    if (passive) {
      window.unlockAll();
    }
    window.free();
  }

  private Runnable call(String name) {
    Datatype everyOther = Datatype.DOUBLE.vector(count, 1, 2);
    Group next = world.group().incl(target);
    Group previous = world.group().incl((world.rank() + world.size() - 1) % world.size());
    return switch (name) {
      case "put" -> flushed(() -> window.put(out, target, at));
      case "get" -> flushed(() -> window.get(in, target, at));
      case "acc", "allacc" -> flushed(() -> window.accumulate(out, target, at, Op.SUM));
      case "getacc" -> flushed(() -> window.getAccumulate(out, in, target, at, Op.SUM));
      case "fetchop" -> flushed(() -> window.fetchAndOp(1, target, at, Op.SUM));
      case "cas" -> flushed(() -> window.compareAndSwap(0, 0, target, at));
      case "vput" -> flushed(() -> window.put(out, target, at, 1, everyOther));
      case "vget" -> flushed(() -> window.get(in, target, at, 1, everyOther));
      case "vacc" -> flushed(() -> window.accumulate(out, target, at, 1, everyOther, Op.SUM));
      case "burst" -> flushed(this::burst);
      case "rput" -> () -> window.rput(out, target, at).await();
      case "rget" -> () -> window.rget(in, target, at).await();
      case "racc" -> () -> window.raccumulate(out, target, at, Op.SUM).await();
      case "fence" -> this::fence;
      case "pscw" -> () -> postStartCompleteWait(previous, next);
      case "lock" -> this::lock;
      case "sharedall" -> () -> lockAll(LockType.SHARED);
      case "exclusiveall" -> () -> lockAll(LockType.EXCLUSIVE);
      case "lockeach" -> this::lockEach;
      default -> throw new IllegalArgumentException("unknown case " + name);
    };
  }

  private Runnable flushed(Runnable operation) {
    return () -> {
      operation.run();
      window.flush(target);
    };
  }

  private void burst() {
    for (int i = 0; i < BURST; i++) {
      window.put(out, target, at);
    }
  }

  private void fence() {
    window.put(out, target, at);
    window.fence();
  }

  private void postStartCompleteWait(Group previous, Group next) {
    window.post(previous);
    window.start(next);
    window.put(out, target, at);
    window.complete();
    window.await();
  }

  private void lock() {
    window.lock(LockType.EXCLUSIVE, target);
    window.put(out, target, at);
    window.unlock(target);
  }

  private void lockAll(LockType type) {
    window.lockAll(type);
    window.unlockAll();
  }

  private void lockEach() {
    for (int rank = 0; rank < window.size(); rank++) {
      window.lock(LockType.EXCLUSIVE, rank);
    }
    for (int rank = 0; rank < window.size(); rank++) {
      window.unlock(rank);
    }
  }
}
