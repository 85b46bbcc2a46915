package cohort.internal.runtime;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.Mpi;
import cohort.Op;
import cohort.ProcessFailedException;
import cohort.Request;
import cohort.RevokedException;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import cohort.internal.spawn.Rehearsal;
import java.lang.foreign.Arena;
import java.util.Collections;
import java.util.List;

/**
 * The run from which the JVM makes the ranks' ahead-of-time cache: the classes that it loads, and
 * the profiles of the methods that it makes hot. It uses each common path with each kind of memory.
 */
public final class Training {
  private static final int RANKS = 3;
  private static final int LONGEST = 6 << 16;

  private Training() {}

  public static void main(String[] args) {
    Mpi.run(world -> System.out.printf("%d of %s%n", world.allreduce(1, Op.SUM), world.size()));
    Mpi.run(Rehearsal::run);
    Settings settings = Settings.ofThisJvm().with(Setting.CORES, 1);
    ThreadRanks.run(Collections.nCopies(RANKS, settings), 1, world -> exercise(world, 60));
    ThreadRanks.run(
        Collections.nCopies(RANKS, settings.with(Setting.FAULT_TOLERANCE, "ulfm")),
        1,
        Training::recover);
    Settings tcp = settings.with(Setting.TRANSPORT, "tcp");
    ThreadRanks.run(Collections.nCopies(RANKS, tcp), 1, world -> exercise(world, 20));
  }

  /** The last rank dies, and the others repair, one of them with a message unread. */
  private static void recover(Comm world) {
    if (world.rank() == 0) {
      world.send(Buf.EMPTY, 1, 0);
    }
    boolean _ = world.agree(true);
    if (world.rank() == RANKS - 1) {
      throw new ThreadRanks.Crash();
    }
    try {
      world.allreduce(1, Op.SUM);
    } catch (ProcessFailedException | RevokedException e) {
      world.revoke();
    }
    Comm survivors = world.shrink();
    if (survivors.agree(true)) {
      survivors.allreduce(1, Op.SUM);
    }
  }

  private static void exercise(Comm world, int rounds) {
    List<Buf> sends = buffers();
    List<Buf> receives = buffers();
    for (int round = 0; round < rounds; round++) {
      Buf send = sends.get(round % sends.size());
      Buf recv = receives.get(round % sends.size());
      for (int i = 0; i < 100; i++) {
        long count = i == 0 ? LONGEST : i < 4 ? LONGEST / 8 : i < 40 ? 384 : 1;
        step(world, send.slice(0, count), recv.slice(0, count), i % RANKS);
        if (i % 10 == 0) {
          try (Comm part = world.split(world.rank() % 2, 0)) {
            part.allreduce(1, Op.SUM);
          }
        }
      }
    }
  }

  private static List<Buf> buffers() {
    return List.of(
        Buf.of(new double[LONGEST]),
        Buf.of(new byte[LONGEST]),
        Buf.of(new int[LONGEST]),
        Buf.of(Arena.ofAuto().allocate(8L * LONGEST, 8), Datatype.DOUBLE));
  }

  private static void step(Comm world, Buf send, Buf recv, int root) {
    int right = (world.rank() + 1) % RANKS;
    int left = (world.rank() + RANKS - 1) % RANKS;
    Request.awaitAll(world.irecv(recv, left, 0), world.isend(send, right, 0));
    if (world.rank() == root) {
      world.send(send, right, 1);
    } else if (left == root) {
      world.recv(recv, left, 1);
    }
    world.allreduce(send, recv, Op.SUM);
    world.bcast(recv, root);
    if (send.count() % RANKS == 0) {
      world.alltoall(send, recv);
    }
    try (Comm copy = world.dup()) {
      copy.barrier();
    }
  }
}
