package cohort.internal.io;

import cohort.internal.io.FileHints.Choice;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileLock;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Moves pieces between this rank and the file system, by the cheapest safe way. Thread-safe. */
final class Direct implements AutoCloseable {
  /** Fewer pieces do not repay a mapping, and larger ones do not repay its page faults. */
  private static final long MAPPED_COUNT = 64;

  private static final long MAPPED_PIECE = 8 << 10;
  private static final long MAPPED_STRIDE = 64 << 10;

  /** Copying a hole of this size costs about as much as a call. */
  private static final long SIEVED_HOLE = 16 << 10;

  private static final long LOCK_RETRY_NANOS = 200_000;

  final Storage storage;

  /** These change only in collective calls, when no transfer runs. */
  volatile FileHints hints;

  volatile boolean atomic;

  private final Ranks ranks;
  private final Keeper keeper;
  private final boolean local;
  private final @Nullable Mapping mapping;
  private final Deque<Staging> spareStaging = new ConcurrentLinkedDeque<>();

  /** A file is local if all ranks are on one host and have it on a local file system. */
  Direct(Storage storage, Ranks ranks, Keeper keeper, FileHints hints, boolean local) {
    this.storage = storage;
    this.ranks = ranks;
    this.keeper = keeper;
    this.hints = hints;
    this.local = local;
    mapping = local ? Mapping.of(storage) : null;
  }

  /** Whether tiny pieces are cheap without help from other ranks. The same on all ranks. */
  boolean maps() {
    return local && hints.mapping();
  }

  private boolean rewritesHoles() {
    return hints.sieveWrites() == Choice.ENABLE && !maps();
  }

  /**
   * Does work on a range under the locks that it needs, which by default is none. If any write may
   * rewrite holes, all writes lock, or it could undo one of them.
   */
  long locked(Pieces range, boolean writing, LongSupplier work) {
    if (range.bytes() == 0) {
      return work.getAsLong();
    }
    if ((atomic && storage.writable) || (writing && rewritesHoles())) {
      // The system's locks belong to a process and end with any close, so they alone cannot keep
      // this file's ranks apart.
      long ticket = keeper.lock(range.start(), range.end(), writing);
      try {
        return maps() ? work.getAsLong() : underFileLock(range, writing, work);
      } finally {
        keeper.unlock(ticket);
      }
    }
    // Without a lock, an NFS client may send whole pages, with stale bytes of other hosts in them.
    return writing && ranks.hosts > 1 && storage.isNfs()
        ? underFileLock(range, true, work)
        : work.getAsLong();
  }

  private long underFileLock(Pieces range, boolean writing, LongSupplier work) {
    FileLock lock;
    while ((lock = storage.tryLock(range.start(), range.end(), writing)) == null) {
      ranks.context().endpoint.engine.checkAlive();
      LockSupport.parkNanos(LOCK_RETRY_NANOS);
    }
    try {
      return work.getAsLong();
    } finally {
      storage.unlock(lock);
    }
  }

  /** Reads or writes, and returns the bytes moved. The caller is within {@link #locked}. */
  long move(Access access, boolean writing) {
    return writing ? write(access) : read(access);
  }

  long write(Pieces pieces) {
    Staging staging = takeStaging();
    try {
      if (rewritesHoles() && storage.readable && areClose(pieces)) {
        rewrite(pieces, staging);
      } else if (mapping == null || !areTiny(pieces) || !writeMapped(mapping, pieces, staging)) {
        pieces.writeEach(storage, staging);
      }
      return pieces.bytes();
    } finally {
      spareStaging.push(staging);
    }
  }

  private boolean writeMapped(Mapping through, Pieces pieces, Staging staging) {
    long size = storage.size();
    long end = pieces.end();
    long mapped = pieces.bytes();
    if (size < end) {
      // Writing the last byte grows the file, and unlike setting the size can never shrink it.
      MemorySegment lastByte = staging.of(1);
      pieces.store(lastByte, end - 1, end - 1, end);
      storage.write(lastByte, end - 1);
      mapped--;
    }
    boolean copied = through.copy(pieces, end, Math.max(size, end), pieces::store);
    storage.touch();
    storage.counters.written.add(copied ? mapped : 0);
    return copied;
  }

  private void rewrite(Pieces pieces, Staging staging) {
    var _ =
        pieces.inRanges(
            pieces.end(),
            Staging.BATCH,
            (from, to) -> {
              MemorySegment image = staging.of(to - from);
              image.asSlice(storage.read(image, from)).fill((byte) 0);
              pieces.store(image, from, from, to);
              storage.write(image, from);
              return true;
            });
  }

  private long read(Access access) {
    if (mapping != null && areTiny(access)) {
      long size = storage.size();
      if (mapping.copy(access, Math.min(size, access.end()), size, access::load)) {
        long got = access.positionFrom(size) - access.first;
        storage.counters.read.add(got);
        return got;
      }
    }
    Staging staging = takeStaging();
    try {
      return hints.sieveReads() != Choice.DISABLE && areClose(access)
          ? sieve(access, staging)
          : access.each(storage, staging, false);
    } finally {
      spareStaging.push(staging);
    }
  }

  private long sieve(Access access, Staging staging) {
    long[] reached = {0};
    var _ =
        access.inRanges(
            access.end(),
            Staging.BATCH,
            (from, to) -> {
              MemorySegment image = staging.of(to - from);
              reached[0] = from + storage.read(image, from);
              access.load(image, from, from, reached[0]);
              return reached[0] == to;
            });
    return access.positionFrom(reached[0]) - access.first;
  }

  private boolean areTiny(Pieces pieces) {
    long count = pieces.count();
    return hints.mapping()
        && pieces.ascend()
        && count >= MAPPED_COUNT
        && pieces.bytes() / count <= MAPPED_PIECE
        && (pieces.end() - pieces.start()) / count <= MAPPED_STRIDE;
  }

  private static boolean areClose(Pieces pieces) {
    long count = pieces.count();
    return pieces.ascend() && count > 2 && (pieces.end() - pieces.start()) / count <= SIEVED_HOLE;
  }

  private Staging takeStaging() {
    return Objects.requireNonNullElseGet(spareStaging.poll(), Staging::new);
  }

  @Override
  public void close() {
    spareStaging.clear();
    try (storage) {
      if (mapping != null) {
        mapping.close();
      }
    }
  }
}
