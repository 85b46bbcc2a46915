package cohort.internal.rma;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Window;
import cohort.internal.engine.Context;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * What one rank keeps about a window. The classes between this one and {@link WindowHandle} each
 * add one family of calls.
 */
abstract class WindowState implements Window {
  final Context context;
  final Flavor flavor;
  final Part[] parts;
  final MemorySegment shared;
  final Epochs epochs;
  final Courier courier;
  final Locks locks;

  WindowState(Context context, Flavor flavor, Part[] parts, Region region, int slot) {
    this.context = context;
    this.flavor = flavor;
    this.parts = parts;
    shared = region.memory;
    epochs = new Epochs(context);
    courier = new Courier(context, flavor == Flavor.DYNAMIC);
    locks = new Locks(context, region, parts, courier, slot);
  }

  final Part part(String call, int rank) {
    if (rank < 0 || rank >= parts.length) {
      throw noSuchRank(call, rank);
    }
    return parts[rank];
  }

  private MpiException noSuchRank(String call, int rank) {
    return error(
        ErrorClass.RANK,
        call,
        "the target is %d, but the ranks are 0 to %d",
        rank,
        parts.length - 1);
  }

  /** A part on which an epoch is open; null for the null process. */
  final @Nullable Part accessible(String call, int target) {
    if (target == Comm.PROC_NULL) {
      epochs.checkUsable(call);
      return null;
    }
    Part part = part(call, target);
    if (!epochs.open && !part.open) {
      throw outsideEpoch(call, target);
    }
    return part;
  }

  private MpiException outsideEpoch(String call, int target) {
    return epochs.refuse(
        call, "no epoch is open on rank " + target + "; call lock, lockAll, fence or start first");
  }

  final <T> T present(String call, String what, @Nullable T value) {
    if (value == null) {
      throw error(ErrorClass.ARG, call, "%s is null", what);
    }
    return value;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  final MpiException error(ErrorClass errorClass, String call, String detail, Object... values) {
    return context.error(errorClass, call, detail.formatted(values));
  }
}
