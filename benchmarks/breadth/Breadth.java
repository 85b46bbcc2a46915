import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.Op;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times cases through one interface, for sweep.py. Arguments: PLACEMENT_FILE SECONDS PASSES CASE...
 * After a warm-up, each pass prints a line a case: the case, microseconds a step, the placement
 * before and after, the checksum, bytes allocated a step, and the peak resident KiB.
 */
final class Breadth {
  interface Interface {
    Calls<?> calls(Shape shape) throws Exception;
  }

  private record Ready(String spec, Calls<?> calls, Cases<?> cases, Step step) {}

  private static final int WARM_PASSES = 2;
  private static final double ROUND_SECONDS = 0.002;
  private static final boolean REWRITES = System.getenv("BREADTH_REWRITE") != null;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final Placement placement;
  private final double seconds;

  private Breadth(Placement placement, double seconds) {
    this.placement = placement;
    this.seconds = seconds;
  }

  static void run(String[] args, Comm world, Interface api) throws Exception {
    var breadth =
        new Breadth(new Placement(Path.of(args[0]), world.rank()), Double.parseDouble(args[1]));
    List<Ready> all = new ArrayList<>();
    for (String spec : List.of(args).subList(3, args.length)) {
      Calls<?> calls = api.calls(new Shape(spec, world.rank(), world.size()));
      Cases<?> cases = new Cases<>(calls);
      try {
        all.add(new Ready(spec, calls, cases, cases.step()));
      } catch (UnsupportedOperationException lacking) {
        // The table leaves this cell empty.
      }
    }
    mixTypes(world);
    for (int i = 0; i < 100; i++) {
      breadth.placement.nanos();
    }
    for (int pass = -WARM_PASSES; pass < Integer.parseInt(args[2]); pass++) {
      for (Ready ready : all) {
        String line = breadth.measure(ready);
        if (pass >= 0 && world.rank() == 0) {
          System.out.println(line);
        }
      }
    }
  }

  /** Shows the JIT many kinds of buffer, as a real program does. */
  private static void mixTypes(Comm world) {
    int next = (world.rank() + 1) % world.size();
    int previous = (world.rank() + world.size() - 1) % world.size();
    List<Buf> kinds = new ArrayList<>();
    for (int n : new int[] {1, 100, 3000}) {
      kinds.addAll(
          List.of(
              Buf.of(new byte[n]),
              Buf.of(new int[n]),
              Buf.of(new long[n]),
              Buf.of(new float[n]),
              Buf.of(Arena.ofAuto().allocate(4L * n, 8), Datatype.INT)));
    }
    for (int i = 0; i < 300; i++) {
      for (Buf buf : kinds) {
        world.sendrecvReplace(buf, next, 0, previous, 0);
        world.bcast(buf, i % world.size());
        world.allreduce(buf, Op.MAX);
      }
    }
  }

  private String measure(Ready ready) throws Exception {
    Shape shape = ready.calls.shape;
    long before = placement.nanos();
    long allocated = -threads.getCurrentThreadAllocatedBytes();
    List<Double> rounds = new ArrayList<>();
    long total = 0;
    long steps = shape.size;
    for (double spent = 0; spent < seconds || rounds.size() < 3; ) {
      double took = round(ready, steps);
      spent += took;
      total += steps;
      if (took < ROUND_SECONDS / 2) {
        steps *= 2;
        rounds.clear();
      } else {
        rounds.add(took / steps);
      }
    }
    allocated += threads.getCurrentThreadAllocatedBytes();
    long after = placement.nanos();
    rounds.sort(null);
    return String.format(
        Locale.ROOT,
        "%s %.4f %d %d %.0f %d %s",
        ready.spec,
        rounds.get(rounds.size() / 2) * 1e6,
        before,
        after,
        check(ready),
        allocated / total,
        peakResident());
  }

  /** The seconds that the slowest rank takes. */
  private static double round(Ready ready, long steps) throws Exception {
    long start = System.nanoTime();
    for (long i = 0; i < steps; i++) {
      if (REWRITES) {
        ready.calls.shape.rewrite();
      }
      ready.step.run();
    }
    return ready.calls.max((System.nanoTime() - start) / 1e9);
  }

  private static double check(Ready ready) throws Exception {
    ready.calls.shape.refill(1);
    ready.cases.rewind();
    ready.step.run();
    double checksum = ready.calls.sum(ready.calls.shape.checksum());
    ready.calls.shape.refill(0);
    return checksum;
  }

  private static String peakResident() throws IOException {
    return Files.readString(Path.of("/proc/self/status"))
        .replaceAll("(?s).*HWM:\\s*(\\d+).*", "$1");
  }
}
