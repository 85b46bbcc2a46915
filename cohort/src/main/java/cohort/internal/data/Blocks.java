package cohort.internal.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Shapes at arbitrary offsets: what indexed and struct types become. */
final class Blocks extends Shape {
  /** Packed bytes of a row of structs that stay in the first-level cache between its fields. */
  private static final int TILE = 8192;

  private final long[] offsets;

  /** The packed position of each part, and then the size. */
  private final long[] starts;

  /** Null if every part is a plain run. */
  private final Shape @Nullable [] parts;

  /** The length of the parts if all are runs of one length, else 0. */
  private final long block;

  private Blocks(long[] offsets, long[] starts, Shape @Nullable [] parts, long block, int depth) {
    super(starts[offsets.length], depth);
    this.offsets = offsets;
    this.starts = starts;
    this.parts = parts;
    this.block = block;
  }

  @Override
  void move(Transfer transfer, long at, long position, long length) {
    long end = position + length;
    int i = partAt(position);
    while (position < end) {
      if (block != 0 && position == starts[i] && end - position >= block) {
        int whole = (int) ((end - position) / block);
        transfer.indexed(at, offsets, i, i + whole, block);
        i += whole;
      } else {
        long piece = Math.min(end, starts[i + 1]) - position;
        if (parts == null) {
          transfer.run(at + offsets[i] + position - starts[i], piece);
        } else {
          parts[i].move(transfer, at + offsets[i], position - starts[i], piece);
        }
        i++;
      }
      position = starts[i];
    }
  }

  /** A long row of small structs goes field by field, so that each field is one strided copy. */
  @Override
  void moveCopies(Transfer transfer, long at, long stride, long count) {
    long tile = TILE / size;
    if (parts != null || Math.min(count, tile) < Math.max(4, block == 0 ? 0 : offsets.length)) {
      super.moveCopies(transfer, at, stride, count);
      return;
    }
    for (long done = 0; done < count; done += tile) {
      long copies = Math.min(tile, count - done);
      for (int i = 0; i < offsets.length; i++) {
        long field = starts[i + 1] - starts[i];
        transfer.strided(at + done * stride + offsets[i], stride, copies, field, size);
        transfer.skip(field);
      }
      transfer.skip((copies - 1) * size);
    }
  }

  @Override
  void locate(Runs cursor, long at, long position) {
    int i = partAt(position);
    if (parts == null) {
      cursor.found(at + offsets[i] + position - starts[i], starts[i + 1] - position);
    } else {
      parts[i].locate(cursor, at + offsets[i], position - starts[i]);
    }
  }

  @Override
  long runs() {
    return parts == null ? offsets.length : Arrays.stream(parts).mapToLong(Shape::runs).sum();
  }

  @Override
  long ascendsTo() {
    long end = 0;
    for (int i = 0; i < offsets.length; i++) {
      long length = parts == null ? starts[i + 1] - starts[i] : parts[i].ascendsTo();
      if (length < 0 || offsets[i] < end) {
        return -1;
      }
      end = offsets[i] + length;
    }
    return end;
  }

  private int partAt(long position) {
    if (position == 0) {
      return 0;
    }
    if (block != 0) {
      return (int) (position / block);
    }
    int found = Arrays.binarySearch(starts, position);
    return found >= 0 ? found : -found - 2;
  }

  /** Collects parts in packed order, joins runs that touch, and notices a regular pattern. */
  static final class Builder {
    private final long[] offsets;
    private final Shape[] parts;
    private int count;

    Builder(int capacity) {
      offsets = new long[capacity];
      parts = new Shape[capacity];
    }

    /** Adds a part that is not empty. The first has offset 0. */
    void add(long offset, Shape part) {
      if (count > 0
          && part instanceof Run
          && parts[count - 1] instanceof Run last
          && offsets[count - 1] + last.size == offset) {
        parts[count - 1] = new Run(last.size + part.size);
      } else {
        offsets[count] = offset;
        parts[count++] = part;
      }
    }

    Shape build() {
      if (count <= 1) {
        return count == 0 ? new Run(0) : parts[0];
      }
      long[] starts = new long[count + 1];
      boolean alike = true;
      boolean evenlySpaced = true;
      int deepest = 0;
      for (int i = 0; i < count; i++) {
        Shape part = parts[i];
        starts[i + 1] = starts[i] + part.size;
        alike &=
            part == parts[0] || (part.depth + parts[0].depth == 0 && part.size == parts[0].size);
        evenlySpaced &= i == 0 || offsets[i] - offsets[i - 1] == offsets[1];
        deepest = Math.max(deepest, part.depth);
      }
      if (alike && evenlySpaced) {
        return parts[0].repeat(count, offsets[1]);
      }
      boolean runs = deepest == 0;
      return new Blocks(
          Arrays.copyOf(offsets, count),
          starts,
          runs ? null : Arrays.copyOf(parts, count),
          runs && alike ? parts[0].size : 0,
          deepest + 1);
    }
  }
}
