package cohort.launcher;

import cohort.Buf;
import cohort.Comm;
import cohort.FileMode;
import cohort.LockType;
import cohort.Mpi;
import cohort.Op;
import cohort.ParallelFile;
import cohort.ProcessFailedException;
import cohort.Request;
import cohort.RevokedException;
import cohort.Window;
import cohort.WindowAssertion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Kills all ranks but two, at random moments, while they check every result and repair. A wrong
 * result aborts the job. The arguments are a seed and a folder.
 */
final class Soak {
  private static final int SURVIVORS = 2;
  private static final int LONG = 300_000;

  private final Random shared;
  private final Path folder;

  /** This rank starts its timer once the communicator is no larger. */
  private int fatalSize;

  private Comm comm;

  private Soak(Comm world, long seed, Path folder) {
    this.folder = folder;
    shared = new Random(seed);
    comm = world.dup();
    List<Integer> order = new ArrayList<>(IntStream.range(0, world.size()).boxed().toList());
    // With an odd seed the root of every agreement is the next to die.
    if (seed % 2 == 0) {
      Collections.shuffle(order, shared);
    }
    int turn = order.indexOf(world.rank());
    // Every third dies at about the time of the one before it, and so often during the repair.
    fatalSize =
        turn >= world.size() - SURVIVORS ? 0 : world.size() - turn + (turn % 3 == 2 ? 1 : 0);
  }

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          try {
            new Soak(world, Long.parseLong(args[0]), Path.of(args[1])).run();
          } catch (RuntimeException | AssertionError e) {
            e.printStackTrace();
            world.abort(99, e.toString());
          }
        });
  }

  private void run() {
    for (int round = 0; comm.size() > SURVIVORS; round++) {
      int activity = shared.nextInt(9);
      try {
        startTimerIfDue();
        for (int i = 0; i < 8; i++) {
          switch (activity) {
            case 0 -> collectives(i);
            case 1 -> transfer(i);
            case 2 -> locks();
            case 3 -> file(round + "." + i);
            case 4 -> epochs(i);
            case 5 -> sharedPointer(round + "." + i);
            case 6 -> betweenGroups();
            case 7 -> endpoints();
            default -> runThrough();
          }
        }
      } catch (ProcessFailedException | RevokedException e) {
        comm.revoke();
      }
      try (Comm old = comm) {
        comm = old.shrink();
      }
    }
    System.out.println("survivors: " + comm.allreduce(1, Op.SUM));
  }

  private void startTimerIfDue() {
    if (comm.size() <= fatalSize) {
      fatalSize = 0;
      Mortals.dieWithin(40);
    }
  }

  private static int[] filled(int count, int value) {
    int[] values = new int[count];
    Arrays.fill(values, value);
    return values;
  }

  private static void check(int[] values, int expected) {
    for (int value : values) {
      if (value != expected) {
        throw new AssertionError("got " + value + " where " + expected + " was due");
      }
    }
  }

  private void collectives(int step) {
    int size = comm.size();
    int[] values = filled(step % 2 == 0 ? 1 : 20_000, comm.rank() + step);
    comm.allreduce(Buf.of(values), Op.SUM);
    check(values, size * (size - 1) / 2 + size * step);
    values = filled(values.length, comm.rank());
    comm.bcast(Buf.of(values), step % size);
    check(values, step % size);
    comm.barrier();
  }

  private void transfer(int step) {
    int size = comm.size();
    int left = (comm.rank() + size - 1) % size;
    int[] got = new int[LONG / (1 + step % 2 * 3)];
    comm.sendrecv(
        Buf.of(filled(got.length, comm.rank() + step)),
        (comm.rank() + 1) % size,
        0,
        Buf.of(got),
        left,
        0);
    check(got, left + step);
  }

  /** A part's two counters differ only while its lock is held, and for good if the holder dies. */
  private void locks() {
    try (Window window = comm.allocateWindow(8)) {
      int[] pair = new int[2];
      for (int i = 0; i < 6; i++) {
        int target = (comm.rank() / 3 + i) % comm.size();
        window.lock(LockType.EXCLUSIVE, target);
        window.get(Buf.of(pair), target, 0);
        window.flush(target);
        check(pair, pair[0]);
        int[] next = {pair[0] + 1};
        window.put(Buf.of(next), target, 0);
        window.flush(target);
        window.put(Buf.of(next), target, 4);
        window.unlock(target);
      }
    }
  }

  private void file(String name) {
    int count = 2_000;
    int next = (comm.rank() + 1) % comm.size();
    try (ParallelFile file =
        comm.openFile(folder.resolve(name), FileMode.CREATE, FileMode.READ_WRITE)) {
      file.setAtomic(true);
      file.writeAtAll(4L * count * comm.rank(), Buf.of(filled(count, comm.rank() + 1)));
      comm.barrier();
      int[] read = new int[count];
      file.readAt(4L * count * next, Buf.of(read));
      check(read, next + 1);
    }
  }

  private void epochs(int step) {
    int left = (comm.rank() + comm.size() - 1) % comm.size();
    int right = (comm.rank() + 1) % comm.size();
    int[] own = new int[2];
    try (Window window = comm.createWindow(Buf.of(own))) {
      window.fence();
      window.put(Buf.of(filled(1, comm.rank() + step)), right, 0);
      window.fence(WindowAssertion.NO_SUCCEED);
      window.post(comm.group().incl(left));
      window.start(comm.group().incl(right));
      window.accumulate(Buf.of(filled(1, comm.rank() + step)), right, 1, Op.SUM);
      window.complete();
      window.await();
    }
    check(own, left + step);
  }

  private void sharedPointer(String name) {
    try (ParallelFile file =
        comm.openFile(folder.resolve(name), FileMode.CREATE, FileMode.READ_WRITE)) {
      file.writeOrdered(Buf.of(filled(100, comm.rank())));
      file.writeShared(Buf.of(filled(100, -1)));
      file.sync();
      int[] read = new int[100];
      file.readAt(400L * comm.rank(), Buf.of(read));
      check(read, comm.rank());
    }
  }

  /** A death in one group does not disturb the other, so each step ends in an agreement. */
  private void betweenGroups() {
    int side = comm.rank() % 2;
    Comm half = agreed(() -> comm.split(side, 0));
    Comm inter = agreed(() -> half.createIntercomm(0, comm, 1 - side, 0));
    check(new int[] {inter.allreduce(1, Op.SUM)}, inter.remoteSize());
    try (Comm merged = inter.merge(side == 0)) {
      check(new int[] {merged.allreduce(1, Op.SUM)}, comm.size());
    }
    inter.free();
    half.free();
  }

  private <T> T agreed(Supplier<T> step) {
    try {
      return step.get();
    } finally {
      // It throws on all ranks if the step has met a death on any.
      boolean _ = comm.agree(true);
    }
  }

  private void endpoints() {
    List<Comm> mine = comm.createEndpoints(2);
    int[][] sums = {{1}, {1}};
    try {
      Request first = mine.getFirst().iallreduce(Buf.of(sums[0]), Op.SUM);
      mine.getLast().allreduce(Buf.of(sums[1]), Op.SUM);
      first.await();
    } finally {
      mine.forEach(Comm::close);
    }
    check(new int[] {sums[0][0], sums[1][0]}, 2 * comm.size());
  }

  private void runThrough() {
    int expected = comm.size() - comm.validateAll().size();
    try {
      check(new int[] {comm.allreduce(1, Op.SUM)}, expected);
    } catch (ProcessFailedException e) {
      // The next validation leaves the new dead out.
    }
  }
}
