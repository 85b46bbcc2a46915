import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Times a cache line between the cores of ranks 0 and 1, which tells if they share a cache. */
final class Placement {
  private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();
  private static final long APART = 128;
  private static final int TRIPS = 200;

  private final MemorySegment lines;
  private final int rank;
  private long sent;

  /** The file holds zeros, or is empty if the ranks have no cores of their own. */
  Placement(Path file, int rank) throws IOException {
    this.rank = rank;
    try (var channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      lines = channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size(), Arena.global());
    }
  }

  /** Nanoseconds one way, or 0 if unknown. Both ranks must call. */
  long nanos() {
    if (rank > 1 || lines.byteSize() == 0) {
      return 0;
    }
    long best = Long.MAX_VALUE;
    for (int batch = 0; batch < 4; batch++) {
      long start = System.nanoTime();
      for (int trip = 0; trip < TRIPS; trip++) {
        trip();
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    return best / TRIPS / 2;
  }

  private void trip() {
    sent++;
    if (rank == 0) {
      WORD.setRelease(lines, 0L, sent);
    }
    while ((long) WORD.getAcquire(lines, rank == 0 ? APART : 0L) != sent) {}
    if (rank == 1) {
      WORD.setRelease(lines, APART, sent);
    }
  }
}
