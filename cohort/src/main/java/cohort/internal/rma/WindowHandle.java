package cohort.internal.rma;

import cohort.Attributes;
import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.ErrorHandler;
import cohort.Group;
import cohort.Info;
import cohort.MpiException;
import cohort.Window;
import cohort.internal.comm.ErrorCalls;
import cohort.internal.comm.MemberGroup;
import cohort.internal.engine.Context;
import cohort.internal.rma.Epochs.Whole;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The class behind {@link Window}, with the calls on its memory, its properties and its end. */
final class WindowHandle extends AccumulateCalls implements ErrorCalls<Window> {
  private final Agent agent;
  private final @Nullable Buf created;
  private final Closing closing;
  private final Attributes attributes = new Attributes();
  private volatile ErrorHandler<? super Window> errorHandler = ErrorHandler.THROW;
  private volatile String name = "";
  private volatile Info hints;

  WindowHandle(
      Context context,
      Flavor flavor,
      Part[] parts,
      Region region,
      int slot,
      Agent agent,
      @Nullable Buf created,
      Info hints,
      boolean wholeJob) {
    super(context, flavor, parts, region, slot);
    this.agent = agent;
    this.created = created;
    this.hints = hints;
    noLocks = hints.flag(WindowHints.NO_LOCKS, false);
    closing = new Closing(context, agent, courier, parts, wholeJob);
  }

  @Override
  public Context context() {
    return context;
  }

  @Override
  public Flavor flavor() {
    return flavor;
  }

  @Override
  public int rank() {
    return context.rank;
  }

  @Override
  public int size() {
    return parts.length;
  }

  @Override
  public Group group() {
    epochs.checkUsable("group");
    return new MemberGroup(context.members, context.endpoint.id);
  }

  @Override
  public MemorySegment memory() {
    return memory(context.rank);
  }

  @Override
  public MemorySegment memory(int rank) {
    epochs.checkUsable("memory");
    Part part =
        rank == Comm.PROC_NULL
            ? Arrays.stream(parts).filter(each -> each.bytes > 0).findFirst().orElse(parts[0])
            : part("memory", rank);
    if (part.start != Part.FAR) {
      return shared.asSlice(part.start, part.bytes);
    }
    return created != null && part.rank == context.rank
        ? created.segment().asSlice(created.type().trueLowerBound(), part.bytes)
        : MemorySegment.NULL;
  }

  @Override
  public MemorySegment sharedMemory() {
    checkFlavor("sharedMemory", Flavor.SHARED);
    Part last = parts[parts.length - 1];
    return shared.asSlice(parts[0].start, last.start + last.bytes - parts[0].start);
  }

  @Override
  public long bytes(int rank) {
    return part("bytes", rank).bytes;
  }

  @Override
  public int displacementUnit(int rank) {
    return part("displacementUnit", rank).unit;
  }

  @Override
  public long attach(Buf memory) {
    checkFlavor("attach", Flavor.DYNAMIC);
    checked("attach", () -> Exposure.exposable(memory));
    long address = locked(() -> agent.memory.attach(memory));
    if (address < 0) {
      throw error(ErrorClass.RMA_ATTACH, "attach", "%s overlaps memory that is attached", memory);
    }
    return address;
  }

  @Override
  public void detach(Buf memory) {
    checkFlavor("detach", Flavor.DYNAMIC);
    present("detach", "the buffer", memory);
    if (!locked(() -> agent.memory.detach(memory))) {
      throw error(ErrorClass.BASE, "detach", "no attached memory starts where %s does", memory);
    }
  }

  private void checkFlavor(String call, Flavor wanted) {
    epochs.checkUsable(call);
    if (flavor != wanted) {
      throw error(
          ErrorClass.RMA_FLAVOR, call, "the window's flavor is %s, but must be %s", flavor, wanted);
    }
  }

  private <T> T locked(Supplier<T> change) {
    context.endpoint.lock();
    try {
      return change.get();
    } finally {
      context.endpoint.unlock();
    }
  }

  private <T> T checked(String call, Supplier<T> check) {
    try {
      return check.get();
    } catch (MpiException e) {
      throw context.error(e.errorClass(), call, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public String name() {
    epochs.checkUsable("name");
    return name;
  }

  @Override
  public void setName(String name) {
    epochs.checkUsable("setName");
    this.name = present("setName", "the name", name);
  }

  @Override
  public Info info() {
    epochs.checkUsable("info");
    return hints;
  }

  @Override
  public void setInfo(Info given) {
    Info current = info();
    present("setInfo", "the info", given);
    // The layout is fixed by now.
    String layout = current.get(WindowHints.NONCONTIGUOUS).orElseThrow();
    hints =
        checked(
            "setInfo",
            () -> WindowHints.merge(current, given.with(WindowHints.NONCONTIGUOUS, layout)));
    noLocks = hints.flag(WindowHints.NO_LOCKS, false);
  }

  @Override
  public Attributes attributes() {
    epochs.checkUsable("attributes");
    return attributes;
  }

  @Override
  public ErrorHandler<? super Window> errorHandler() {
    return errorHandler;
  }

  @Override
  public void setErrorHandler(ErrorHandler<? super Window> handler) {
    errorHandler = present("setErrorHandler", "the handler", handler);
  }

  @Override
  public void accept(MpiException error) {
    if (!isMeeting()) {
      callErrorHandler(error);
    }
  }

  @Override
  public void free() {
    epochs.begin("free", Whole.FENCE);
    end(true);
  }

  @Override
  public void close() {
    end(false);
  }

  private void end(boolean waits) {
    try {
      attributes.clear(this);
    } finally {
      Whole was = epochs.close();
      if (was != Whole.CLOSED) {
        try {
          endAll(was);
        } finally {
          closing.run(waits, flavor == Flavor.CREATE || flavor == Flavor.DYNAMIC);
        }
      }
    }
  }

  @Override
  public String toString() {
    return "%s (rank %d of %d)".formatted(name.isEmpty() ? "window" : name, rank(), size());
  }
}
