package cohort.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import cohort.Buf;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

final class MessageChecks extends Checks {
  MessageChecks() throws MPIException {}

  private Status pass(Object out, Object in, int count, Datatype type) throws MPIException {
    return WORLD.sendRecv(out, count, type, next, 7, in, count, type, previous, MPI.ANY_TAG);
  }

  public void positionAndLimitAreIgnoredAndKept() throws MPIException {
    IntBuffer out = MPI.newIntBuffer(3).put(ints(rank, 1, 2)).position(1).limit(2);
    IntBuffer in = IntBuffer.allocate(3).position(3);
    Status status = pass(out, in, 3, MPI.INT);
    assertThat(in.array()).containsExactly(previous, 1, 2);
    assertThat(ints(out.position(), out.limit(), in.position())).containsExactly(1, 2, 3);
    assertThat(ints(status.getSource(), status.getTag(), status.getCount(MPI.INT)))
        .containsExactly(previous, 7, 3);
    assertThat(status.getCount(MPI.LONG)).isEqualTo(MPI.UNDEFINED);
  }

  public void slicesGiveOffsets() throws MPIException {
    IntBuffer out = MPI.newIntBuffer(3).put(ints(9, rank, 5));
    int[] in = new int[4];
    pass(MPI.slice(out, 1), MPI.slice(in, 2), 2, MPI.INT);
    assertThat(in).containsExactly(0, 0, previous, 5);
  }

  public void aShortMessageLeavesTheTail() throws MPIException {
    int[] in = {-1, -1};
    WORLD.send(ints(rank), 1, MPI.INT, next, 0);
    WORLD.recv(in, 2, MPI.INT, previous, 0);
    assertThat(in).containsExactly(previous, -1);
  }

  public void oneArrayMayBeSentAndReceived() throws MPIException {
    int[] both = new int[200_000];
    Arrays.fill(both, rank);
    pass(both, both, both.length, MPI.INT);
    assertThat(Arrays.stream(both).distinct()).containsExactly(previous);
  }

  public void aNewBufferRefusesANegativeCapacityAsJavasDo() {
    assertThatIllegalArgumentException().isThrownBy(() -> MPI.newIntBuffer(-1));
  }

  public void aViewKeepsItsLongBufferAlive() throws MPIException {
    int count = 100_000;
    IntBuffer tail = MPI.slice(MPI.newIntBuffer(2 * count).put(2 * count - 1, rank + 1), count);
    System.gc();
    IntBuffer in = MPI.newIntBuffer(count);
    pass(tail, in, count, MPI.INT);
    assertThat(in.get(count - 1)).isEqualTo(previous + 1);
  }

  public void memoryIsRawButRealsAreNotIntegers() throws MPIException {
    int[] in = new int[1];
    pass(ints(0x10002), in, 2, MPI.CHAR);
    assertThat(in).containsExactly(0x10002);
    double[] reals = new double[1];
    pass(new double[] {1.5}, reals, 8, MPI.BYTE);
    assertThat(reals).containsExactly(1.5);
    assertFails(MPI.ERR_TYPE, "array of double", () -> WORLD.send(reals, 1, MPI.LONG, next, 0));
    assertFails(
        MPI.ERR_TYPE, "array of int", () -> WORLD.send(MPI.slice(in, 0), 1, MPI.FLOAT, next, 0));
  }

  public void sendAndRecvAloneTakeAnIntArrayAsReals() throws MPIException {
    int[] bits = {Float.floatToIntBits(2.5f)};
    int[] in = new int[1];
    WORLD.send(bits, 1, MPI.FLOAT, next, 0);
    assertThat(WORLD.recv(in, 1, MPI.FLOAT, previous, 0).getCount(MPI.FLOAT)).isOne();
    assertThat(in).isEqualTo(bits);
    assertFails(MPI.ERR_TYPE, "array of int", () -> WORLD.allReduce(in, 1, MPI.FLOAT, MPI.SUM));
    assertFails(
        MPI.ERR_TYPE, "array of long", () -> WORLD.send(new long[1], 1, MPI.DOUBLE, next, 0));
  }

  public void aBufferThatHasServedIsStillChecked() throws MPIException {
    Buffer buffer = MPI.newByteBuffer(16);
    Datatype pair = Datatype.createContiguous(2, MPI.INT);
    for (int count : ints(1, 2, 0, 1)) {
      Request sent = WORLD.iSend(buffer, count, pair, next, 0);
      assertThat(WORLD.recv(new int[4], 2, pair, previous, 0).getCount(pair)).isEqualTo(count);
      sent.waitFor();
    }
    assertFails(MPI.ERR_BUFFER, "count 3", () -> WORLD.iSend(buffer, 3, pair, next, 0));
    assertFails(MPI.ERR_COUNT, "-1", () -> WORLD.iSend(buffer, -1, pair, next, 0));
    assertFails(MPI.ERR_COUNT, "-1", () -> WORLD.send(buffer, -1, pair, next, 0));
    pair.free();
    assertFails(MPI.ERR_TYPE, "freed", () -> WORLD.iSend(buffer, 1, pair, next, 0));
  }

