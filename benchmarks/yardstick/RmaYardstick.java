import java.nio.ByteBuffer;
import mpi.*;

/** The one-sided cases of {@link Yardstick}. */
public final class RmaYardstick {
  public static void main(String[] args) throws MPIException {
    Yardstick.report(args, RmaYardstick::run);
  }

  static double run(String name, int bytes, boolean heap) throws MPIException {
    // MPI_Win_allocate: the library provides the memory. The buffer only names the element type.
    Win win =
        new Win(
            bytes, 1, MPI.INFO_NULL, MPI.COMM_WORLD, MPI.newByteBuffer(bytes), Win.FLAVOR_PRIVATE);
    double seconds =
        switch (name) {
          case "put" -> put(win, bytes);
          case "fetchop" -> fetchAndAdd(win);
          case "lockeach" -> Yardstick.time(() -> lockEach(win));
          default -> throw new IllegalArgumentException("unknown case " + name);
        };
    win.free();
    return seconds;
  }

  static double put(Win win, int bytes) throws MPIException {
    ByteBuffer out = (ByteBuffer) Yardstick.Data.of(bytes, false, false).buffer();
    win.lockAll(0);
    double seconds =
        Yardstick.time(
            () -> {
              if (Yardstick.rank != 0) return;
              win.put(out, bytes, MPI.BYTE, 1, 0, bytes, MPI.BYTE);
              win.flush(1);
            });
    Yardstick.Data got = Yardstick.Data.of(bytes, false, false).fill(i -> 0);
    win.get((ByteBuffer) got.buffer(), bytes, MPI.BYTE, 1, 0, bytes, MPI.BYTE);
    win.unlockAll();
    got.expect(bytes, i -> Yardstick.pattern(0, i));
    return seconds;
  }

  static double fetchAndAdd(Win win) throws MPIException {
    ByteBuffer one = MPI.newByteBuffer(8).putLong(0, 1), before = MPI.newByteBuffer(8);
    Yardstick.Call add =
        () -> {
          win.fetchAndOp(one, before, MPI.LONG, 0, 0, MPI.SUM);
          win.flush(0);
        };
    win.lockAll(0);
    double seconds = Yardstick.time(add);
    long[] seen = new long[2];
    for (int pass = 0; pass < 2; pass++) {
      if (Yardstick.rank == 0) add.run();
      seen[pass] = before.getLong(0);
      Yardstick.timed(add, 10_000);
    }
    win.unlockAll();
    if (Yardstick.rank == 0 && seen[1] - seen[0] != 1 + 10_000L * Yardstick.size)
      throw new AssertionError("lost adds");
    return seconds;
  }

  static void lockEach(Win win) throws MPIException {
    if (Yardstick.rank != 0) return;
    for (int r = 0; r < Yardstick.size; r++) win.lock(MPI.LOCK_EXCLUSIVE, r, 0);
    for (int r = 0; r < Yardstick.size; r++) win.unlock(r);
  }
}
