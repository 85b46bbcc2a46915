package cohort.internal.transport.tcp;

import java.util.ArrayDeque;

/** A process's spare blocks. A quiet connection holds none. Thread-safe. */
final class BlockPool {
  private static final int MOST_KEPT = 64;

  private final ArrayDeque<Block> small = new ArrayDeque<>();
  private final ArrayDeque<Block> large = new ArrayDeque<>();

  /** The size is {@link Block#SMALL} or {@link Block#LARGE}. */
  synchronized Block take(int size) {
    Block block = (size == Block.SMALL ? small : large).pollLast();
    return block != null ? block : new Block(size);
  }

  synchronized void give(Block block) {
    ArrayDeque<Block> kept = block.size == Block.SMALL ? small : large;
    if (kept.size() < MOST_KEPT && (block.size == Block.SMALL || block.size == Block.LARGE)) {
      kept.addLast(block);
    }
  }
}
