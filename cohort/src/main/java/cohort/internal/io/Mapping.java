package cohort.internal.io;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import org.jspecify.annotations.Nullable;

/**
 * Moves tiny pieces through a mapping of a local file, which needs no call for each and touches no
 * hole. The latest mapping is kept for the next transfer. If anything goes wrong, the caller makes
 * ordinary calls instead, and those report the cause. Thread-safe.
 */
final class Mapping implements AutoCloseable {
  private static final long WINDOW = 64 << 20;

  /** Copies a range to or from an image of the file that starts at offset {@code base}. */
  interface Copier {
    void copy(MemorySegment image, long base, long from, long to);
  }

  private final Storage storage;
  private final FileChannel channel;
  private @Nullable Arena arena;
  private MemorySegment image = MemorySegment.NULL;
  private long base;

  private Mapping(Storage storage, FileChannel channel) {
    this.storage = storage;
    this.channel = channel;
  }

  /** Null if the file cannot be mapped. */
  static @Nullable Mapping of(Storage storage) {
    try {
      return new Mapping(
          storage,
          storage.writable
              ? FileChannel.open(storage.path, READ, WRITE)
              : FileChannel.open(storage.path, READ));
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** Copies the pieces before a limit, which the file's size reaches. False if that failed. */
  synchronized boolean copy(Pieces pieces, long limit, long fileSize, Copier copier) {
    return pieces.inRanges(
        limit, WINDOW, (from, to) -> cover(from, to, fileSize) && copyOrFault(copier, from, to));
  }

  private boolean copyOrFault(Copier copier, long from, long to) {
    try {
      copier.copy(image, base, from, to);
      surfaceFault(4);
      return true;
    } catch (InternalError fault) {
      // A full disk, a bad block or a file cut short: the JVM's word for SIGBUS.
      return false;
    }
  }

  /**
   * Compiled code skips a faulting access and throws later, at the latest when a method returns.
   * The JIT inlines only one level of recursion, so this makes real returns.
   */
  private static void surfaceFault(int depth) {
    if (depth > 0) {
      surfaceFault(depth - 1);
    }
  }

  private boolean cover(long from, long to, long fileSize) {
    if (from >= base && to <= base + image.byteSize()) {
      return true;
    }
    unmap();
    Arena fresh = Arena.ofShared();
    arena = fresh;
    // An interrupt would close the channel.
    boolean interrupted = Thread.interrupted();
    try {
      storage.counters.calls.increment();
      MapMode mode = storage.writable ? MapMode.READ_WRITE : MapMode.READ_ONLY;
      // Never past the end: map would then set the size, and could cut off another rank's data.
      image = channel.map(mode, from, Math.min(WINDOW, fileSize - from), fresh);
      base = from;
      return true;
    } catch (IOException e) {
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void unmap() {
    image = MemorySegment.NULL;
    if (arena != null) {
      arena.close();
      arena = null;
    }
  }

  @Override
  public synchronized void close() {
    unmap();
    try {
      channel.close();
    } catch (IOException e) {
      throw Faults.of(e);
    }
  }
}