  public void waitAnyPassesAnEarlierRequestThatIsNotComplete() throws MPIException {
    Request[] requests = {
      null,
      WORLD.iRecv(new int[1], 1, MPI.INT, rank, 1),
      WORLD.iRecv(new int[1], 1, MPI.INT, rank, 2)
    };
    assertThat(Request.testAnyStatus(requests)).isNull();
    for (int index : ints(2, 1)) {
      WORLD.send(ints(7), 1, MPI.INT, rank, index);
      assertThat(Request.waitAny(requests)).isEqualTo(index);
    }
    assertThat(Request.waitAny(requests)).isEqualTo(MPI.UNDEFINED);
  }

  public void badArgumentsAreNamed() throws MPIException {
    int[] one = {1};
    assertFails(MPI.ERR_RANK, "17", () -> WORLD.send(one, 1, MPI.INT, 17, 0));
    assertFails(MPI.ERR_TAG, "-5", () -> WORLD.iSend(one, 1, MPI.INT, next, -5));
    assertFails(MPI.ERR_COUNT, "-1", () -> WORLD.recv(one, -1, MPI.INT, next, 0));
    assertFails(MPI.ERR_BUFFER, "count 2", () -> WORLD.send(one, 2, MPI.INT, next, 0));
    assertFails(MPI.ERR_BUFFER, "null", () -> WORLD.send(null, 1, MPI.INT, next, 0));
    assertFails(MPI.ERR_BUFFER, "int[][]", () -> WORLD.send(new int[1][1], 1, MPI.INT, next, 0));
    assertFails(
        MPI.ERR_BUFFER, "string", () -> WORLD.send(CharBuffer.wrap("a"), 1, MPI.CHAR, next, 0));
    assertFails(MPI.ERR_TYPE, "null", () -> WORLD.send(one, 1, MPI.DATATYPE_NULL, next, 0));
    assertThat(pass(null, null, 0, MPI.INT).getCount(MPI.INT)).isZero();
  }

  public void everySendModeDelivers() throws MPIException {
    int[] in = new int[11];
    Request[] receives = new Request[in.length];
    for (int tag = 0; tag < in.length; tag++) {
      receives[tag] = WORLD.iRecv(MPI.slice(in, tag), 1, MPI.INT, previous, tag);
    }
    WORLD.barrier();
    byte[] room = new byte[64];
    MPI.attachBuffer(room);
    int[] out = {rank};
    WORLD.bSend(out, 1, MPI.INT, next, 0);
    WORLD.sSend(out, 1, MPI.INT, next, 1);
    WORLD.rSend(out, 1, MPI.INT, next, 2);
    WORLD.iSend(out, 1, MPI.INT, next, 3).waitFor();
    WORLD.ibSend(out, 1, MPI.INT, next, 4).waitFor();
    WORLD.isSend(out, 1, MPI.INT, next, 5).waitFor();
    WORLD.irSend(out, 1, MPI.INT, next, 6).waitFor();
    Prequest[] prepared = {
      WORLD.sendInit(out, 1, MPI.INT, next, 7), WORLD.bSendInit(out, 1, MPI.INT, next, 8),
      WORLD.sSendInit(out, 1, MPI.INT, next, 9), WORLD.rSendInit(out, 1, MPI.INT, next, 10)
    };
    Prequest.startAll(prepared);
    Request.waitAll(prepared);
    assertThat(Request.waitAllStatus(receives)[10].getTag()).isEqualTo(10);
    assertThat(in).containsOnly(previous);
    assertThat(receives).allMatch(Request::isNull);
    assertThat(MPI.detachBuffer()).isSameAs(room);
    assertThat(MPI.detachBuffer()).isNull();
  }

