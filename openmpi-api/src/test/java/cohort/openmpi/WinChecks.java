package cohort.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;

final class WinChecks extends Checks {
  /** Open MPI has no Java constant for it. */
  private static final int ERR_RMA_RANGE = 68;

  WinChecks() throws MPIException {}

  public void aWindowCountsInItsBuffersElements() throws MPIException {
    IntBuffer own = MPI.newIntBuffer(6).position(1);
    Win win = new Win(own, 6, 2, MPI.INFO_NULL, WORLD);
    assertThat(win.getAttr(MPI.WIN_SIZE)).isEqualTo(24);
    assertThat(win.getAttr(MPI.WIN_DISP_UNIT)).isEqualTo(8);
    win.fence(MPI.MODE_NOPRECEDE);
    win.put(MPI.newIntBuffer(1).put(0, 10 + rank), 1, MPI.INT, next, 2, 1, MPI.INT);
    win.accumulate(MPI.newIntBuffer(1).put(0, 1), 1, MPI.INT, next, 0, 1, MPI.INT, MPI.SUM);
    win.fence(MPI.MODE_NOSUCCEED);
    assertThat(own.get(4)).isEqualTo(10 + previous);
    assertThat(own.get(0)).isEqualTo(1);
    win.free();
    win.free();
  }

  public void operationsTakeArrays() throws MPIException {
    Win win = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, WORLD);
    int[] before = new int[1];
    int[] after = new int[1];
    win.lock(MPI.LOCK_EXCLUSIVE, next, 0);
    win.put(ints(5), 1, MPI.INT, next, 0, 1, MPI.INT);
    win.flush(next);
    win.fetchAndOp(ints(2), before, MPI.INT, next, 0, MPI.SUM);
    win.flush(next);
    win.rGet(after, 1, MPI.INT, next, 0, 1, MPI.INT).waitFor();
    win.unlock(next);
    assertThat(ints(before[0], after[0])).containsExactly(5, 7);
    win.free();
  }

  public void aWindowEndsWithItsBuffer() throws MPIException {
    IntBuffer own = MPI.newIntBuffer(rank == 0 ? RANKS : 0);
    Win win = new Win(own, RANKS, 1, MPI.INFO_NULL, WORLD);
    win.setErrhandler(MPI.ERRORS_RETURN);
    IntBuffer value = MPI.newIntBuffer(1).put(0, 7);
    win.fence(0);
    win.put(value, 1, MPI.INT, 0, rank, 1, MPI.INT);
    assertFails(ERR_RMA_RANGE, "0 bytes", () -> win.put(value, 1, MPI.INT, 1, 0, 1, MPI.INT));
    win.fence(0);
    assertThat(rank == 0 ? own.get(RANKS - 1) : win.getAttr(MPI.WIN_SIZE))
        .isEqualTo(rank == 0 ? 7 : 0);
    win.free();
  }

  public void anAllocatedWindowHasAtomicsAndItsOwnHandler() throws MPIException {
    LongBuffer value = MPI.newLongBuffer(1).put(0, 5);
    LongBuffer old = MPI.newLongBuffer(1);
    Win win = new Win(1, 1, MPI.INFO_NULL, WORLD, value, Win.FLAVOR_PRIVATE);
    assertThat(win.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
    win.setErrhandler(MPI.ERRORS_RETURN);
    assertFails(MPI.ERR_RMA_SYNC, "no lock", () -> win.unlock(next));
    assertFails(MPI.ERR_LOCKTYPE, "is 7", () -> win.lock(7, next, 0));
    win.lock(MPI.LOCK_EXCLUSIVE, next, 0);
    win.compareAndSwap(value, MPI.newLongBuffer(1), old, MPI.LONG, next, 0);
    win.fetchAndOp(value, old, MPI.LONG, next, 0, MPI.SUM);
    win.flush(next);
    assertThat(old.get(0)).isEqualTo(5);
    win.rGetAccumulate(null, 0, MPI.LONG, old, 1, MPI.LONG, next, 0, 1, MPI.LONG, MPI.NO_OP)
        .waitFor();
    assertThat(old.get(0)).isEqualTo(10);
    win.unlock(next);
    int key = Win.createKeyval();
    win.setAttr(key, "kept");
    assertThat(win.getAttr(key)).isEqualTo("kept");
    win.free();
  }
}
