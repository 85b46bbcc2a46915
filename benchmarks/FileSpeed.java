import cohort.ArrayOrder;
import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.FileMode;
import cohort.Info;
import cohort.Mpi;
import cohort.ParallelFile;
import cohort.Whence;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/**
 * Times file access in the working directory, as file_speed.c does for a native MPI.
 * benchmarks/files.sh runs both. Each argument is a case, with {@code :heap} after it for buffers
 * on the heap:
 *
 * <ul>
 *   <li>{@code read:N}, {@code write:N}: together, the ranks move 1 MiB each, taking turns in
 *       blocks of N bytes; {@code readalone:N} and {@code writealone:N} do that independently.
 *   <li>{@code sparse:0}: each rank writes 1 MiB at rank x 16 MiB; {@code sparse:1} forces that
 *       through one aggregator with a 16 MiB buffer.
 *   <li>{@code checkpoint:N}: the ranks empty the file and write a cube of N^3 doubles that is cut
 *       along its fastest axis; {@code restart:N} reads the cube.
 *   <li>{@code readat:N}, {@code writeat:N}, {@code readall:N}, {@code writeall:N}: each rank moves
 *       one block of N bytes. With an {@code i} in front, it starts that and then waits for it.
 *   <li>{@code shared:N}, {@code ordered:N}: each rank writes N bytes at the shared pointer.
 * </ul>
 */
public final class FileSpeed {
  private static final int MIB = 1 << 20;

  private FileSpeed() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          for (String spec : args) {
            measure(world, spec);
          }
        });
  }

  private static void measure(Comm world, String spec) {
    String name = spec.split(":", -1)[0];
    int n = Integer.parseInt(spec.split(":", -1)[1]);
    Info hints = Info.EMPTY;
    if (name.equals("sparse") && n == 1) {
      hints =
          hints
              .with("romio_cb_write", "enable")
              .with("cb_nodes", "1")
              .with("cb_buffer_size", "16777216");
    }
    FileMode[] modes = {FileMode.CREATE, FileMode.READ_WRITE, FileMode.DELETE_ON_CLOSE};
    ParallelFile file = world.openFile(Path.of("file-speed.tmp"), hints, modes);
    int bytes = setView(file, name, n, world.rank(), world.size());
    boolean shared = name.equals("shared") || name.equals("ordered");
    MemorySegment out = memory(spec, bytes).fill((byte) (shared ? 1 : 1 + world.rank()));
    MemorySegment in = memory(spec, bytes);
    file.writeAtAll(0, Buf.of(out));
    Runnable rewind = shared ? () -> file.seekShared(0, Whence.START) : () -> {};
    Timing.report(world, spec, rewind, call(file, name, Buf.of(out), Buf.of(in)));
    file.readAtAll(0, Buf.of(in));
    if (in.mismatch(out) >= 0) {
      throw new AssertionError("rank " + world.rank() + " read back other data");
    }
    file.free();
  }

  private static MemorySegment memory(String spec, int bytes) {
    return spec.endsWith(":heap")
        ? MemorySegment.ofArray(new byte[bytes])
        : Arena.ofAuto().allocate(bytes, 4096);
  }

  /** Returns the bytes that one rank moves in one call. */
  private static int setView(ParallelFile file, String name, int n, long rank, long size) {
    return switch (name) {
      case "read", "write", "readalone", "writealone" -> {
        file.setView(rank * n, Datatype.BYTE, Datatype.BYTE.contiguous(n).resized(0, size * n));
        yield MIB;
      }
      case "sparse" -> {
        file.setView(rank * 16 * MIB, Datatype.BYTE, Datatype.BYTE);
        yield MIB;
      }
      case "checkpoint", "restart" -> {
        long[] sizes = {n, n, n};
        long[] mine = {n, n, n / size};
        long[] starts = {0, 0, n / size * rank};
        Datatype share = Datatype.DOUBLE.subarray(sizes, mine, starts, ArrayOrder.C);
        file.setView(0, Datatype.BYTE, share);
        yield (int) share.size();
      }
      case "shared", "ordered" -> n;
      default -> {
        file.setView(rank * n, Datatype.BYTE, Datatype.BYTE);
        yield n;
      }
    };
  }

  private static Runnable call(ParallelFile file, String name, Buf out, Buf in) {
    return switch (name) {
      case "read", "restart", "readall" -> () -> file.readAtAll(0, in);
      case "write", "sparse", "writeall" -> () -> file.writeAtAll(0, out);
      case "readalone", "readat" -> () -> file.readAt(0, in);
      case "writealone", "writeat" -> () -> file.writeAt(0, out);
      case "ireadat" -> () -> file.ireadAt(0, in).await();
      case "iwriteat" -> () -> file.iwriteAt(0, out).await();
      case "ireadall" -> () -> file.ireadAtAll(0, in).await();
      case "iwriteall" -> () -> file.iwriteAtAll(0, out).await();
      case "shared" -> () -> file.writeShared(out);
      case "ordered" -> () -> file.writeOrdered(out);
      case "checkpoint" ->
          () -> {
            file.setSize(0);
            file.writeAtAll(0, out);
          };
      default -> throw new IllegalArgumentException("unknown case " + name);
    };
  }
}
