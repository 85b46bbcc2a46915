package cohort.launcher;

import cohort.Buf;
import cohort.Comm;
import cohort.Command;
import cohort.Info;
import cohort.Mpi;
import cohort.MpiException;
import cohort.Op;
import cohort.Pending;
import cohort.ProcessFailedException;
import cohort.Request;
import cohort.RevokedException;
import cohort.TaskPool;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Context;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Programs in which processes die. The first argument names one. */
final class Mortals {
  private static final int SIGKILL = 9;

  @SuppressWarnings("restricted") // Java cannot signal its own process.
  private static final MethodHandle RAISE =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().findOrThrow("raise"),
              FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));

  private Mortals() {}

  public static void main(String[] args) {
    int[] status = {0};
    Mpi.run(
        world -> {
          switch (args[0]) {
            case "one" -> oneOfFour(world);
            case "two" -> twoOfEight(world);
            case "duplicates" -> duplicates(world);
            case "late" -> voteLate(world);
            case "pause" -> pause(world);
            case "accuse" -> accuse(world);
            case "all" -> kill(world, 0, 1);
            case "pool" -> pool(world);
            case "replace" -> replace(world, Integer.parseInt(args[1]));
            case "replace in vain" -> replaceInVain(world);
            case "silence" -> outliveASilentHost(world);
            case "abort" -> abortAfterADeath(world);
            default -> status[0] = throwOnRankZero(world);
          }
        });
    System.exit(status[0]);
  }

  static void die() {
    try {
      RAISE.invokeExact(SIGKILL);
    } catch (Throwable e) {
      throw new LinkageError("cannot raise a signal", e);
    }
  }

  /** Returns at once. */
  static void dieWithin(int millis) {
    long nanos = new Random().nextLong(millis * 1_000_000L);
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              LockSupport.parkNanos(nanos);
              die();
            });
  }

  private static void kill(Comm world, int... victims) {
    var _ = world.shrink();
    if (Arrays.stream(victims).anyMatch(victim -> victim == world.rank())) {
      die();
    }
  }

  private static boolean fails(Runnable call) {
    try {
      call.run();
      return false;
    } catch (ProcessFailedException expected) {
      return true;
    }
  }

  private static void oneOfFour(Comm world) {
    kill(world, 2);
    boolean receive = fails(() -> world.recv(Buf.EMPTY, 2, 0));
    int[] heard = {world.rank()};
    if (world.rank() < 2) {
      world.sendrecvReplace(Buf.of(heard), 1 - world.rank(), 0, 1 - world.rank(), 0);
    }
    System.out.println(world.rank() + " " + receive + " " + heard[0] + " " + fails(world::barrier));
  }

  private static void twoOfEight(Comm world) {
    Comm kept = world.dup();
    kill(world, 0, 5);
    int[] order = new int[6];
    world.shrink().allgather(Buf.of(new int[] {world.rank()}), Buf.of(order));
    int dead = kept.validateAll().size();
    System.out.println(
        Arrays.toString(order)
            + " "
            + dead
            + " of "
            + kept.size()
            + " "
            + kept.allreduce(kept.rank(), Op.SUM));
  }

  private static void duplicates(Comm world) {
    Comm one = world.dup();
    Comm other = world.dup();
    Request onOne = one.irecv(Buf.EMPTY, Comm.ANY_SOURCE, 0);
    Request onOther = other.irecv(Buf.EMPTY, Comm.ANY_SOURCE, 0);
    kill(world, 2);
    var _ = fails(onOne::await);
    var _ = one.ackFailed();
    String stalls = "acknowledged: " + fails(onOne::test) + ", other: " + fails(onOther::test);
    var _ = other.validateAll();
    if (world.rank() == 0) {
      one.revoke();
    }
    try {
      onOne.await();
    } catch (RevokedException expected) {
      int sum = other.allreduce(1, Op.SUM);
      System.out.println(stalls + ", revoked: " + one.isRevoked() + ", other's sum: " + sum);
    }
    onOther.cancel();
  }

  /**
   * Rank 1 passes on rank 3's vote, but never the decision: it is stopped, and then killed while
   * ranks 0 and 2 finalize. So rank 3 has to ask rank 0.
   */
  private static void voteLate(Comm world) throws Exception {
    Comm line = world.dup();
    long pid = line.bcast(ProcessHandle.current().pid(), 1);
    int flags = 31 & ~(1 << world.rank());
    if (world.rank() == 0) {
      line.recv(Buf.EMPTY, 1, 0);
      stop(pid);
      Executor later = CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS);
      var _ = world.agree(flags);
      later.execute(ProcessHandle.of(pid).orElseThrow()::destroyForcibly);
      return;
    }
    Pending<Integer> agreed = world.iagree(flags);
    if (world.rank() == 1) {
      // Each message follows its sender's vote.
      line.recv(Buf.EMPTY, 3, 0);
      var _ = agreed.test();
      line.send(Buf.EMPTY, 0, 0);
    } else if (world.rank() == 3) {
      line.send(Buf.EMPTY, 1, 0);
    }
    int result = agreed.get();
    if (world.rank() == 3) {
      int[] dead = world.failedGroup().translateRanks(world.group());
      System.out.println("agreed: " + result + ", dead: " + Arrays.toString(dead));
    }
  }

  /** Rank 1 stands still, with more on its way to it than any buffer holds. */
  private static void pause(Comm world) throws Exception {
    long pid = world.bcast(ProcessHandle.current().pid(), 1);
    Buf data = Buf.of(new byte[1 << 20]);
    List<Request> transfers = new ArrayList<>();
    if (world.rank() == 0) {
      stop(pid);
    }
    for (int i = 0; i < 8; i++) {
      transfers.add(world.rank() == 0 ? world.isend(data, 1, 0) : world.irecv(data, 0, 0));
    }
    if (world.rank() == 0) {
      Thread.sleep(4_000);
      signal("CONT", pid);
    }
    transfers.forEach(Request::await);
    System.out.println(world.shrink().size() + " live");
  }

  /** Returns once no thread of the process runs. */
  private static void stop(long pid) throws Exception {
    signal("STOP", pid);
    for (File thread : new File("/proc/" + pid + "/task").listFiles()) {
      try {
        while (!Files.readString(thread.toPath().resolve("stat")).contains(") T ")) {
          Thread.sleep(1);
        }
      } catch (IOException ended) {
        // It does not run either.
      }
    }
  }

  private static void signal(String name, long pid) throws Exception {
    new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).inheritIO().start().waitFor();
  }

  /** Rank 0 ends only after rank 1's process, which nothing but the verdict can end. */
  private static void accuse(Comm world) {
    long pid = world.bcast(ProcessHandle.current().pid(), 1);
    if (world.rank() == 1) {
      world.recv(Buf.EMPTY, 0, 0);
      return;
    }
    ProcessHandle accused = ProcessHandle.of(pid).orElseThrow();
    Context context = ((CommHandle) world).context();
    context.endpoint.engine.deaths.accuse(context.members.get(1).process(), "hearsay");
    while (accused.isAlive()) {
      LockSupport.parkNanos(1_000_000);
    }
    System.out.println(fails(() -> world.recv(Buf.EMPTY, 1, 0)));
  }

  /** The first task that rank 2 takes kills it. */
  private static void pool(Comm world) throws Exception {
    System.setProperty("doomed", String.valueOf(world.rank() == 2));
    Optional<TaskPool> own = world.taskPool(0);
    if (own.isPresent()) {
      try (TaskPool pool = own.get()) {
        List<Future<Integer>> squares = new ArrayList<>();
        for (int i = 1; i <= 10; i++) {
          int n = i;
          squares.add(
              pool.submit(
                  () -> {
                    if (Boolean.getBoolean("doomed")) {
                      die();
                    }
                    return n * n;
                  }));
        }
        int sum = 0;
        for (Future<Integer> square : squares) {
          sum += square.get();
        }
        System.out.println(sum);
      }
    }
  }

  /**
   * Two ranks die, then one of their replacements, and then the rank that has asked for all three.
   * In the last repair, the rank that asks dies before the new process has joined.
   */
  private static void replace(Comm world, int bornInRound) {
    int[][] victims = {{1, 3}, {1}, {0}, {3}};
    Optional<Comm> parents = world.session().parent();
    if (bornInRound == victims.length && parents.orElseThrow().remoteSize() == 3) {
      ProcessHandle.of(Long.getLong("sponsor")).ifPresent(ProcessHandle::destroyForcibly);
      // The launcher ends this process, and the others start two more.
      while (true) {
        LockSupport.park();
      }
    }
    Comm comm = parents.map(Comm::joinAsReplacement).orElse(world);
    for (int round = bornInRound; round < victims.length; round++) {
      kill(comm, victims[round]);
      Info sponsor = Info.of("jvm_options", "-Dsponsor=" + ProcessHandle.current().pid());
      Command next = Command.of(Mortals.class, "replace", String.valueOf(round + 1));
      comm = comm.replaceFailed(next.with(sponsor));
    }
    int[] born = new int[comm.size()];
    comm.allgather(Buf.of(new int[] {bornInRound}), Buf.of(born));
    System.out.println(comm.rank() + " " + Arrays.toString(born));
  }

  private static void replaceInVain(Comm world) {
    kill(world, 0);
    try {
      var _ = world.replaceFailed(Command.ofWords("false"));
    } catch (MpiException e) {
      System.out.println(e.errorClass() + " " + world.shrink().size() + " " + e.getMessage());
    }
  }

  /** The test cuts off rank 2's host. */
  private static void outliveASilentHost(Comm world) {
    world.barrier();
    System.out.println("ready");
    boolean failed = fails(() -> world.recv(Buf.EMPTY, 2, 0));
    System.out.println(failed + " " + world.shrink().allreduce(1, Op.SUM));
  }

  private static void abortAfterADeath(Comm world) {
    kill(world, 0);
    if (world.shrink().rank() == 0) {
      world.abort(7, "giving up");
    }
    world.recv(Buf.EMPTY, 1, 0);
  }

  /** Returns the process's exit status. */
  private static int throwOnRankZero(Comm world) {
    if (world.rank() == 0) {
      throw new IllegalStateException("out of cheese");
    }
    int rank = world.shrink().rank();
    return rank == 0 ? 0 : 10 + rank;
  }
}
