package cohort;

import static cohort.SendReceiveTest.noise;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** More messages, and longer ones, than any buffer holds. */
class VolumeTest {
  @OnEveryLayout
  void aFloodIsHeldBackUntilItsReceiverKeepsUp(Layout layout) {
    flood(layout, 8, 250_000, 200_000);
    flood(layout, 64 << 10, 1_000, 128);
    flood(layout, 1 << 20, 40, 8);
  }

  /** A receiver cannot hold more than has been sent, so the sender's lead bounds its memory. */
  private static void flood(Layout layout, int size, int messages, int longestLead) {
    AtomicLong sent = new AtomicLong();
    CompletableFuture<Thread> sender = new CompletableFuture<>();
    layout.run(
        2,
        world -> {
          Buf buf = Buf.of(new byte[size]);
          if (world.rank() == 0) {
            sender.complete(Thread.currentThread());
            for (int i = 0; i < messages; i++) {
              world.send(buf, 1, i);
              sent.incrementAndGet();
            }
            return;
          }
          // The background thread takes in all that it may, until the sender stands still.
          for (long before = -1; before != sent.get(); Thread.sleep(50)) {
            Together.awaitAsleep(sender.get());
            before = sent.get();
          }
          long lead = 0;
          for (int i = 0; i < messages; i++) {
            lead = Math.max(lead, sent.get() - i);
            assertThat(world.recv(buf, 0, Comm.ANY_TAG).tag()).isEqualTo(i);
          }
          assertThat(lead).isLessThanOrEqualTo(longestLead);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "PROCESSES", "PORTABLE"})
  void aMillionNonblockingSendsAreReceivedLastOneFirst(Layout layout) {
    int[] values = IntStream.range(0, 1_000_000).toArray();
    int[] got = new int[values.length];
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Request[] sends = new Request[values.length];
            Arrays.setAll(sends, i -> world.isend(Buf.of(values, i, 1), 1, i));
            Request.awaitAll(sends);
          } else {
            // In batches, since one at a time each would cost a round trip.
            Request[] batch = new Request[1_000];
            for (int end = got.length; end > 0; end -= batch.length) {
              int last = end - 1;
              Arrays.setAll(batch, i -> world.irecv(Buf.of(got, last - i, 1), 0, last - i));
              Request.awaitAll(batch);
            }
          }
        });
    assertThat(Arrays.equals(got, values)).isTrue();
  }

  @Test
  void aMessageOverTwoGibibytesArrivesWholeOrIsDroppedWhole() {
    int repeats = 2_200;
    byte[] pattern = noise(1_000_003, 1);
    long bytes = (long) repeats * pattern.length;
    Layout.PROCESSES.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Buf repeated = Buf.of(pattern, 0, 1, Datatype.BYTE.vector(repeats, pattern.length, 0));
            world.send(repeated, 1, 0);
            world.recv(Buf.EMPTY, 1, 1);
            world.send(repeated, 1, 0);
            return;
          }
          Request intoClosedArena;
          try (Arena arena = Arena.ofShared()) {
            MemorySegment got = arena.allocate(bytes);
            Buf buf = Buf.of(got, Datatype.BYTE);
            assertThat(world.recv(buf, 0, 0).count(Datatype.BYTE)).isEqualTo(bytes);
            for (long at = 0; at < bytes; at += pattern.length) {
              assertThat(got.asSlice(at, pattern.length).mismatch(MemorySegment.ofArray(pattern)))
                  .isEqualTo(-1);
            }
            intoClosedArena = world.irecv(buf, 0, 0);
          }
          world.send(Buf.EMPTY, 0, 1);
          assertFails(ErrorClass.BUFFER, intoClosedArena::await);
        });
  }
}
