package cohort.internal.io;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.os.Fallocate;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;

/** Changes a file's size, while none of its ranks reads or writes. */
final class Sizes {
  private static final int BLOCK = 4096;
  private static final int BATCH = 1 << 20;

  private Sizes() {}

  static void set(Storage storage, long bytes) {
    if (bytes <= storage.size()) {
      storage.truncate(bytes);
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      storage.write(arena.allocate(1), bytes - 1);
    }
  }

  static void preallocate(Storage storage, long bytes, boolean nativeCalls) {
    long size = storage.size();
    checkRoom(storage, bytes - size);
    storage.touch();
    if (nativeCalls && bytes > 0) {
      storage.counters.calls.increment();
      if (Fallocate.reserve(storage.path, bytes)) {
        return;
      }
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment zeros = arena.allocate(BATCH);
      if (storage.readable) {
        fillHoles(storage, Math.min(size, bytes), arena.allocate(BATCH), zeros);
      }
      for (long at = size; at < bytes; at += BATCH) {
        storage.write(zeros.asSlice(0, Math.min(BATCH, bytes - at)), at);
      }
    }
  }

  /** A request that cannot be met must not fill the disk on its way to failing. */
  private static void checkRoom(Storage storage, long needed) {
    long room;
    try {
      room = Files.getFileStore(storage.path).getUsableSpace();
    } catch (IOException unknown) {
      return;
    }
    if (needed > room) {
      throw new MpiException(
          ErrorClass.NO_SPACE, "%d more bytes are needed, but %d are free".formatted(needed, room));
    }
  }

  /** Only a block of zeros can be a hole, so no other is written. */
  private static void fillHoles(Storage storage, long end, MemorySegment old, MemorySegment zeros) {
    for (long at = 0; at < end; at += BATCH) {
      long length = storage.read(old.asSlice(0, Math.min(BATCH, end - at)), at);
      for (long block = 0; block < length; block += BLOCK) {
        MemorySegment blank = zeros.asSlice(0, Math.min(BLOCK, length - block));
        if (old.asSlice(block, blank.byteSize()).mismatch(blank) < 0) {
          storage.write(blank, at + block);
        }
      }
    }
  }
}
