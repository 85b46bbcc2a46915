package cohort;

import static cohort.SendReceiveTest.noise;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.util.Arrays;

class BufferedSendTest {
  /** Too long to be eager, so that the copy stays in the buffer until it is received. */
  private static final int LONG = 2 << 20;

  @OnEveryLayout
  void aCopyIsSentInOrderWithOtherSends(Layout layout) {
    layout.run(
        1,
        world -> {
          byte[] data = noise(LONG, 1);
          assertThat(world.ibsend(Buf.of(data), 0, 0).test()).isPresent();
          Arrays.fill(data, (byte) 0);
          world.send(Buf.EMPTY, 0, 0);
          world.recv(Buf.of(data), 0, 0);
          assertThat(Arrays.equals(data, noise(LONG, 1))).isTrue();
          assertThat(world.recv(Buf.of(data), 0, 0).bytes()).isZero();
        });
  }

  @OnEveryLayout
  void aFullBufferRefusesUntilAMessageHasLeft(Layout layout) {
    layout.run(
        1,
        world -> {
          Buf buf = Buf.of(new byte[LONG]);
          SendBuffer buffer = world.rankSendBuffer();
          buffer.attach(2L * LONG);
          world.bsend(buf, 0, 1);
          world.bsend(buf, 0, 2);
          assertFails(ErrorClass.BUFFER, () -> world.bsend(buf, 0, 3), "bsend", LONG + " bytes");
          world.recv(buf, 0, 1);
          world.bsend(buf, 0, 4);
          assertThat(world.recv(buf, 0, Comm.ANY_TAG).tag()).isEqualTo(2);
          assertThat(world.recv(buf, 0, Comm.ANY_TAG).tag()).isEqualTo(4);
          assertThat(buffer.detach()).isEqualTo(2L * LONG);
        });
  }

  @OnEveryLayout
  void aCommunicatorsBufferComesBeforeItsRanks(Layout layout) {
    layout.run(
        1,
        world -> {
          Comm comm = world.dup();
          Buf buf = Buf.of(new int[4]);
          world.rankSendBuffer().attach(0);
          comm.sendBuffer().attach(SendBuffer.AUTOMATIC);
          comm.bsend(buf, 0, 0);
          assertFails(ErrorClass.BUFFER, () -> world.bsend(buf, 0, 0));
          assertFails(ErrorClass.BUFFER, () -> comm.sendBuffer().attach(1), "attached already");
          assertFails(ErrorClass.BUFFER, () -> world.sendBuffer().attach(-5), "attach", "-5");
          comm.recv(buf, 0, 0);
          comm.sendBuffer().detach();
          assertFails(ErrorClass.BUFFER, () -> comm.bsend(buf, 0, 0));
        });
  }

  @OnEveryLayout
  void aFlushWaitsForEarlierMessagesOnly(Layout layout) {
    layout.run(
        1,
        world -> {
          Buf buf = Buf.of(new byte[LONG]);
          world.bsend(buf, 0, 1);
          Request flush = world.rankSendBuffer().iflush();
          world.bsend(buf, 0, 2);
          world.probe(0, 2);
          assertThat(flush.test()).isEmpty();
          world.recv(buf, 0, 1);
          flush.await();
          assertThat(world.rankSendBuffer().iflush().test()).isEmpty();
        });
  }

  @OnEveryLayout
  void aMessageOutlivesTheRankThatBufferedIt(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            world.bsend(Buf.of(noise(LONG, 2)), 1, 0);
            world.send(Buf.EMPTY, 1, 1);
          } else {
            byte[] got = new byte[LONG];
            world.recv(Buf.EMPTY, 0, 1);
            world.recv(Buf.of(got), 0, 0);
            assertThat(Arrays.equals(got, noise(LONG, 2))).isTrue();
          }
        });
  }
}
