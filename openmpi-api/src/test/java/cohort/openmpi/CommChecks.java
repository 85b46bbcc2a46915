package cohort.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import mpi.CartComm;
import mpi.Comm;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.ShiftParms;

final class CommChecks extends Checks {
  CommChecks() throws MPIException {}

  public void aDuplicateInheritsTheHandlerAndIsNullOnceFreed() throws MPIException {
    Intracomm copy = WORLD.iDup();
    assertThat(Request.waitAny(new Request[] {copy.getRequest()})).isZero();
    assertThat(copy.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    copy.callErrhandler(MPI.ERR_OTHER);
    assertThat(Comm.compare(copy, WORLD)).isEqualTo(MPI.CONGRUENT);
    assertThat(WORLD.getName()).isEqualTo("MPI_COMM_WORLD");
    assertThat(copy.getName()).isEmpty();
    copy.free();
    copy.free();
    assertThat(copy.isNull()).isTrue();
    assertFails(MPI.ERR_COMM, "freed", copy::barrier);
    assertFails(MPI.ERR_COMM, "COMM_WORLD", WORLD::free);
  }

  public void aRankThatIsLeftOutGetsANullHandle() throws MPIException {
    Group pair = WORLD.getGroup().rangeIncl(new int[][] {{2, 1, -1}});
    assertThat(Group.translateRanks(pair, ints(0, 1), WORLD.getGroup())).containsExactly(2, 1);
    assertThat(pair.getRank()).isEqualTo(rank == 0 ? MPI.UNDEFINED : 2 - rank);
    assertThat(WORLD.create(pair).isNull()).isEqualTo(rank == 0);
    assertThat(WORLD.split(rank == 0 ? MPI.UNDEFINED : 1, 0).isNull()).isEqualTo(rank == 0);
    assertThat(WORLD.createCart(ints(2), new boolean[1], true).isNull()).isEqualTo(rank == 2);
    assertThat(WORLD.splitType(Comm.TYPE_SHARED, -rank, MPI.INFO_NULL).getRank())
        .isEqualTo(2 - rank);
    assertThat(Group.compare(Group.difference(pair, pair), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
    pair.free();
    assertFails(MPI.ERR_GROUP, "freed", pair::getSize);
  }

  public void attributesAreCopies() throws MPIException {
    int key = Comm.createKeyval();
    int[] value = {1};
    Comm comm = WORLD.dup();
    comm.setAttr(key, value);
    value[0] = 2;
    ((int[]) comm.getAttr(key))[0] = 3;
    assertThat((int[]) comm.clone().getAttr(key)).containsExactly(1);
    assertThat(WORLD.getAttr(key)).isNull();
    assertThat(WORLD.getAttr(MPI.TAG_UB)).isEqualTo(Integer.MAX_VALUE);
    assertThat(WORLD.getAttr(MPI.APPNUM)).isEqualTo(0);
    assertThat((Integer) WORLD.getAttr(MPI.UNIVERSE_SIZE)).isGreaterThanOrEqualTo(RANKS);
  }

  public void theReceiverOfCreateIntercommIsThePeer() throws MPIException {
    Intracomm side = WORLD.split(rank == 0 ? 0 : 1, rank);
    Intercomm bridge = WORLD.createIntercomm(side, 0, rank == 0 ? 1 : 0, 5).dup();
    assertThat(bridge.getRemoteSize()).isEqualTo(rank == 0 ? 2 : 1);
    assertThat(bridge.merge(rank == 0).getRank()).isEqualTo(previous);
    int root = ints(MPI.ROOT, 0, 0)[rank];
    int[] in = rank == 0 ? new int[2] : null;
    bridge.gather(rank == 0 ? null : ints(rank), 1, MPI.INT, in, 1, MPI.INT, root);
    assertThat(in).isEqualTo(rank == 0 ? ints(1, 2) : null);
    int[] word = rank == 2 ? null : ints(rank);
    bridge.bcast(word, 1, MPI.INT, ints(0, MPI.ROOT, MPI.PROC_NULL)[rank]);
    assertThat(word).isEqualTo(rank == 2 ? null : ints(1));
    int[] sum = new int[1];
    bridge.allReduce(ints(rank + 1), sum, 1, MPI.INT, MPI.SUM);
    assertThat(sum).containsExactly(rank == 0 ? 5 : 1);
  }

  public void aGridHasNeighbours() throws MPIException {
    int[] dims = {0, 1};
    CartComm.createDims(RANKS, dims);
    CartComm grid = WORLD.createCart(dims, new boolean[] {true, false}, false).dup();
    assertThat(grid.getTopology()).isEqualTo(MPI.CART);
    assertThat(grid.getTopo().getCoord(0)).isEqualTo(rank);
    assertThat(grid.getRank(ints(rank + 1, 0, 99))).isEqualTo(next);
    ShiftParms shift = grid.shift(0, 1);
    assertThat(ints(shift.getRankSource(), shift.getRankDest())).containsExactly(previous, next);
    assertThat(grid.sub(new boolean[] {false, true}).getSize()).isEqualTo(1);
    int[] in = {-1, -1, -1, -1};
    grid.neighborAllGather(ints(rank), 1, MPI.INT, in, 1, MPI.INT);
    assertThat(in).containsExactly(previous, next, -1, -1);
    assertFails(
        MPI.ERR_TOPOLOGY,
        "topology",
        () -> WORLD.neighborAllGather(in, 1, MPI.INT, in, 1, MPI.INT));
  }

  public void graphsHaveNeighbours() throws MPIException {
    GraphComm star = WORLD.createGraph(ints(2, 3, 4), ints(1, 2, 0, 0, 99), false);
    assertThat(star.getNeighbors(0)).containsExactly(1, 2);
    assertThat(star.getDims().getEdgeCount()).isEqualTo(4);
    GraphComm ring =
        WORLD.createDistGraph(ints(rank), ints(1), ints(next), ints(rank + 5), null, false);
    DistGraphNeighbors edges = ring.getDistGraphNeighbors();
    assertThat(ring.getTopology()).isEqualTo(MPI.DIST_GRAPH);
    assertThat(ints(edges.getSource(0), edges.getSourceWeight(0), edges.getDestination(0)))
        .containsExactly(previous, previous + 5, next);
    int[] in = new int[2];
    ring.iNeighborAllToAllv(ints(0, rank), ints(1), ints(1), MPI.INT, in, ints(1), ints(1), MPI.INT)
        .waitFor();
    assertThat(in).containsExactly(0, previous);
  }

  public void infoIsMutableAndTheEnvironmentIsKnown() throws MPIException {
    Info info = new Info();
    info.set("a", "1");
    Info copy = info.clone();
    info.delete("a");
    assertThat(info.get("a")).isNull();
    assertThat(copy.get(copy.getKey(0))).isEqualTo("1");
    assertFails(MPI.ERR_INFO_NOKEY, "a", () -> info.delete("a"));
    info.free();
    assertThat(info.isNull()).isTrue();
    assertThat(MPI.INFO_ENV.get("command")).isEqualTo(Checks.class.getName());
    assertThat(MPI.INFO_ENV.get("maxprocs")).isEqualTo("3");
    assertThat(MPI.INFO_ENV.get("ompi_np")).isEqualTo("3");
    assertThat(MPI.INFO_ENV.get("ompi_first_rank")).isEqualTo("0");
    assertThat(MPI.INFO_ENV.get("host")).isEqualTo(MPI.getProcessorName());
  }
}
