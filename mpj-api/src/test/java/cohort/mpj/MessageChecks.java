package cohort.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Messages and datatypes, as MPJ Express has them too. */
final class MessageChecks extends Checks {
  public void everyPrimitiveTravelsBetweenOffsets() {
    Object[] arrays = {
      new byte[] {1, 2, 3},
      new char[] {'a', '\u20ac', 'c'},
      new short[] {1, 2, 3},
      new boolean[] {false, true, true},
      ints(1, 2, 3),
      new long[] {1, 2, 3},
      new float[] {1, 2, 3},
      new double[] {1, 2, 3}
    };
    Datatype[] types = {
      MPI.BYTE, MPI.CHAR, MPI.SHORT, MPI.BOOLEAN, MPI.INT, MPI.LONG, MPI.FLOAT, MPI.DOUBLE
    };
    for (int i = 0; i < types.length; i++) {
      Object got = Array.newInstance(arrays[i].getClass().getComponentType(), 6);
      Status status = pass(arrays[i], 1, 2, types[i], got, 3, 3, types[i]);
      assertThat(List.of(Array.get(got, 3), Array.get(got, 4)))
          .containsExactly(Array.get(arrays[i], 1), Array.get(arrays[i], 2));
      assertThat(
              ints(
                  status.source,
                  status.tag,
                  status.count,
                  status.numEls,
                  status.Get_count(types[i])))
          .containsExactly(previous, 1, 2, 2, 2);
    }
  }

  public void aReceiveMayClaimMoreRoomThanItHas() {
    int[] got = new int[2];
    pass(ints(7, 8), 0, 2, MPI.INT, got, 0, 1000, MPI.INT);
    assertThat(got).containsExactly(7, 8);
  }

  public void negativeTagsAndWildcardsMatch() {
    for (int tag : ints(-1, -7, 0, 30_000)) {
      Request sent = world.Isend(ints(rank), 0, 1, MPI.INT, next, tag);
      Status status = world.Recv(new int[1], 0, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
      sent.Wait();
      assertThat(ints(status.source, status.tag)).containsExactly(previous, tag);
    }
  }

  public void aProbeCountsObjects() {
    Object[] sent = {"skipped", new ArrayList<>(List.of(rank)), null, new double[40_000]};
    Request request = world.Isend(sent, 1, 3, MPI.OBJECT, next, 2);
    int count = world.Probe(previous, 2).Get_count(MPI.OBJECT);
    Object[] got = {0, 0, 0, 0};
    assertThat(world.Recv(got, 0, 4, MPI.OBJECT, previous, 2).Get_count(MPI.OBJECT))
        .isEqualTo(count)
        .isEqualTo(3);
    request.Wait();
    assertThat(got).containsExactly(List.of(previous), null, new double[40_000], 0);
  }

  public void rowsAreObjectsAlsoInDerivedTypes() {
    Datatype everyOther = Datatype.Vector(2, 1, 2, MPI.OBJECT);
    everyOther.Commit();
    int[][] got = new int[3][];
    pass(new int[][] {{0}, {rank, 1}, {2}, {3}}, 1, 1, everyOther, got, 1, 2, MPI.OBJECT);
    assertThat(Arrays.deepToString(got)).isEqualTo("[null, [" + previous + ", 1], [3]]");
  }

  public void requestsSayNullUntilTheyAreComplete() {
    String[] text = new String[1];
    Request[] requests = {
      world.Irecv(new int[1], 0, 1, MPI.INT, previous, 3),
      world.Irecv(text, 0, 1, MPI.OBJECT, previous, 4)
    };
    assertThat(requests[0].Test()).isNull();
    assertThat(Request.Testany(requests)).isNull();
    assertThat(Request.Testall(requests)).isNull();
    assertThat(Request.Testsome(requests)).isEmpty();
    assertThat(world.Iprobe(previous, 99)).isNull();
    world.Barrier();
    world.Send(new String[] {"hello"}, 0, 1, MPI.OBJECT, next, 4);
    assertThat(Request.Waitany(requests).index).isEqualTo(1);
    assertThat(text).containsExactly("hello");
    assertThat(requests[1].Is_null()).isTrue();
    world.Barrier();
    world.Ssend(ints(1), 0, 1, MPI.INT, next, 3);
    assertThat(Request.Waitsome(requests)).extracting(status -> status.index).containsExactly(0);
  }

  public void persistentRequestsReadTheirBufferAtEachStart() {
    int[] out = new int[1];
    int[] in = new int[1];
    Prequest[] both = {
      world.Recv_init(in, 0, 1, MPI.INT, previous, 5), world.Send_init(out, 0, 1, MPI.INT, next, 5)
    };
    for (out[0] = 1; out[0] < 4; out[0]++) {
      Prequest.Startall(both);
      assertThat(Request.Waitall(both)[0].source).isEqualTo(previous);
      assertThat(in).isEqualTo(out);
    }
  }

  public void oneArrayIsSentAndReplaced() {
    int[] data = {rank, rank};
    world.Sendrecv_replace(data, 1, 1, MPI.INT, next, 6, previous, 6);
    world.Sendrecv(data, 1, 1, MPI.INT, next, 6, data, 0, 1, MPI.INT, previous, 6);
    assertThat(data).containsExactly((rank + 2) % RANKS, previous);
  }

  public void datatypesCountElements() {
    Datatype pair = Datatype.Contiguous(2, MPI.INT);
    assertLayout(Datatype.Vector(2, 1, 3, pair), 0, 8, 0, 1, 6, 7);
    assertLayout(Datatype.Hvector(2, 1, 3, pair), 0, 5, 0, 1, 3, 4);
    assertLayout(Datatype.Indexed(ints(1, 1), ints(3, 1), pair), 2, 8, 6, 7, 2, 3);
    assertLayout(Datatype.Hindexed(ints(1, 1), ints(3, 1), pair), 1, 5, 3, 4, 1, 2);
    assertLayout(
        Datatype.Struct(ints(1, 2), ints(1, 5), new Datatype[] {pair, MPI.INT}), 1, 7, 1, 2, 5, 6);
    assertLayout(
        Datatype.Struct(ints(1, 1, 1), ints(0, 2, 9), new Datatype[] {MPI.LB, MPI.INT, MPI.UB}),
        0,
        9,
        2);
  }

  private void assertLayout(Datatype type, int lower, int upper, int... places) {
    type.Commit();
    assertThat(ints(type.Lb(), type.Ub(), type.Extent(), type.Size()))
        .containsExactly(lower, upper, upper - lower, places.length);
    int[] got = new int[places.length];
    pass(counting(20), 0, 1, type, got, 0, got.length, MPI.INT);
    assertThat(got).isEqualTo(places);
  }

  public void packedDataTravels() throws Exception {
    int size = world.Pack_size(3, MPI.INT);
    assertThat(size).isEqualTo(24);
    mpjbuf.Buffer out = new mpjbuf.Buffer(mpjbuf.BufferFactory.create(200), 0, 200);
    mpjbuf.Buffer in = new mpjbuf.Buffer(mpjbuf.BufferFactory.create(200), 0, 200);
    assertThat(world.Pack(ints(9, rank, 2, 3), 1, 3, MPI.INT, out, 0)).isEqualTo(20);
    pass(out, 0, size, MPI.PACKED, in, 0, size, MPI.PACKED);
    int[] got = new int[3];
    assertThat(world.Unpack(in, 0, got, 0, 3, MPI.INT)).isEqualTo(size);
    assertThat(got).containsExactly(previous, 2, 3);
  }
}
