package cohort.internal.rma;

import org.jspecify.annotations.Nullable;

/** What one rank knows of one rank's part of a window. */
final class Part {
  static final long FAR = -1;

  final int rank;
  final long bytes;
  final int unit;

  /** The offset of its lock word in the {@link Region}, or {@link #FAR} on another island. */
  final long lockWord;

  /** The offset of its memory there, or {@link #FAR} if only its agent can reach that. */
  final long start;

  /** Null unless {@link #start} says where the memory is. */
  final @Nullable Gate gate;

  /**
   * How this rank may access it, beyond what covers the whole window. {@link Epochs} owns these.
   */
  boolean open;

  @Nullable LockMode lock;
  boolean unchecked;
  boolean isListed;
  @Nullable Part nextListed;

  /** Whether this rank's lock on it came through the {@link Bypass}. {@link Locks} owns this. */
  boolean bypassed;

  /** The {@link Courier} makes it on first use. */
  @Nullable Lane lane;

  Part(int rank, long bytes, int unit, long lockWord, long start, @Nullable Gate gate) {
    this.rank = rank;
    this.bytes = bytes;
    this.unit = unit;
    this.lockWord = lockWord;
    this.start = start;
    this.gate = gate;
  }
}
