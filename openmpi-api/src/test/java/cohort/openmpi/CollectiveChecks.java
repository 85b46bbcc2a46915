package cohort.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Request;
import mpi.UserFunction;

final class CollectiveChecks extends Checks {
  private static final int ROOT = 1;
  private static final Datatype INT = MPI.INT;

  private final boolean atRoot = rank == ROOT;

  CollectiveChecks() throws MPIException {}

  public void buffersMayBeNullOffTheRoot() throws MPIException {
    int[] all = atRoot ? new int[RANKS] : null;
    int[] mine = {rank};
    WORLD.gather(mine, 1, INT, all, 1, INT, ROOT);
    assertThat(all).isEqualTo(atRoot ? ints(0, 1, 2) : null);
    int[] counts = atRoot ? ints(1, 1, 1) : null;
    WORLD.gatherv(mine, 1, INT, all, counts, atRoot ? ints(2, 1, 0) : null, INT, ROOT);
    WORLD.scatter(all, 1, INT, mine, 1, INT, ROOT);
    assertThat(mine).containsExactly(2 - rank);
    WORLD.scatterv(all, counts, atRoot ? ints(1, 1, 2) : null, INT, mine, 1, INT, ROOT);
    assertThat(mine).containsExactly(rank == 2 ? 0 : 1);
    WORLD.reduce(mine, all, 1, INT, MPI.SUM, ROOT);
    assertThat(all).isEqualTo(atRoot ? ints(2, 1, 0) : null);
  }

  public void oneBufferMeansInPlace() throws MPIException {
    int[] data = atRoot ? ints(0, 11, 0) : ints(10 + rank);
    WORLD.gather(data, 1, INT, ROOT);
    assertThat(data).isEqualTo(atRoot ? ints(10, 11, 12) : ints(10 + rank));
    data[0]++;
    WORLD.iScatter(data, 1, INT, ROOT).waitFor();
    assertThat(data).isEqualTo(atRoot ? ints(11, 11, 12) : ints(11 + rank / 2));
    if (atRoot) {
      WORLD.gatherv(data, ints(1, 1, 1), ints(2, 1, 0), INT, ROOT);
      assertThat(data).containsExactly(12, 11, 11);
      WORLD.scatterv(data, ints(1, 1, 1), ints(0, 1, 2), INT, ROOT);
    } else {
      WORLD.gatherv(data, 1, INT, ROOT);
      WORLD.scatterv(data, 1, INT, ROOT);
      assertThat(data).containsExactly(12 - rank / 2);
    }
    int[] sum = {rank + 1};
    WORLD.reduce(sum, 1, INT, MPI.SUM, ROOT);
    assertThat(sum).containsExactly(atRoot ? 6 : rank + 1);
    int[] all = new int[RANKS];
    all[rank] = rank + 1;
    WORLD.allGather(all, 1, INT);
    WORLD.reduceScatter(all, ints(1, 1, 1), INT, MPI.SUM);
    assertThat(all[0]).isEqualTo(3 * (rank + 1));
    WORLD.scan(all, 1, INT, MPI.SUM);
    assertThat(all[0]).isEqualTo(ints(3, 9, 18)[rank]);
  }

  public void oneArrayMayBeBothBuffers() throws MPIException {
    int[] data = {rank, 10 + rank, 20 + rank};
    WORLD.allToAll(data, 1, INT, data, 1, INT);
    assertThat(data).containsExactly(10 * rank, 10 * rank + 1, 10 * rank + 2);
    WORLD.allGather(data, 1, INT, data, 1, INT);
    assertThat(data).containsExactly(0, 10, 20);
    WORLD.allReduce(data, data, 3, INT, MPI.SUM);
    assertThat(data).containsExactly(0, 30, 60);
    WORLD.reduceScatterBlock(data, data, 1, INT, MPI.SUM);
    assertThat(data[0]).isEqualTo(90 * rank);
    WORLD.gather(data, 1, INT, data, 1, INT, ROOT);
    WORLD.scatter(data, 1, INT, data, 1, INT, ROOT);
    assertThat(data[0]).isEqualTo(90 * rank);
    WORLD.exScan(data, data, 1, INT, MPI.SUM);
    assertThat(data[0]).isEqualTo(rank == 2 ? 90 : 0);
  }

