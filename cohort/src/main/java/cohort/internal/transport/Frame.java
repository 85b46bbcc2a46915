package cohort.internal.transport;

import cohort.internal.data.Span;
import java.lang.foreign.MemorySegment;

/** A reusable view of a frame that has arrived, whose payload still lies in the transport. */
public class Frame {
  public int kind;
  public long a;
  public long b;
  public long c;
  public long d;

  /** The payload's bytes. */
  public int length;

  /** If true the payload is the low bytes of {@link #word}, and else it is in {@link #memory}. */
  public boolean isWord;

  public long word;

  /** Always native. */
  public MemorySegment memory = MemorySegment.NULL;

  public long offset;

  /** If true the payload is at its {@linkplain Port.Listener#landing landing} already. */
  public boolean hasLanded;

  /** Copies the first {@code bytes} of the payload. A word is always a payload's only fragment. */
  public void unpack(Span target, long position, int bytes) {
    if (isWord) {
      target.unpackWord(word, bytes);
    } else if (!hasLanded) {
      target.unpack(position, memory, offset, bytes);
    }
  }
}
