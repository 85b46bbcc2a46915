package cohort.internal.engine;

import static cohort.internal.engine.EndpointLifeTest.endpointOf;
import static cohort.testing.Errors.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Op;
import cohort.Request;
import cohort.internal.runtime.ThreadRanks;
import cohort.testing.Layout;
import cohort.testing.Mortal;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.concurrent.Phaser;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Messages that their receivers read from the sender's own buffer. A buffer is lent unless it seems
 * to have been refilled, so these tests change only its two ends.
 */
class LendingTest {
  private static final int EAGER = 200_000;

  private static MemorySegment shared(Comm comm, long bytes) {
    return Objects.requireNonNull(endpointOf(comm).engine.transports().getFirst().allocate(bytes));
  }

  private static void stamp(MemorySegment data, long value) {
    data.set(JAVA_LONG, 0, value);
    data.set(JAVA_LONG, data.byteSize() - 8, value);
  }

  /** Runs on rank 0 while rank 1 cannot read, after one message has shown the buffer. */
  private static void whileUnread(Comm world, Phaser both, Buf data, Runnable onRankZero) {
    world.bcast(data, 0);
    both.arriveAndAwaitAdvance();
    if (world.rank() == 1) {
      endpointOf(world).lock();
    }
    both.arriveAndAwaitAdvance();
    if (world.rank() == 0) {
      onRankZero.run();
    }
    both.arriveAndAwaitAdvance();
    if (world.rank() == 1) {
      endpointOf(world).unlock();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {128 << 10, EAGER})
  void onlyASendOfOver128KiBWaitsForItsReaderButNotForAReceive(int bytes) {
    Phaser both = new Phaser(2);
    Layout.PROCESSES.run(
        2,
        world -> {
          MemorySegment data = shared(world, bytes);
          Request[] send = {null};
          whileUnread(
              world,
              both,
              Buf.of(data),
              () -> {
                stamp(data, 7);
                send[0] = world.isend(Buf.of(data), 1, 0);
                assertThat(send[0].test().isPresent()).isEqualTo(bytes < EAGER);
              });
          Request.awaitAll(send);
          stamp(data, -1);
          world.barrier();
          if (world.rank() == 1) {
            world.recv(Buf.of(data), 0, 0);
            assertThat(data.get(JAVA_LONG, bytes - 8)).isEqualTo(7);
          }
        });
  }

  @Test
  void aRefilledBufferIsCopied() {
    Phaser both = new Phaser(2);
    Layout.PROCESSES.run(
        2,
        world -> {
          MemorySegment data = shared(world, EAGER);
          whileUnread(
              world,
              both,
              Buf.of(data),
              () -> assertThat(world.isend(Buf.of(data.fill((byte) 1)), 1, 0).test()).isPresent());
          if (world.rank() == 1) {
            world.recv(Buf.of(data), 0, 0);
            assertThat(data.get(JAVA_LONG, EAGER - 8)).isEqualTo(0x0101010101010101L);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {EAGER, (3 << 20) + 8, 40 << 20})
  void theBufferIsTheSendersAgainOnceASendReturns(int bytes) {
    Layout.PROCESSES.run(
        2,
        world -> {
          MemorySegment data = shared(world, bytes);
          long[] got = new long[bytes / 8];
          for (long round = 1; round <= (200 << 20) / bytes; round++) {
            if (world.rank() == 1) {
              world.recv(Buf.of(got), 0, 0);
              assertThat(new long[] {got[0], got[got.length - 1]}).containsOnly(round);
              continue;
            }
            stamp(data, round);
            if (round % 3 == 0) {
              world.ssend(Buf.of(data), 1, 0);
            } else {
              world.send(Buf.of(data), 1, 0);
            }
            stamp(data, -1);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void collectivesReadFromTheirPeersBuffers(int ranks) {
    Layout.PROCESSES.run(
        ranks,
        world -> {
          for (int count : new int[] {6_000, 120_000}) {
            MemorySegment data = shared(world, 8L * count);
            Buf buf = Buf.of(data, Datatype.LONG);
            long[] sums = new long[count];
            long[] blocks = new long[count];
            for (int i = 0; i < count; i++) {
              data.setAtIndex(JAVA_LONG, i, i + world.rank());
            }
            for (int round = 0; round < 3; round++) {
              world.allreduce(buf, Buf.of(sums), Op.SUM);
              world.alltoall(buf, Buf.of(blocks));
            }
            world.allreduce(buf, Op.SUM);
            int block = count / ranks;
            assertThat(data.toArray(JAVA_LONG))
                .isEqualTo(sums)
                .isEqualTo(
                    LongStream.range(0, count)
                        .map(i -> ranks * i + ranks * (ranks - 1L) / 2)
                        .toArray());
            assertThat(blocks)
                .isEqualTo(
                    LongStream.range(0, count)
                        .map(i -> (long) world.rank() * block + i % block + i / block)
                        .toArray());
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {EAGER, 3 << 20})
  void aSendrecvOverItsOwnDataSendsWhatWasThere(int bytes) {
    Layout.PROCESSES.run(
        2,
        world -> {
          int other = 1 - world.rank();
          MemorySegment data = shared(world, bytes + 8).fill((byte) (1 + world.rank()));
          MemorySegment shifted = data.asSlice(8);
          world.sendrecv(Buf.of(data.asSlice(0, bytes)), other, 0, Buf.of(shifted), other, 0);
          assertThat(shifted.mismatch(shared(world, bytes).fill((byte) (1 + other)))).isEqualTo(-1);
        });
  }

  @Test
  void withoutNativeCallsThereIsNothingToLend() {
    Layout.PORTABLE.run(
        2,
        world ->
            assertThat(endpointOf(world).engine.transports().getFirst().allocate(EAGER)).isNull());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aLentOperandNeedsNoAlignment(int offset) {
    Layout.PROCESSES.run(
        2,
        world -> {
          for (int count : new int[] {4_000, 120_000}) {
            MemorySegment data = shared(world, 8L * count + offset).asSlice(offset);
            data.copyFrom(MemorySegment.ofArray(LongStream.range(0, count).toArray()));
            long[] sums = new long[count];
            world.allreduce(Buf.of(data, Datatype.LONG), Buf.of(sums), Op.SUM);
            assertThat(sums).isEqualTo(LongStream.range(0, count).map(i -> 2 * i).toArray());
          }
        });
  }

  @Test
  void aShortBufferIsFilledAndTheSenderSucceeds() {
    Layout.PROCESSES.run(
        2,
        world -> {
          for (int bytes : new int[] {EAGER, 2 << 20}) {
            byte[] got = new byte[EAGER - 1];
            if (world.rank() == 0) {
              Buf ones = Buf.of(shared(world, bytes).fill((byte) 1));
              world.send(ones, 1, 0);
              world.send(ones, 1, 0);
            } else {
              world.recv(Buf.of(new byte[bytes]), 0, 0);
              assertFails(ErrorClass.TRUNCATE, () -> world.recv(Buf.of(got), 0, 0));
              assertThat(got).containsOnly(1);
            }
          }
        });
  }

  @Test
  void aReaderThatDiesFailsTheSend() {
    Phaser both = new Phaser(2);
    Mortal.run(
        Layout.PROCESSES,
        2,
        world -> {
          Buf data = Buf.of(shared(world, EAGER));
          whileUnread(
              world,
              both,
              data,
              () -> {
                Request send = world.isend(data, 1, 0);
                Endpoint own = endpointOf(world);
                own.lock();
                own.faults().bury(((PointToPointCalls) world).context().peer(1).id.process());
                own.unlock();
                Mortal.assertMeetsDeath(send::await, "rank 1 has died");
              });
          if (world.rank() == 1) {
            throw new ThreadRanks.Crash();
          }
        });
  }
}
