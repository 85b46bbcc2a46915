package cohort;

import static cohort.SendReceiveTest.SIZES;
import static cohort.SendReceiveTest.noise;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Supplier;
import java.util.stream.Stream;

class ProbeTest {
  private static <T> T poll(Supplier<Optional<T>> probe) {
    return Stream.generate(probe).flatMap(Optional::stream).findFirst().orElseThrow();
  }

  @OnEveryLayout
  void eachKindOfProbeSizesTheReceive(Layout layout) {
    layout.run(
        2,
        world -> {
          for (int size : SIZES) {
            byte[] message = noise(size, size);
            for (int kind = 0; kind < 4; kind++) {
              if (world.rank() == 0) {
                world.send(Buf.of(message), 1, kind);
                continue;
              }
              Status expected = new Status(0, kind, size, false);
              byte[] got = new byte[size];
              int any = Comm.ANY_SOURCE;
              if (kind < 2) {
                assertThat(kind == 0 ? world.probe(any, 0) : poll(() -> world.iprobe(any, 1)))
                    .isEqualTo(expected);
                assertThat(world.iprobe(0, Comm.ANY_TAG)).contains(expected);
                assertThat(world.recv(Buf.of(got), 0, kind)).isEqualTo(expected);
              } else {
                Message found = kind == 2 ? world.mprobe(0, 2) : poll(() -> world.improbe(0, 3));
                assertThat(found.status()).isEqualTo(expected);
                assertThat(found.recv(Buf.of(got))).isEqualTo(expected);
              }
              assertThat(Arrays.equals(got, message)).isTrue();
            }
          }
        });
  }

  @OnEveryLayout
  void aMatchedMessageIsOutOfEveryoneElsesReach(Layout layout) {
    layout.run(
        1,
        world -> {
          Request send = world.issend(Buf.of(new int[] {1, 2}), 0, 0);
          Message message = world.mprobe(0, 0);
          send.cancel();
          assertThat(world.iprobe(0, 0)).isEmpty();
          assertThat(send.test()).isEmpty();

          int[] got = new int[1];
          assertFails(ErrorClass.TRUNCATE, () -> message.recv(Buf.of(got)), "mrecv");
          assertThat(got).containsExactly(1);
          assertThat(send.await().cancelled()).isFalse();
          assertFails(ErrorClass.REQUEST, () -> message.recv(Buf.of(got)), "received already");
        });
  }

  @OnEveryLayout
  void threadsThatShareAStreamByMatchedProbesGetEachMessageOnce(Layout layout) {
    int threads = 4;
    int messages = 2_000;
    AtomicIntegerArray timesSeen = new AtomicIntegerArray(messages);
    layout.run(
        2,
        world -> {
          if (world.rank() == 0) {
            for (int i = 0; i < messages; i++) {
              world.send(Buf.of(noise(17 * i, i)), 1, i);
            }
            return;
          }
          Together.run(
              threads,
              _ -> {
                for (int i = 0; i < messages / threads; i++) {
                  Message message = world.mprobe(Comm.ANY_SOURCE, Comm.ANY_TAG);
                  byte[] got = new byte[(int) message.status().bytes()];
                  int tag = message.recv(Buf.of(got)).tag();
                  assertThat(Arrays.equals(got, noise(17 * tag, tag))).isTrue();
                  assertThat(timesSeen.incrementAndGet(tag)).isOne();
                }
              });
        });
  }
}
