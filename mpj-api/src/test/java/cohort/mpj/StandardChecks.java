package cohort.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import cohort.Buf;
import mpi.Cartcomm;
import mpi.Datatype;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Request;
import mpi.ShiftParms;
import mpi.Status;

/** What the standard or Cohort promises, and MPJ Express need not. */
final class StandardChecks extends Checks {
  public void reductionsTakeDifferentOffsetsAndNullsOffTheRoot() {
    int[] result = rank == 1 ? new int[3] : null;
    world.Reduce(ints(100, rank), 1, result, 2, 1, MPI.INT, MPI.SUM, 1);
    assertThat(result).isEqualTo(rank == 1 ? ints(0, 0, 6) : null);
  }

  public void objectsAreReducedInRankOrder() {
    Op join = new Op(new Join(), false);
    String[] mine = {"x", "" + rank};
    String[] result = new String[1];
    world.Allreduce(mine, 1, result, 0, 1, MPI.OBJECT, join);
    assertThat(result).containsExactly("0123");
    world.Scan(mine, 1, result, 0, 1, MPI.OBJECT, join);
    assertThat(result).containsExactly("0123".substring(0, rank + 1));
    world.Reduce(mine, 0, result, 0, 1, MPI.OBJECT, join, 2);
    assertThat(result[0].equals("xxxx")).isEqualTo(rank == 2);
    world.Reduce_scatter(
        new String[] {"a", "b", "c", "d"}, 0, result, 0, ints(1, 1, 1, 1), MPI.OBJECT, join);
    assertThat(result).containsExactly("abcd".substring(rank, rank + 1).repeat(RANKS));
  }

  public void theNullProcessIsWhatLiesOffAnEdge() {
    ShiftParms shift = world.Create_cart(ints(4), new boolean[1], false).Shift(0, 1);
    int[] got = {-5};
    Status status =
        world.Sendrecv(
            ints(rank),
            0,
            1,
            MPI.INT,
            shift.rank_dest,
            0,
            got,
            0,
            1,
            MPI.INT,
            shift.rank_source,
            0);
    assertThat(ints(got[0], status.source))
        .isEqualTo(rank == 0 ? ints(-5, MPI.PROC_NULL) : ints(previous, previous));
  }

  public void dimsKeepTheirPresets() {
    int[] dims = {0, 3, 0};
    Cartcomm.Dims_create(24, dims);
    assertThat(dims).containsExactly(4, 3, 2);
  }

  public void aReceiveIsCancelled() {
    Request request = world.Irecv(new Object[1], 0, 1, MPI.OBJECT, previous, 77);
    request.Cancel();
    assertThat(request.Wait().Test_cancelled()).isTrue();
    assertThat(Request.Waitany(new Request[] {request, null, MPI.REQUEST_NULL}).index)
        .isEqualTo(MPI.UNDEFINED);
  }

  public void objectsCrossAnIntercommunicator() {
    Intercomm inter = world.Create_intercomm(world.Split(rank / 2, 0), 0, rank < 2 ? 2 : 0, 9);
    Integer[] data = {rank};
    inter.Sendrecv_replace(data, 0, 1, MPI.OBJECT, rank % 2, 0, rank % 2, 0);
    assertThat(ints(data[0], inter.Remote_size())).containsExactly(rank ^ 2, 2);
    assertThat(inter.Merge(rank < 2).Rank()).isEqualTo(rank ^ 2);
  }

  public void aSenderOfObjectsCannotRunFarAhead() {
    Object[] large = {new byte[5 << 20]};
    Request first = world.Isend(large, 0, 1, MPI.OBJECT, next, 1);
    Request second = world.Isend(large, 0, 1, MPI.OBJECT, next, 2);
    first.Wait();
    assertThat(second.Test()).isNull();
    world.Barrier();
    world.Recv(large, 0, 1, MPI.OBJECT, previous, 2);
    world.Recv(large, 0, 1, MPI.OBJECT, previous, 1);
    second.Wait();
  }

  public void aPackedBufferHoldsSectionsOfAnyType() throws Exception {
    mpjbuf.Buffer buffer = new mpjbuf.Buffer(1);
    if (rank == 0) {
      world.Pack(new double[] {1, 2, 3}, 0, 1, Datatype.Vector(2, 1, 2, MPI.DOUBLE), buffer, 0);
      world.Pack(new String[] {"text"}, 0, 1, MPI.OBJECT, buffer, 0);
      buffer.putSectionHeader(mpjbuf.Type.INT);
      buffer.write(ints(4, 5), 1, 1);
      buffer.commit();
    }
    world.Bcast(buffer, 0, 100, MPI.PACKED, 0);
    double[] numbers = new double[2];
    String[] text = new String[1];
    int[] last = new int[1];
    world.Unpack(buffer, 0, numbers, 0, 2, MPI.DOUBLE);
    world.Unpack(buffer, 0, text, 0, 1, MPI.OBJECT);
    assertThat(buffer.getSectionHeader()).isEqualTo(mpjbuf.Type.INT);
    buffer.read(last, 0, buffer.getSectionSize());
    assertThat(new Object[] {numbers, text[0], last[0]})
        .containsExactly(new double[] {1, 3}, "text", 5);
    assertFails("have been read", () -> world.Unpack(buffer, 0, last, 0, 1, MPI.INT));
  }

  public void cohortsOwnCallsShareTheMessages() {
    world.toCohort().send(Buf.of(ints(rank)), next, 8);
    int[] got = new int[1];
    world.Recv(got, 0, 1, MPI.INT, previous, 8);
    assertThat(got).containsExactly(previous);
  }

  public void mistakesAreNamed() {
    assertFails(
        "MPI.INT needs a buffer of class int[], but got double[]",
        () -> world.Send(new double[1], 0, 1, MPI.INT, next, 0));
    assertFails("got null", () -> world.Bcast(null, 0, 1, MPI.INT, 0));
    assertFails("does not fit", () -> world.Send(new int[2], 1, 2, MPI.INT, next, 0));
    assertFails(
        "do not fit an array of 1", () -> world.Send(new Object[1], 1, 1, MPI.OBJECT, next, 0));
    assertFails("17", () -> world.Send(new int[1], 0, 1, MPI.INT, 17, 0));
    assertFails("tags start at -65536", () -> world.Send(new int[1], 0, 1, MPI.INT, next, -70_000));
    assertFails(
        "NotSerializable",
        () -> world.Send(new Object[] {new Object()}, 0, 1, MPI.OBJECT, next, 0));
    assertFails(
        "one base type",
        () -> Datatype.Struct(ints(1, 1), ints(0, 1), new Datatype[] {MPI.INT, MPI.LONG}));
    assertFails(
        "not sent as MPI.OBJECT",
        () -> pass(ints(1), 0, 1, MPI.INT, new Object[1], 0, 1, MPI.OBJECT));
    assertFails(
        "arrived for a java.lang.String[]",
        () -> pass(new Object[] {1}, 0, 1, MPI.OBJECT, new String[1], 0, 1, MPI.OBJECT));
    assertFails("not a member", () -> MPI.COMM_NULL.Probe(0, 0));
  }

  private static void assertFails(String cause, Runnable call) {
    assertThatExceptionOfType(MPIException.class)
        .isThrownBy(call::run)
        .withMessageContaining(cause);
  }
}
