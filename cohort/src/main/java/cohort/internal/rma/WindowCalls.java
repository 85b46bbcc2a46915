package cohort.internal.rma;

import cohort.Buf;
import cohort.Info;
import cohort.Window;
import cohort.Window.Flavor;
import cohort.WindowConstructors;
import cohort.internal.comm.HandleCalls;

/** Turns the window constructors into a {@link Creation}. */
public interface WindowCalls extends WindowConstructors, HandleCalls {
  @Override
  default Window allocateWindow(long bytes, int displacementUnit, Info hints) {
    return new Creation(handle(), "allocateWindow", Flavor.ALLOCATE)
        .run(null, bytes, displacementUnit, hints);
  }

  @Override
  default Window allocateSharedWindow(long bytes, int displacementUnit, Info hints) {
    return new Creation(handle(), "allocateSharedWindow", Flavor.SHARED)
        .run(null, bytes, displacementUnit, hints);
  }

  @Override
  default Window createWindow(Buf memory, int displacementUnit, Info hints) {
    long bytes = memory == null ? 0 : memory.bytes();
    return new Creation(handle(), "createWindow", Flavor.CREATE)
        .run(memory, bytes, displacementUnit, hints);
  }

  @Override
  default Window createWindow(Buf memory) {
    return createWindow(
        memory, memory == null ? 1 : Math.clamp(memory.type().extent(), 1, Integer.MAX_VALUE));
  }

  @Override
  default Window createDynamicWindow(Info hints) {
    return new Creation(handle(), "createDynamicWindow", Flavor.DYNAMIC).run(null, 0, 1, hints);
  }
}
