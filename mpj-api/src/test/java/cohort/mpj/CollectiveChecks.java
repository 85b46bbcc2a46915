package cohort.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import mpi.Cartcomm;
import mpi.Comm;
import mpi.Datatype;
import mpi.Graphcomm;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.ShiftParms;
import mpi.User_function;

/** Collectives and communicators, as MPJ Express has them too. */
final class CollectiveChecks extends Checks {
  public void blocksMoveBetweenOffsets() {
    int[] cell = {-1, rank};
    world.Bcast(cell, 1, 1, MPI.INT, 2);
    assertThat(cell).containsExactly(-1, 2);
    int[] all = new int[5];
    world.Allgather(ints(0, rank + 1), 1, 1, MPI.INT, all, 1, 1, MPI.INT);
    assertThat(all).isEqualTo(counting(5));
    world.Alltoall(
        ints(9, rank, rank + 10, rank + 20, rank + 30), 1, 1, MPI.INT, all, 0, 1, MPI.INT);
    assertThat(all).containsExactly(10 * rank, 10 * rank + 1, 10 * rank + 2, 10 * rank + 3, 4);
  }

  public void oneArrayIsScatteredAndGathered() {
    int[] data = rank == 0 ? counting(8) : new int[8];
    world.Scatter(data, 0, 2, MPI.INT, data, 0, 2, MPI.INT, 0);
    assertThat(data).startsWith(2 * rank, 2 * rank + 1);
    data[0] += 10;
    world.Gather(data, 0, 2, MPI.INT, data, 0, 2, MPI.INT, 0);
    if (rank == 0) {
      assertThat(data).containsExactly(10, 1, 12, 3, 14, 5, 16, 7);
    }
  }

  public void displacementsCountElements() {
    int[] ones = {1, 1, 1, 1};
    int[] places = {6, 4, 2, 0};
    int[] mine = new int[2];
    world.Scatterv(counting(9), 1, ones, places, MPI.INT2, mine, 0, 1, MPI.INT2, 1);
    assertThat(mine).containsExactly(7 - 2 * rank, 8 - 2 * rank);
    int[] all = new int[9];
    world.Gatherv(mine, 0, 1, MPI.INT2, all, 1, ones, places, MPI.INT2, 1);
    assertThat(all).isEqualTo(rank == 1 ? counting(9) : new int[9]);
  }

  public void unevenBlocksReachEveryRank() {
    int[] all = new int[6];
    world.Allgatherv(
        ints(rank, rank, rank), 0, rank, MPI.INT, all, 0, counting(4), ints(0, 0, 1, 3), MPI.INT);
    assertThat(all).containsExactly(1, 2, 2, 3, 3, 3);
    int[] ones = {1, 1, 1, 1};
    world.Alltoallv(
        ints(rank), 0, ones, new int[4], MPI.INT, all, 1, ones, ints(3, 2, 1, 0), MPI.INT);
    assertThat(all).containsExactly(1, 3, 2, 1, 0, 3);
  }

  public void objectsMoveInEveryCollective() {
    String[] names = rank == 3 ? new String[] {"a", "b", "c", "d"} : new String[4];
    String[] mine = new String[1];
    world.Scatter(names, 0, 1, MPI.OBJECT, mine, 0, 1, MPI.OBJECT, 3);
    mine[0] += rank;
    world.Gather(mine, 0, 1, MPI.OBJECT, names, 0, 1, MPI.OBJECT, 0);
    world.Bcast(names, 0, 4, MPI.OBJECT, 0);
    assertThat(names).containsExactly("a0", "b1", "c2", "d3");
    String[] got = new String[4];
    world.Alltoall(names, 0, 1, MPI.OBJECT, got, 0, 1, MPI.OBJECT);
    assertThat(got).containsOnly(mine);
    world.Allgather(mine, 0, 1, MPI.OBJECT, got, 0, 1, MPI.OBJECT);
    assertThat(got).isEqualTo(names);
  }

