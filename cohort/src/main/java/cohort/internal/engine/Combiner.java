package cohort.internal.engine;

import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.transport.Frame;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Receive} store {@code incoming op operand} instead of the incoming data. */
public final class Combiner {
  /** May be the same memory as the receive's own. */
  public final Span operand = new Span();

  private @Nullable Reduction reduction;
  private boolean incomingIsLeft;

  /** The reduction must be one that {@linkplain Reduction#streams streams}. */
  public void set(Reduction reduction, boolean incomingIsLeft) {
    this.reduction = reduction;
    this.incomingIsLeft = incomingIsLeft;
  }

  void combine(Frame frame, long position, int length, Span result) {
    Reduction by = Objects.requireNonNull(reduction);
    if (frame.isWord) {
      by.combineWord(frame.word, length, operand, result, incomingIsLeft);
    } else {
      by.combinePacked(
          position, frame.memory, frame.offset, length, operand, result, incomingIsLeft);
    }
  }

  /**
   * For data that is still in the sender's buffer. Threads that bring their own spans may share it.
   */
  void combineRange(Span incoming, Span other, Span result, long position, long length) {
    Objects.requireNonNull(reduction)
        .combineRange(
            incomingIsLeft ? incoming : other,
            incomingIsLeft ? other : incoming,
            result,
            position,
            length);
  }

  /**
   * For packed bytes on the heap, which pass through native memory a cache-sized tile at a time.
   */
  void combine(Span packed, MemorySegment tile, long position, int length, Span result) {
    Reduction by = Objects.requireNonNull(reduction);
    for (long done = 0; done < length; done += tile.byteSize()) {
      long piece = Math.min(tile.byteSize(), length - done);
      packed.pack(done, tile, 0, piece);
      by.combinePacked(position + done, tile, 0, piece, operand, result, incomingIsLeft);
    }
  }
}
