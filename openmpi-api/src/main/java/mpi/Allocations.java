package mpi;

import cohort.Buf;
import cohort.Mpi;
import cohort.MpiException;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the memory that a buffer was sliced from. Programs use a slice as C uses a pointer, and
 * reach the elements before it with negative strides and displacements. A direct slice does not
 * tell its parent, so the buffers that {@link MPI} allocates are remembered here, weakly.
 */
final class Allocations {
  private static final class Allocation extends WeakReference<ByteBuffer> {
    final long address;

    Allocation(ByteBuffer buffer) {
      super(buffer, COLLECTED);
      address = MemorySegment.ofBuffer(buffer).address();
    }
  }

  private static final ReferenceQueue<ByteBuffer> COLLECTED = new ReferenceQueue<>();
  private static final TreeMap<Long, Allocation> BY_ADDRESS = new TreeMap<>();

  private Allocations() {}

  static ByteBuffer allocate(int capacity) {
    try {
      return remember(Mpi.allocMem(capacity).asByteBuffer());
    } catch (MpiException | IllegalStateException refused) {
      // Programs expect Java's own errors, and its capacities reach a little past a segment's view.
      return remember(ByteBuffer.allocateDirect(capacity));
    }
  }

  private static synchronized ByteBuffer remember(ByteBuffer buffer) {
    for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
      BY_ADDRESS.remove(((Allocation) gone).address, gone);
    }
    Allocation allocation = new Allocation(buffer);
    BY_ADDRESS.put(allocation.address, allocation);
    return buffer;
  }

  /**
   * Elements at an offset from a slice's start, within the bounds of its parent if that is known.
   */
  static Buf around(Buffer slice, long byteOffset, long count, cohort.Datatype type) {
    MemorySegment part = Memory.segment(slice);
    if (slice.hasArray()) {
      return Buf.raw(slice.array(), part.address() + byteOffset, count, type);
    }
    MemorySegment parent = part.isNative() ? containing(part) : null;
    if (parent == null) {
      return Buf.raw(part, byteOffset, count, type);
    }
    MemorySegment memory = part.isReadOnly() ? parent.asReadOnly() : parent;
    return Buf.raw(memory, part.address() - parent.address() + byteOffset, count, type);
  }

  private static synchronized @Nullable MemorySegment containing(MemorySegment part) {
    for (Map.Entry<Long, Allocation> below :
        BY_ADDRESS.headMap(part.address(), true).reversed().entrySet()) {
      ByteBuffer buffer = below.getValue().get();
      if (buffer != null) {
        boolean inside = part.address() + part.byteSize() <= below.getKey() + buffer.capacity();
        return inside ? Memory.segment(buffer) : null;
      }
    }
    return null;
  }
}
