package cohort.internal.transport.memory;

import cohort.internal.os.NativeWords;
import java.lang.foreign.MemorySegment;
import java.util.function.LongConsumer;

/**
 * Where peers find an endpoint: to announce a new channel, and to see whether it sleeps.
 *
 * <pre>
 * 0     state: AWAKE, RUNG, ASLEEP or STALLED
 * 64    the number of announcements so far
 * 72    announcements, 0 where free
 * </pre>
 *
 * <p>An announcement is one word, placed with one compare-and-set, so a peer that dies at any point
 * blocks nobody. It takes the place of one from the same process, and its {@link Channel} then
 * leads to that one's. So endpoints cannot fill a door, only processes can, and a process that dies
 * takes no other's announcement with it.
 */
final class Door {
  static final int BYTES = 512;

  static final long AWAKE = 0;

  /** A peer in another process wants this endpoint woken, and has rung the process's bell. */
  static final long RUNG = 1;

  static final long ASLEEP = 2;

  /** Asleep, and waiting for room in a ring as well as for frames. */
  static final long STALLED = 3;

  private static final int COUNT = 64;
  private static final int ANNOUNCEMENTS = 72;

  final MemorySegment memory;
  private final long at;
  private long announcementsSeen;

  Door(MemorySegment memory, int endpointIndex) {
    this.memory = memory;
    at = Territory.door(endpointIndex);
  }

  long state() {
    return NativeWords.getAcquire(memory, at);
  }

  /** Where to read the state through {@link Wire}. */
  long statePlace() {
    return Wire.place(memory, at);
  }

  long exchangeState(long state) {
    return NativeWords.getAndSet(memory, at, state);
  }

  boolean changeState(long from, long to) {
    return NativeWords.compareAndSet(memory, at, from, to);
  }

  /** Announces a channel. Returns false if too many other processes are waiting to be collected. */
  boolean announce(long announcement, MemorySegment announcer) {
    long channel = MemoryTransport.announcedChannel(announcement);
    for (long slot = at + ANNOUNCEMENTS; slot < at + BYTES; slot += Long.BYTES) {
      long seen = NativeWords.getAcquire(memory, slot);
      while (seen == 0 || MemoryTransport.isSameAnnouncer(seen, announcement)) {
        Channel.setEarlier(announcer, channel, MemoryTransport.announcedChannel(seen));
        if (NativeWords.compareAndSet(memory, slot, seen, announcement)) {
          NativeWords.getAndAdd(memory, at + COUNT, 1);
          return true;
        }
        seen = NativeWords.getAcquire(memory, slot);
      }
    }
    return false;
  }

  boolean hasAnnouncements() {
    return NativeWords.getAcquire(memory, at + COUNT) != announcementsSeen;
  }

  /** For the door's owner. */
  void collect(LongConsumer collector) {
    announcementsSeen = NativeWords.getAcquire(memory, at + COUNT);
    for (long slot = at + ANNOUNCEMENTS; slot < at + BYTES; slot += Long.BYTES) {
      if (NativeWords.getAcquire(memory, slot) != 0) {
        collector.accept(NativeWords.getAndSet(memory, slot, 0));
      }
    }
  }
}
