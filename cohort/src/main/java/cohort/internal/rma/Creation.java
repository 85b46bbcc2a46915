package cohort.internal.rma;

import cohort.Buf;
import cohort.Collectives;
import cohort.ErrorClass;
import cohort.Info;
import cohort.MpiException;
import cohort.ProcessFailedException;
import cohort.Window;
import cohort.Window.Flavor;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.comm.CommHandle;
import cohort.internal.comm.FirstFailure;
import cohort.internal.comm.RecoveryCalls;
import cohort.internal.comm.RevocationRelay;
import cohort.internal.data.Memory;
import cohort.internal.engine.Context;
import cohort.internal.engine.Engine;
import cohort.internal.engine.Failure;
import cohort.internal.os.SharedMemory;
import cohort.internal.rma.Exposure.Area;
import cohort.internal.rma.Mappings.SharedPart;
import cohort.internal.transport.Card;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.memory.MemoryTransport;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a window. The ranks trade sizes; the first rank of each island creates its {@link Region};
 * and the others map it, each giving its own part its pages. After each step they agree on whether
 * any failed, so that all throw or none does.
 */
final class Creation {
  /** More than any host has, and small enough that no sum of parts overflows. */
  private static final long MOST_BYTES = 1L << 46;

  // What each rank tells the others.
  private static final int BYTES = 0;
  private static final int UNIT = 1;
  private static final int ALIGNMENT = 2;
  private static final int GAPS = 3;
  private static final int FIELDS = 4;

  private interface Step {
    void run() throws IOException;
  }

  private final CommHandle comm;
  private final String call;
  private final Flavor flavor;
  private final Context context;
  private final Collectives all;
  private final Engine engine;
  private final int size;
  private final long[] table;
  private final int[] island;
  private final int slot;

  /** Where each slot's part starts, and then where the last ends. */
  private final long[] starts;

  private Info hints = WindowHints.DEFAULTS;
  private @Nullable SharedMemory memory;
  private long process;

  Creation(CommHandle comm, String call, Flavor flavor) {
    Context parent = comm.context();
    parent.checkUsable(call);
    size = parent.members.size();
    if (comm.isInter() || size > LockMode.MOST_RANKS) {
      throw parent.error(
          ErrorClass.COMM,
          call,
          "a window needs an intracommunicator of at most " + LockMode.MOST_RANKS + " ranks");
    }
    this.comm = comm;
    this.call = call;
    this.flavor = flavor;
    context = parent.nextForHandle();
    // The user hears of a failed step once, under the name of the constructor.
    context.setErrorHandler(null);
    all = CollectiveCalls.on(context);
    engine = context.endpoint.engine;
    table = new long[FIELDS * size];
    island = IntStream.range(0, size).filter(this::isNear).toArray();
    slot = Arrays.binarySearch(island, context.rank);
    starts = new long[island.length + 1];
  }

  private boolean isNear(int rank) {
    ProcessId process = context.members.get(rank).process();
    Card own = engine.directory.card(engine.process);
    Card other = engine.directory.card(process);
    boolean shares =
        own.addresses().containsKey(MemoryTransport.NAME)
            && other.addresses().containsKey(MemoryTransport.NAME);
    return process.equals(engine.process)
        || (own.host().equals(other.host()) && (shares || flavor == Flavor.SHARED));
  }

  Window run(@Nullable Buf created, long bytes, int unit, Info given) {
    try {
      RevocationRelay.awaitAll(
          comm.context(),
          context,
          lobby -> together(lobby, () -> describe(created, bytes, unit, given)),
          lobby -> CollectiveCalls.on(lobby).allgather(Buf.of(table)));
      layOut();
      long[] addresses = new long[size];
      together(context, () -> create(addresses));
      all.allgather(Buf.of(addresses));
      together(context, () -> map(addresses[island[0]]));
      SharedMemory mapped = Objects.requireNonNull(memory);
      mapped.stopSharing();
      WindowHandle window = assemble(new Region(mapped.memory(), island, size), created);
      all.barrier();
      context.setErrorHandler(window);
      return window;
    } catch (RuntimeException e) {
      if (e instanceof ProcessFailedException) {
        standDown();
      }
      if (memory != null) {
        Mappings.of(engine).close(context.id);
      }
      context.free();
      throw e instanceof MpiException failure
          ? comm.context()
              .error(failure.errorClass(), call, Failure.detailOf(failure), failure.getCause())
          : e;
    }
  }

  /** Other ranks may have got their window. They must wait neither for answers nor for a close. */
  private void standDown() {
    context.revoke();
    var _ = RecoveryCalls.meetSurvivors(context);
    context.endpoint.lock();
    context.endpoint.knocks.stopServing(context);
    context.endpoint.unlock();
  }

