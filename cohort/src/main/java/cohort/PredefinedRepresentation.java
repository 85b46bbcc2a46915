package cohort;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** The data representations that the standard names. */
enum PredefinedRepresentation implements DataRepresentation {
  NATIVE,
  EXTERNAL32;

  @Override
  public long extent(Datatype type) {
    return type.size();
  }

  @Override
  public void encode(Datatype type, MemorySegment values, MemorySegment stored) {
    copyInOrder(type, values, stored);
  }

  @Override
  public void decode(Datatype type, MemorySegment stored, MemorySegment values) {
    copyInOrder(type, stored, values);
  }

  private void copyInOrder(Datatype type, MemorySegment from, MemorySegment to) {
    ValueLayout number =
        switch (this == NATIVE ? 1 : type.primitive().carrier().width()) {
          case 2 -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case 4 -> ValueLayout.JAVA_INT_UNALIGNED;
          case 8 -> ValueLayout.JAVA_LONG_UNALIGNED;
          default -> ValueLayout.JAVA_BYTE;
        };
    long count = from.byteSize() / number.byteSize();
    MemorySegment.copy(from, number, 0, to, number.withOrder(ByteOrder.BIG_ENDIAN), 0, count);
  }
}
