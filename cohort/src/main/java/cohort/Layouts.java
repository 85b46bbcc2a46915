package cohort;

import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Converts a {@link MemoryLayout} to a datatype whose extent is the layout's size. */
final class Layouts {
  private Layouts() {}

  static Datatype convert(MemoryLayout layout) {
    return switch (layout) {
      case ValueLayout value -> value(value);
      case SequenceLayout sequence ->
          convert(sequence.elementLayout()).contiguous(sequence.elementCount());
      case StructLayout struct -> struct(struct);
      case PaddingLayout _ -> Datatype.BYTE.contiguous(0).resized(0, layout.byteSize());
      case UnionLayout _ -> throw refused(layout, "is a union; convert the member that is in use");
    };
  }

  private static Datatype struct(GroupLayout struct) {
    List<MemoryLayout> members = struct.memberLayouts();
    long[] offsets = new long[members.size()];
    Datatype[] types = new Datatype[members.size()];
    int fields = 0;
    long offset = 0;
    for (MemoryLayout member : members) {
      if (!(member instanceof PaddingLayout)) {
        offsets[fields] = offset;
        types[fields++] = convert(member);
      }
      offset += member.byteSize();
    }
    long[] ones = new long[fields];
    Arrays.fill(ones, 1);
    Datatype type =
        Datatype.struct(ones, Arrays.copyOf(offsets, fields), Arrays.copyOf(types, fields));
    return type.lowerBound() == 0 && type.extent() == offset ? type : type.resized(0, offset);
  }

  private static Datatype value(ValueLayout value) {
    if (value.byteSize() > 1 && value.order() != ByteOrder.nativeOrder()) {
      throw refused(value, "is not in native byte order, and would be misread");
    }
    return switch (value) {
      case ValueLayout.OfBoolean _ -> Datatype.BOOLEAN;
      case ValueLayout.OfByte _ -> Datatype.BYTE;
      case ValueLayout.OfShort _ -> Datatype.SHORT;
      case ValueLayout.OfChar _ -> Datatype.CHAR;
      case ValueLayout.OfInt _ -> Datatype.INT;
      case ValueLayout.OfLong _ -> Datatype.LONG;
      case ValueLayout.OfFloat _ -> Datatype.FLOAT;
      case ValueLayout.OfDouble _ -> Datatype.DOUBLE;
      default -> Datatype.matchSize(Datatype.TypeClass.INTEGER, (int) value.byteSize());
    };
  }

  private static MpiException refused(MemoryLayout layout, String cause) {
    return new MpiException(ErrorClass.TYPE, "Datatype.of: the layout " + layout + " " + cause);
  }
}
