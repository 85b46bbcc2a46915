package cohort.internal.data;

import cohort.Buf;
import cohort.Datatype;
import cohort.Op;
import cohort.internal.os.Libc;
import com.sun.management.ThreadMXBean;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Prints the garbage that each kind of kernel makes once it is warm. */
final class SteadyLoop {
  private SteadyLoop() {}

  public static void main(String[] args) {
    MemorySegment ring = Memories.zeros(Memory.NATIVE, 4096);
    List<Runnable> steps = new ArrayList<>();
    for (Memory kind : List.of(Memory.NATIVE, Memory.DOUBLES, Memory.LONGS)) {
      Datatype type = kind == Memory.LONGS ? Datatype.LONG : Datatype.DOUBLE;
      MemorySegment memory = Memories.zeros(kind, 4096);
      Span dense = Span.of(Buf.of(memory, type));
      Span sparse = Span.of(Buf.of(memory, 0, 1, type.vector(256, 1, 2)));
      for (long unit : new long[] {1, 11}) {
        long[] lengths = {unit, 2 * unit, unit, 3 * unit, unit, unit};
        long[] places = {0, 50, 100, 150, 200, 250};
        Span irregular = Span.of(Buf.of(memory, 0, 1, type.indexed(lengths, places)));
        steps.add(() -> irregular.pack(3, ring, 0, irregular.bytes() - 3));
      }
      steps.add(() -> dense.pack(0, ring, 0, 100));
      steps.add(() -> sparse.unpack(3, ring, 0, 2000));
      steps.add(
          () ->
              Reduction.of(Op.SUM, dense.plan())
                  .combinePacked(0, ring, 0, 4096, dense, dense, true));
      if (Libc.isAvailable()) {
        steps.add(() -> dense.packBulk(0, ring, 0, 4096));
      }
    }
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (Runnable step : steps) {
      long garbage = 1;
      for (int round = 0; round < 100 && garbage > 0; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 1000; i++) {
          step.run();
        }
        garbage = threads.getCurrentThreadAllocatedBytes() - before;
      }
      System.out.println("step " + steps.indexOf(step) + ": " + garbage + " bytes");
    }
  }
}