  public void displacementsCountExtentsButThoseOfAllToAllwBytes() throws MPIException {
    int[] out = {rank, 10 + rank, 20 + rank};
    int[] ones = {1, 1, 1, 99};
    int[] in = new int[RANKS];
    WORLD.allToAllv(out, ones, ints(0, 1, 2), INT, in, ones, ints(2, 1, 0), INT);
    assertThat(in).containsExactly(10 * rank + 2, 10 * rank + 1, 10 * rank);
    Datatype[] types = {INT, INT, INT};
    WORLD.allToAllw(out, ones, ints(0, 4, 8), types, in, ones, ints(0, 4, 8), types);
    assertThat(in).containsExactly(10 * rank, 10 * rank + 1, 10 * rank + 2);
    WORLD.allGatherv(out, rank, INT, in, ints(0, 1, 2), ints(0, 2, 0), INT);
    assertThat(in).containsExactly(2, 12, 1);
    assertFails(
        MPI.ERR_BUFFER, "fit", () -> WORLD.allGatherv(out, 1, INT, in, ones, ints(0, 1, 3), INT));
    assertFails(
        MPI.ERR_ARG, "2 entries", () -> WORLD.allGatherv(out, 1, INT, in, ones, ints(0, 1), INT));
  }

  public void theBlocksOfAllToAllwStayWithinADirectSlice() throws MPIException {
    IntBuffer out = MPI.newIntBuffer(4).put(ints(-1, rank, 10 + rank, 20 + rank));
    IntBuffer in = MPI.newIntBuffer(4);
    IntBuffer from = MPI.slice(out, 1);
    IntBuffer to = MPI.slice(in, 1);
    int[] ones = {1, 1, 1};
    int[] bytes = {0, 4, 8};
    Datatype[] types = {INT, INT, INT};
    WORLD.allToAllw(from, ones, bytes, types, to, ones, ints(8, 4, 0), types);
    assertThat(ints(in.get(0), in.get(1), in.get(2), in.get(3)))
        .containsExactly(0, 10 * rank + 2, 10 * rank + 1, 10 * rank);
    assertFails(
        MPI.ERR_BUFFER,
        "fit",
        () -> WORLD.allToAllw(from, ones, bytes, types, to, ones, ints(0, 4, 12), types));
    assertFails(
        MPI.ERR_TYPE,
        "null",
        () -> WORLD.allToAllw(from, ones, bytes, types, to, ones, bytes, new Datatype[3]));
  }

  public void nonblockingCollectivesOverlapOnArraysAndBuffers() throws MPIException {
    int[] word = {rank};
    IntBuffer sum = MPI.newIntBuffer(1).put(0, rank);
    int[] all = new int[RANKS];
    int[] prefix = new int[1];
    Request.waitAll(
        new Request[] {
          WORLD.iBcast(word, 1, INT, 2),
          WORLD.iAllReduce(sum, 1, INT, MPI.SUM),
          WORLD.iBarrier(),
          WORLD.iAllGather(ints(rank), 1, INT, all, 1, INT),
          WORLD.iScan(ints(1), prefix, 1, INT, MPI.SUM)
        });
    assertThat(ints(word[0], sum.get(0), prefix[0])).containsExactly(2, 3, rank + 1);
    assertThat(all).containsExactly(0, 1, 2);
  }

  public void aUserOperationKeepsRankOrderAndServesManyTypes() throws MPIException {
    Op digits =
        new Op(
            new UserFunction() {
              @Override
              public void call(Object in, Object inOut, int count, Datatype type) {
                for (int i = 0; i < count; i++) {
                  if (type.equals(INT)) {
                    int[] right = (int[]) inOut;
                    right[i] = Integer.parseInt("" + ((int[]) in)[i] + right[i]);
                  } else {
                    ((boolean[]) inOut)[i] = ((boolean[]) in)[i];
                  }
                }
              }
            },
            false);
    int[] number = {rank + 1, 9 - rank};
    boolean[] first = {rank == 0};
    Request pending = WORLD.iAllReduce(number, 2, INT, digits);
    WORLD.allReduce(first, 1, MPI.BOOLEAN, digits);
    digits.free();
    pending.waitFor();
    assertThat(number).containsExactly(123, 987);
    assertThat(first).containsExactly(true);
    assertFails(MPI.ERR_OP, "predefined", MPI.SUM::free);
    assertFails(MPI.ERR_OP, "freed", () -> WORLD.allReduce(number, 2, INT, digits));
  }

  public void aUserOperationSeesTheGapsOfItsType() throws MPIException {
    UserFunction addThird =
        new UserFunction() {
          @Override
          public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
            inOut.putInt(8, in.getInt(8) + inOut.getInt(8));
          }
        };
    int[] result = {1, 2, 3};
    Datatype ends = Datatype.createVector(2, 1, 2, INT);
    Comm.reduceLocal(ints(10, 20, 30), result, 1, ends, new Op(addThird, true));
    assertThat(result).containsExactly(1, 2, 33);
  }
}