  public void predefinedOperationsReduce() {
    Op[] ops = {MPI.SUM, MPI.PROD, MPI.MAX, MPI.MIN, MPI.BAND, MPI.BOR, MPI.BXOR};
    int[] expected = {10, 24, 4, 1, 0, 7, 4};
    for (int i = 0; i < ops.length; i++) {
      int[] result = new int[1];
      byte[] small = new byte[1];
      char[] letter = new char[1];
      world.Allreduce(ints(rank + 1), 0, result, 0, 1, MPI.INT, ops[i]);
      world.Allreduce(new byte[] {(byte) (rank + 1)}, 0, small, 0, 1, MPI.BYTE, ops[i]);
      world.Allreduce(new char[] {(char) (rank + 1)}, 0, letter, 0, 1, MPI.CHAR, ops[i]);
      assertThat(ints(result[0], small[0], letter[0])).containsOnly(expected[i]);
    }
    boolean[] any = new boolean[1];
    world.Allreduce(new boolean[] {rank == 2}, 0, any, 0, 1, MPI.BOOLEAN, MPI.LOR);
    assertThat(any).containsExactly(true);
    double[] best = new double[2];
    world.Allreduce(
        new double[] {rank == 2 ? 9.5 : 1, rank}, 0, best, 0, 1, MPI.DOUBLE2, MPI.MAXLOC);
    assertThat(best).containsExactly(9.5, 2);
  }

  public void sumsAreScannedAndScattered() {
    int[] result = new int[4];
    world.Scan(ints(rank), 0, result, 0, 1, MPI.INT, MPI.SUM);
    assertThat(result[0]).isEqualTo(rank * (rank + 1) / 2);
    world.Reduce_scatter(counting(4), 0, result, 0, ints(1, 1, 1, 1), MPI.INT, MPI.SUM);
    assertThat(result[0]).isEqualTo(RANKS * rank);
  }

  public void aUsersFunctionSeesAllTheItemsAtOnce() {
    int length = 50_000;
    User_function sumOfLast =
        new User_function() {
          @Override
          public void Call(Object in, int from, Object inout, int to, int count, Datatype type) {
            ((int[]) inout)[length - 1] += ((int[]) in)[length - 1];
          }
        };
    int[] result = new int[length];
    world.Reduce(counting(length), 0, result, 0, length, MPI.INT, new Op(sumOfLast, true), 0);
    if (rank == 0) {
      assertThat(result).endsWith(length - 2, RANKS * (length - 1));
    }
  }

  public void groupsAndCommunicatorsAreMade() {
    Group all = world.Group();
    Group odd = world.group.Incl(ints(3, 1));
    assertThat(Group.Translate_ranks(all, counting(4), odd))
        .containsExactly(MPI.UNDEFINED, 1, MPI.UNDEFINED, 0);
    assertThat(Group.Compare(odd, all.Excl(ints(0, 2)))).isEqualTo(MPI.SIMILAR);
    assertThat(Group.Compare(all.Range_incl(new int[][] {{0, 2, 2}}), Group.Difference(all, odd)))
        .isEqualTo(MPI.IDENT);
    assertThat(world.Create(odd).Rank()).isEqualTo(ints(-1, 1, -1, 0)[rank]);
    assertThat(Comm.Compare(world, (Intracomm) world.clone())).isEqualTo(MPI.CONGRUENT);
    Intracomm half = world.Split(rank < 2 ? MPI.UNDEFINED : 5, -rank);
    assertThat(ints(half.Size(), half.Rank())).containsExactly(2, 1 - rank % 2);
    half.Free();
  }

  public void gridsAndGraphsKnowTheirNeighbours() {
    Cartcomm line = world.Create_cart(ints(3), new boolean[1], false);
    assertThat(line == null).isEqualTo(rank == 3);
    if (line != null) {
      ShiftParms shift = line.Shift(0, 1);
      assertThat(ints(shift.rank_source, shift.rank_dest))
          .containsExactly(rank - 1, rank == 2 ? -1 : rank + 1);
    }
    Cartcomm grid = world.Create_cart(ints(2, 2), new boolean[] {true, true}, false);
    assertThat(grid.Get().coords).isEqualTo(grid.Coords(rank)).containsExactly(rank / 2, rank % 2);
    assertThat(ints(grid.Rank(ints(1, 0)), grid.Topo_test())).containsExactly(2, MPI.CART);
    assertThat(grid.Sub(new boolean[] {false, true}).Rank()).isEqualTo(rank % 2);
    Graphcomm star = world.Create_graph(ints(3, 4, 5, 6), ints(1, 2, 3, 0, 0, 0), false);
    assertThat(star.Neighbours(0)).containsExactly(1, 2, 3);
    assertThat(star.Get().index).containsExactly(3, 4, 5, 6);
  }
}
