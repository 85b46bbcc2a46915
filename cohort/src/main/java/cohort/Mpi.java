package cohort;

import cohort.internal.comm.Allocation;
import cohort.internal.comm.Hardware;
import cohort.internal.comm.MemberGroup;
import cohort.internal.engine.Requests;
import cohort.internal.job.Version;
import cohort.internal.os.Host;
import cohort.internal.runtime.ThisProcess;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Settings;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;

/** Where an MPI program starts. */
public final class Mpi {
  /** What one rank does. */
  @FunctionalInterface
  public interface Program {
    /** Whatever this throws ends the whole job. */
    void run(Comm world) throws Throwable;
  }

  /** The version of the standard that Cohort implements ({@code MPI_Get_version}). */
  public static final int VERSION = 5;

  /** The part of that version after the point. */
  public static final int SUBVERSION = 0;

  private Mpi() {}

  /**
   * Runs this process's rank of the job that a launcher started, or else a job of one rank. If the
   * program throws, every process of the job ends and the stack trace is printed; a job of one rank
   * throws an {@link MpiException} with that cause instead. Under {@code --with-ft ulfm} only this
   * process dies.
   */
  public static void run(Program program) {
    ThisProcess.get().run(program);
  }

  /**
   * Runs a job of its own inside this JVM, with a thread for each rank, and returns when all have
   * returned. It needs no launcher. If a rank throws or aborts, the others are interrupted and
   * their MPI waits throw.
   *
   * @throws MpiException naming the first rank that failed, with what it threw as the cause
   */
  public static void runThreads(int ranks, Program program) {
    ThreadRanks.run(ranks, Settings.ofThisJvm(), program);
  }

  /**
   * Joins the job, for a program that cannot wrap its work in {@link #run} ({@code MPI_Init}). From
   * then on, an exception that escapes the calling thread ends the job. It may be called again; the
   * n-th calls of all processes share a world.
   */
  public static Session init() {
    return ThisProcess.get().init();
  }

  /**
   * Opens a session of this process's rank, joining the job if need be ({@code MPI_Session_init}).
   * Other processes need not do the same. A thread rank uses {@link Session#openSession} instead.
   */
  public static Session openSession() {
    return ThisProcess.get().openSession();
  }

  /**
   * Whether this process has joined its job ({@code MPI_Initialized}). Thread ranks do not count.
   */
  public static boolean isInitialized() {
    return ThisProcess.hasJoined();
  }

  /** Whether it has joined, and has closed all its sessions ({@code MPI_Finalized}). */
  public static boolean isFinalized() {
    return ThisProcess.hasJoined() && !ThisProcess.get().hasOpenSession();
  }

  /** Seconds since a fixed moment, which differs between hosts. Never falls ({@code MPI_Wtime}). */
  public static double wtime() {
    return System.nanoTime() / 1e9;
  }

  /** The unit in which {@link #wtime} counts, in seconds ({@code MPI_Wtick}). */
  public static double wtick() {
    return 1e-9;
  }

  /** The name of this host ({@code MPI_Get_processor_name}). */
  public static String processorName() {
    return Host.name(Settings.ofThisJvm());
  }

  /** Cohort's name and version ({@code MPI_Get_library_version}). */
  public static String libraryVersion() {
    return "Cohort " + Version.NUMBER + " (MPI " + VERSION + "." + SUBVERSION + ")";
  }

  /**
   * For each kind of hardware, such as {@code cohort://NUMANode}, whether this process is confined
   * to a single one ({@code MPI_Get_hw_resource_info}). The keys serve {@link SplitType#HW_GUIDED}.
   */
  public static Info hardwareResources() {
    return Hardware.describe();
  }

  /**
   * Zeroed native memory, aligned to a cache line, that any thread may use and that the garbage
   * collector frees ({@code MPI_Alloc_mem}). If it is allocated after the process has joined its
   * job, a long message from it to another process of the host can be copied once instead of twice.
   * That helps when the contents are sent unchanged or for the first time; a buffer that is
   * refilled between sends is copied as any other.
   */
  public static MemorySegment allocMem(long bytes) {
    MemorySegment shared = ThisProcess.allocateShared(bytes);
    return shared != null ? shared : allocMem(bytes, Info.EMPTY, Arena.ofAuto());
  }

  /**
   * Ordinary native memory, freed when the arena closes ({@code MPI_Free_mem}). The hint {@code
   * mpi_minimum_memory_alignment} asks for a larger power of two.
   */
  public static MemorySegment allocMem(long bytes, Info hints, Arena arena) {
    return Allocation.allocate(bytes, hints, arena);
  }

  static Group emptyGroup() {
    return MemberGroup.EMPTY;
  }

  static Optional<List<Status>> completeAll(
      String call, Request[] requests, boolean wait, boolean deactivate) {
    try {
      return Requests.completeAll(call, requests, wait, deactivate);
    } catch (Requests.Wrapped tool) {
      return tool.wrapper.around(
          call, requests, own -> Requests.completeAll(call, own, wait, deactivate));
    }
  }

  static List<Request.Completion> completeSome(
      String call, Request[] requests, int most, boolean wait, boolean deactivate) {
    try {
      return Requests.completeSome(call, requests, most, wait, deactivate);
    } catch (Requests.Wrapped tool) {
      return tool.wrapper.around(
          call, requests, own -> Requests.completeSome(call, own, most, wait, deactivate));
    }
  }
}