  public void notYetAndNoneActiveHaveTheirOwnAnswers() throws MPIException {
    Request pending = WORLD.iRecv(new int[1], 1, MPI.INT, rank, 3);
    Request[] requests = {MPI.REQUEST_NULL, null, pending};
    assertThat(WORLD.iProbe(rank, 3)).isNull();
    assertThat(pending.testStatus()).isNull();
    assertThat(Request.testAny(requests)).isEqualTo(MPI.UNDEFINED);
    assertThat(Request.testAnyStatus(requests)).isNull();
    assertThat(Request.testSome(requests)).isEmpty();
    assertThat(Request.testAllStatus(requests)).isNull();
    WORLD.sSend(ints(1), 1, MPI.INT, rank, 3);
    assertThat(pending.getStatus().getTag()).isEqualTo(3);
    assertThat(pending.isNull()).isFalse();
    assertThat(Request.waitSome(requests)).containsExactly(2);
    assertThat(pending.isNull()).isTrue();
    assertThat(Request.waitAny(requests)).isEqualTo(MPI.UNDEFINED);
    assertThat(Request.testAnyStatus(requests).getIndex()).isEqualTo(MPI.UNDEFINED);
    assertThat(Request.waitSome(requests)).isNull();
    assertThat(Request.testAll(requests)).isTrue();
    assertThat(pending.waitStatus().getSource()).isEqualTo(MPI.ANY_SOURCE);
    pending.free();
  }

  public void aPersistentRequestOutlivesItsCompletion() throws MPIException {
    int[] in = new int[1];
    Prequest receive = WORLD.recvInit(in, 1, MPI.INT, previous, 0);
    for (int round = 0; round < 2; round++) {
      receive.start();
      WORLD.send(ints(round), 1, MPI.INT, next, 0);
      assertThat(Request.waitAnyStatus(new Request[] {receive}).getSource()).isEqualTo(previous);
      assertThat(in).containsExactly(round);
      assertThat(receive.isNull()).isFalse();
    }
    receive.start();
    receive.cancel();
    assertThat(receive.waitStatus().isCancelled()).isTrue();
    receive.free();
    receive.free();
    assertThat(receive.isNull()).isTrue();
    assertFails(MPI.ERR_REQUEST, "freed", receive::start);
  }

  public void aFailedRequestDoesNotLoseTheOthers() throws MPIException {
    int[] in = new int[1];
    Request[] requests = new Request[2];
    for (int tag = 0; tag < 2; tag++) {
      requests[tag] = WORLD.iRecv(MPI.slice(in, 0), tag, MPI.INT, previous, tag);
      WORLD.send(ints(tag + 5), 1, MPI.INT, next, tag);
    }
    assertFails(MPI.ERR_TRUNCATE, "", () -> Request.waitAll(requests));
    assertThat(requests).allMatch(Request::isNull);
    assertThat(in).containsExactly(6);
    requests[0] = WORLD.iRecv(in, 0, MPI.INT, previous, 2);
    WORLD.send(in, 1, MPI.INT, next, 2);
    assertFails(MPI.ERR_TRUNCATE, "", () -> Request.waitAny(requests));
    assertThat(requests).allMatch(Request::isNull);
  }

  public void aMatchedMessageIsReceivedOnce() throws MPIException {
    Message message = new Message();
    assertThat(message.imProbe(rank, 1, WORLD)).isNull();
    WORLD.send(ints(rank, 4), 2, MPI.INT, next, 1);
    assertThat(WORLD.probe(previous, 1).getElements(MPI.INT)).isEqualTo(2);
    int[] in = new int[message.mProbe(previous, 1, WORLD).getCount(MPI.INT)];
    assertThat(message.mRecv(in, 2, MPI.INT).getSource()).isEqualTo(previous);
    assertThat(in).containsExactly(previous, 4);
    assertThat(message.isNull()).isTrue();
    message.mProbe(MPI.PROC_NULL, 0, WORLD);
    assertThat(message.isNoProc()).isTrue();
  }

  public void cohortsOwnApiSharesTheMessages() throws MPIException {
    int[] in = new int[1];
    WORLD.toCohort().send(Buf.of(ints(rank)), next, 0);
    WORLD.recv(in, 1, MPI.INT, previous, 0);
    assertThat(in).containsExactly(previous);
  }

  public void callsCanBeMadeByReflection() throws Exception {
    assertThat(Comm.class.getMethod("probe", int.class, int.class).invoke(WORLD, MPI.PROC_NULL, 0))
        .isInstanceOf(Status.class);
  }

  public void aBufferIsNotKeptAlive() throws MPIException {
    WeakReference<ByteBuffer> used = useABuffer();
    System.gc();
    assertThat(used.get()).isNull();
  }

  private WeakReference<ByteBuffer> useABuffer() throws MPIException {
    ByteBuffer buffer = MPI.newByteBuffer(8);
    WORLD.send(buffer, 8, MPI.BYTE, next, 0);
    WORLD.recv(buffer, 8, MPI.BYTE, previous, 0);
    return new WeakReference<>(buffer);
  }
}
