package cohort.internal.transport.tcp;

import java.util.ArrayDeque;

/** A process's spare blocks. A quiet connection holds none. Thread-safe. */
final class BlockPool {
  private static final int MOST_KEPT_BYTES = 8 << 20;

  private final ArrayDeque<Block> small = new ArrayDeque<>();
  private final ArrayDeque<Block> large = new ArrayDeque<>();
  private final ArrayDeque<Block> huge = new ArrayDeque<>();

  /** The size is one of those that {@link Block} names. */
  synchronized Block take(int size) {
    Block block = kept(size).pollLast();
    return block != null ? block : new Block(size);
  }

  synchronized void give(Block block) {
    if (kept(block.size).size() < MOST_KEPT_BYTES / block.size) {
      kept(block.size).addLast(block);
    }
  }

  private ArrayDeque<Block> kept(int size) {
    return size == Block.SMALL ? small : size == Block.LARGE ? large : huge;
  }
}