  private void describe(@Nullable Buf created, long bytes, int unit, @Nullable Info given) {
    if (flavor == Flavor.CREATE) {
      Exposure.exposable(created);
    }
    if (bytes < 0 || bytes > MOST_BYTES) {
      throw new MpiException(
          bytes < 0 ? ErrorClass.SIZE : ErrorClass.NO_MEM,
          "the size is " + bytes + " bytes, but must be 0 to " + MOST_BYTES);
    } else if (unit <= 0) {
      throw new MpiException(
          ErrorClass.DISP, "the displacement unit is " + unit + ", but must be 1 or more");
    } else if (given == null) {
      throw new MpiException(ErrorClass.INFO, "the info is null; Info.EMPTY stands for no hints");
    } else if (flavor == Flavor.SHARED && island.length < size) {
      throw new MpiException(
          ErrorClass.RMA_SHARED,
          "the ranks are on several hosts; split the communicator by SplitType.SHARED first");
    }
    hints = WindowHints.merge(hints, given);
    int own = FIELDS * context.rank;
    table[own + BYTES] = bytes;
    table[own + UNIT] = unit;
    table[own + ALIGNMENT] = WindowHints.alignment(given);
    table[own + GAPS] = given.flag(WindowHints.NONCONTIGUOUS, false) ? 1 : 0;
  }

  private boolean allocates() {
    return flavor == Flavor.ALLOCATE || flavor == Flavor.SHARED;
  }

  private long bytesOf(int islandSlot) {
    return allocates() ? table[FIELDS * island[islandSlot] + BYTES] : 0;
  }

  private void layOut() {
    boolean gaps =
        flavor != Flavor.SHARED
            || IntStream.range(0, size).allMatch(rank -> table[FIELDS * rank + GAPS] != 0);
    if (flavor == Flavor.SHARED) {
      hints = hints.with(WindowHints.NONCONTIGUOUS, Boolean.toString(gaps));
    }
    long end = Region.align(Region.row(island.length, island.length, size), Region.PAGE);
    for (int i = 0; i < island.length; i++) {
      long natural = bytesOf(i) < Region.PAGE ? Region.LINE : Region.PAGE;
      starts[i] =
          Region.align(end, gaps ? Math.max(natural, table[FIELDS * island[i] + ALIGNMENT]) : 1);
      end = starts[i] + bytesOf(i);
    }
    starts[island.length] = Region.align(end, Region.PAGE);
  }

  private void create(long[] addresses) throws IOException {
    if (slot == 0) {
      memory = Mappings.of(engine).create(context.id, starts[island.length], engine);
      addresses[context.rank] = memory.address();
    }
  }

  private void map(long address) throws IOException {
    if (memory == null) {
      memory = Mappings.of(engine).open(context.id, address);
    }
    process = Mappings.of(engine).ownName();
    long from = slot == 0 ? 0 : starts[slot];
    memory.commit(from, starts[slot + 1] - from);
  }

  private WindowHandle assemble(Region region, @Nullable Buf created) {
    Part[] parts = new Part[size];
    List<SharedPart> reachable = new ArrayList<>();
    for (int rank = 0, next = 0; rank < size; rank++) {
      long bytes = table[FIELDS * rank + BYTES];
      long lockWord = Part.FAR;
      long start = Part.FAR;
      Gate gate = null;
      if (next < island.length && island[next] == rank) {
        lockWord = Region.lockWord(next);
        if (allocates()) {
          start = starts[next];
          gate = new Gate(engine, region, next, process);
          reachable.add(
              new SharedPart(context.id, rank, region.memory.address() + start, bytes, gate));
        }
        next++;
      }
      parts[rank] = new Part(rank, bytes, (int) table[FIELDS * rank + UNIT], lockWord, start, gate);
    }
    Mappings mappings = Mappings.of(engine);
    mappings.setParts(context.id, reachable);
    Part own = parts[context.rank];
    Area area =
        allocates()
            ? new Area(0, Memory.NATIVE, region.memory, own.start, own.bytes)
            : created == null ? null : Area.of(0, created);
    Exposure exposed = new Exposure(area, mappings);
    Agent agent = new Agent(context, region, own.lockWord, exposed);
    context.endpoint.lock();
    context.endpoint.knocks.serve(context, agent);
    context.endpoint.unlock();
    boolean wholeJob = comm.session().spansJob(context.members);
    return new WindowHandle(context, flavor, parts, region, slot, agent, created, hints, wholeJob);
  }

  /** Runs a step on every rank, and throws the lowest rank's failure on all. */
  private void together(Context ranks, Step step) {
    MpiException own = null;
    try {
      step.run();
    } catch (MpiException e) {
      own = e;
    } catch (IOException e) {
      // Whoever made the memory has died, or has met a death and let go of it.
      boolean byDeath = e instanceof NoSuchFileException && engine.deaths.areTolerated();
      own =
          new MpiException(
              byDeath ? ErrorClass.PROC_FAILED : ErrorClass.NO_MEM,
              "cannot get "
                  + starts[island.length]
                  + " bytes of shared memory on this host: "
                  + e.getMessage());
    }
    FirstFailure first = FirstFailure.among(ranks, own);
    if (first != null) {
      throw Failure.exception(
          first.errorClass(),
          (first.rank() == context.rank ? "" : "on rank " + first.rank() + ", ") + first.message(),
          null);
    }
  }
}
