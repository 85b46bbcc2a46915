package cohort.internal.transport.memory;

import cohort.internal.transport.Replicas;
import org.jspecify.annotations.Nullable;

/** A piece of the sender's shared memory that carries one fragment of a long payload. */
final class Chunk implements Replicas.Fragment {
  static final int BYTES = 32 << 10;

  final long offset;
  private @Nullable ChunkStock stock;
  private int holders;

  Chunk(long offset) {
    this.offset = offset;
  }

  /** Starts a use, with the caller as its one holder. */
  void issue(ChunkStock from) {
    if (stock != from) {
      stock = from;
    }
    holders = 1;
  }

  void retain() {
    holders++;
  }

  @Override
  public void release() {
    if (--holders == 0 && stock != null) {
      stock.restock(this);
    }
  }
}
