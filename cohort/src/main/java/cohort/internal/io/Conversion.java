package cohort.internal.io;

import cohort.Datatype;
import cohort.internal.data.Plan;
import cohort.internal.data.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Converts one transfer's data to or from a representation, a batch of whole values at a time. */
final class Conversion implements AutoCloseable {
  private static final long BATCH = 4 << 20;

  private enum Step {
    MEASURE,
    ENCODE,
    DECODE
  }

  private final StoredTypes types;
  private final Span data;
  private final Plan plan;
  private final Arena arena = Arena.ofConfined();
  private final MemorySegment values;
  private final MemorySegment stored;

  /** The user's bytes that are done, and the two lengths of the latest walk. */
  private long done;

  private long valueBytes;
  private long storedBytes;

  /** The plan tells the primitives in the data's packed stream. */
  Conversion(StoredTypes types, Span data, Plan plan, long totalStored) {
    this.plan = plan;
    this.types = types;
    this.data = data;
    values = arena.allocate(Math.min(BATCH, data.bytes()), 8);
    stored = arena.allocate(Math.min(BATCH, totalStored), 8);
  }

  long done() {
    return done;
  }

  /** The next batch as the file has it: filled if it is to be written. */
  Span next(boolean writing) {
    walk(Step.MEASURE, stored.byteSize());
    if (writing) {
      data.pack(done, values, 0, valueBytes);
      walk(Step.ENCODE, storedBytes);
    }
    Span batch = new Span();
    batch.setBytes(stored, 0, storedBytes);
    return batch;
  }

  /** Takes note of how much of the batch was moved, and says whether another follows. */
  boolean finish(boolean writing, long moved) {
    boolean whole = moved == storedBytes;
    if (!writing) {
      walk(Step.DECODE, moved);
      data.unpack(done, values, 0, valueBytes);
    }
    done += valueBytes;
    return whole && done < data.bytes();
  }

  private void walk(Step step, long storedLimit) {
    long valueLimit = Math.min(values.byteSize(), data.bytes() - done);
    valueBytes = 0;
    storedBytes = 0;
    while (valueBytes < valueLimit) {
      Plan.Alike alike = plan.alikeAt(done + valueBytes, valueLimit - valueBytes);
      Datatype type = StoredTypes.typeOf(alike.primitive());
      long extent = types.extent(alike.primitive());
      long count = Math.min(alike.bytes() / type.size(), (storedLimit - storedBytes) / extent);
      if (count == 0) {
        return;
      }
      if (step != Step.MEASURE) {
        convert(
            step,
            type,
            values.asSlice(valueBytes, count * type.size()),
            stored.asSlice(storedBytes, count * extent));
      }
      valueBytes += count * type.size();
      storedBytes += count * extent;
    }
  }

  private void convert(Step step, Datatype type, MemorySegment plain, MemorySegment coded) {
    try {
      if (step == Step.ENCODE) {
        // Bytes that the representation skips must not carry an earlier batch into the file.
        types.representation.encode(type, plain, coded.fill((byte) 0));
      } else {
        types.representation.decode(type, coded, plain);
      }
    } catch (RuntimeException e) {
      throw StoredTypes.failed(type, e);
    }
  }

  @Override
  public void close() {
    arena.close();
  }
}
