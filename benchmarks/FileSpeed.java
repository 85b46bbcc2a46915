import cohort.ArrayOrder;
import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.FileMode;
import cohort.Info;
import cohort.Mpi;
import cohort.Op;
import cohort.ParallelFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/**
 * Times collective file access in the working directory, as file_speed.c does for a native MPI.
 * benchmarks/files.sh runs both. Each argument is a case:
 *
 * <ul>
 *   <li>{@code read:N}: each rank reads 1 MiB, taking turns in blocks of N bytes.
 *   <li>{@code sparse:0}: each rank writes 1 MiB at rank x 16 MiB; {@code sparse:1} forces that
 *       through one aggregator with a 16 MiB buffer.
 *   <li>{@code checkpoint:N}: the ranks empty the file and write a cube of N^3 doubles that is cut
 *       along its fastest axis; {@code restart:N} reads the cube.
 * </ul>
 */
public class FileSpeed {
  private static final int MIB = 1 << 20;
  private static final int ROUNDS = 7;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          for (String spec : args) {
            String[] parts = spec.split(":", -1);
            double seconds = measure(world, parts[0], Integer.parseInt(parts[1]));
            if (world.rank() == 0) {
              System.out.printf(Locale.ROOT, "%s %.1f us%n", spec, seconds * 1e6);
            }
          }
        });
  }

  private static double measure(Comm world, String name, int n) {
    long rank = world.rank();
    long size = world.size();
    Info hints = Info.EMPTY;
    if (name.equals("sparse") && n == 1) {
      hints =
          hints
              .with("romio_cb_write", "enable")
              .with("cb_nodes", "1")
              .with("cb_buffer_size", "16777216");
    }
    FileMode[] modes = {FileMode.CREATE, FileMode.READ_WRITE, FileMode.DELETE_ON_CLOSE};
    try (ParallelFile file = world.openFile(Path.of("file-speed.tmp"), hints, modes)) {
      long bytes = MIB;
      switch (name) {
        case "read" ->
            file.setView(rank * n, Datatype.BYTE, Datatype.BYTE.contiguous(n).resized(0, size * n));
        case "sparse" -> file.setView(rank * 16 * MIB, Datatype.BYTE, Datatype.BYTE);
        case "checkpoint", "restart" -> {
          long[] sizes = {n, n, n};
          long[] mine = {n, n, n / size};
          long[] starts = {0, 0, n / size * rank};
          Datatype share = Datatype.DOUBLE.subarray(sizes, mine, starts, ArrayOrder.C);
          file.setView(0, Datatype.BYTE, share);
          bytes = share.size();
        }
        default -> throw new IllegalArgumentException("unknown case " + name);
      }
      MemorySegment out = Arena.ofAuto().allocate(bytes, 4096).fill((byte) (1 + rank));
      MemorySegment in = Arena.ofAuto().allocate(bytes, 4096);
      file.writeAtAll(0, Buf.of(out));
      double seconds =
          time(
              world,
              () -> {
                if (name.equals("checkpoint")) {
                  file.setSize(0);
                }
                var _ =
                    name.startsWith("re")
                        ? file.readAtAll(0, Buf.of(in))
                        : file.writeAtAll(0, Buf.of(out));
              });
      file.readAtAll(0, Buf.of(in));
      if (in.mismatch(out) >= 0) {
        throw new AssertionError("rank " + rank + " read back other data");
      }
      return seconds;
    }
  }

  /** The median time of a call on the slowest rank, after a warm-up that picks the loop length. */
  private static double time(Comm world, Runnable call) {
    long calls = 1;
    for (double warm = 0; warm < 1; ) {
      double seconds = timed(world, call, calls);
      warm += seconds;
      calls *= seconds < 0.02 ? 2 : 1;
    }
    double[] rounds = new double[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
      rounds[i] = timed(world, call, calls) / calls;
    }
    Arrays.sort(rounds);
    return rounds[ROUNDS / 2];
  }

  private static double timed(Comm world, Runnable call, long calls) {
    world.barrier();
    long start = System.nanoTime();
    for (long i = 0; i < calls; i++) {
      call.run();
    }
    return world.allreduce((System.nanoTime() - start) / 1e9, Op.MAX);
  }
}
