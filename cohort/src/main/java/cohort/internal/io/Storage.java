package cohort.internal.io;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import cohort.ErrorClass;
import cohort.MpiException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One rank's descriptor of a file, and the counted system calls on it. Thread-safe.
 *
 * <p>A {@code FileChannel} closes when a thread that uses it is interrupted. An asynchronous
 * channel does not, and with an executor that runs on the caller's thread it is plain pread and
 * pwrite.
 */
final class Storage implements AutoCloseable {
  private static final Set<String> LOCAL_TYPES =
      Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "f2fs", "zfs", "tmpfs", "overlay", "apfs");
  private static final long LARGEST_CALL = 1 << 30;

  private interface SystemCall<T extends @Nullable Object> {
    T make() throws IOException;
  }

  final Path path;
  final Counters counters = new Counters();
  final boolean readable;
  final boolean writable;

  private final AsynchronousFileChannel channel;
  private final boolean local;
  private final boolean nfs;
  private volatile boolean dirty;

  private Storage(Path path, Set<OpenOption> options) throws IOException {
    this.path = path;
    readable = options.contains(READ);
    writable = options.contains(WRITE);
    channel = AsynchronousFileChannel.open(path, options, new SameThread());
    String type = typeOf(path);
    local = LOCAL_TYPES.contains(type);
    nfs = type.startsWith("nfs");
  }

  /** Opens for reading too where that is allowed, even if the options do not ask for it. */
  static Storage open(Path path, Set<OpenOption> options) {
    if (Files.isDirectory(path)) {
      throw new MpiException(ErrorClass.BAD_FILE, "it is a directory");
    }
    Set<OpenOption> generous = new HashSet<>(options);
    generous.add(READ);
    try {
      try {
        return new Storage(path, generous);
      } catch (AccessDeniedException e) {
        return new Storage(path, options);
      }
    } catch (IOException e) {
      throw Faults.of(e);
    }
  }

  private static String typeOf(Path path) {
    try {
      return Files.isRegularFile(path) ? Files.getFileStore(path).type() : "";
    } catch (IOException unknown) {
      return "";
    }
  }

  /** Whether the file system is known to keep one cache, which mappings and writes share. */
  boolean isLocal() {
    return local;
  }

  boolean isNfs() {
    return nfs;
  }

  /** Fills a native segment, or as much as the file has, and returns that length. */
  long read(MemorySegment target, long offset) {
    long done = 0;
    while (done < target.byteSize()) {
      int count = result(channel.read(rest(target, done), offset + done));
      if (count <= 0) {
        break;
      }
      counters.read.add(count);
      done += count;
    }
    return done;
  }

  /** Writes all of a native segment, however many calls that takes. */
  void write(MemorySegment source, long offset) {
    touch();
    for (long done = 0; done < source.byteSize(); ) {
      int count = result(channel.write(rest(source, done), offset + done));
      if (count <= 0) {
        throw new MpiException(ErrorClass.IO, "nothing could be written at " + (offset + done));
      }
      counters.written.add(count);
      done += count;
    }
  }

  /** Notes that the file has changed since it was last synced. */
  void touch() {
    dirty = true;
  }

  long size() {
    return call(channel::size);
  }

  void truncate(long size) {
    touch();
    var _ = call(() -> channel.truncate(size));
  }

  void sync() {
    if (dirty) {
      dirty = false;
      try {
        counters.calls.increment();
        channel.force(false);
      } catch (IOException e) {
        dirty = true;
        throw Faults.of(e);
      }
    }
  }

  /** The system's lock on a range, or null if another process, or this one, has part of it. */
  @Nullable FileLock tryLock(long start, long end, boolean exclusive) {
    try {
      return this.<@Nullable FileLock>call(() -> channel.tryLock(start, end - start, !exclusive));
    } catch (OverlappingFileLockException heldInThisJvm) {
      return null;
    }
  }

  void unlock(FileLock lock) {
    counters.calls.increment();
    try {
      lock.release();
    } catch (IOException e) {
      throw Faults.of(e);
    }
  }

  /** Makes an NFS client drop what it has cached, which it does whenever it takes a lock. */
  void refresh() {
    FileLock lock = isNfs() ? tryLock(Long.MAX_VALUE - 1, Long.MAX_VALUE, !readable) : null;
    if (lock != null) {
      unlock(lock);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Faults.of(e);
    }
  }

  private static ByteBuffer rest(MemorySegment segment, long done) {
    return segment.asSlice(done, Math.min(LARGEST_CALL, segment.byteSize() - done)).asByteBuffer();
  }

  private int result(Future<Integer> transfer) {
    counters.calls.increment();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return transfer.get();
        } catch (InterruptedException e) {
          interrupted = true;
        } catch (ExecutionException e) {
          throw Faults.of(e.getCause() == null ? e : e.getCause());
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private <T extends @Nullable Object> T call(SystemCall<T> call) {
    counters.calls.increment();
    try {
      return call.make();
    } catch (IOException e) {
      throw Faults.of(e);
    }
  }
}
