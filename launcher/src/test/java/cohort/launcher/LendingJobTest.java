package cohort.launcher;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.Mpi;
import cohort.Op;
import cohort.PersistentRequest;
import cohort.Request;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Memory from {@link Mpi#allocMem}, which only real processes read from each other. */
class LendingJobTest {
  @Test
  void peersReadWhatWasSentEvenFromARankThatIsExiting() throws Exception {
    assertThat(
            Run.mpirun("-np", 2, "java", "-cp", Run.TEST_CLASSES, Lender.class.getName()).lines())
        .containsExactly("shared true", "0 wrong", "last 42");
  }

  /** A buffer that seems refilled is not lent, so this changes only the last word of one. */
  static final class Lender {
    private static final int EAGER = 200_000;

    static void main() {
      Mpi.run(
          world -> {
            report(world, "shared " + isShared(Mpi.allocMem(EAGER)));
            long wrong = 0;
            for (int bytes : new int[] {EAGER, 3 << 20}) {
              wrong += exchange(world, Mpi.allocMem(bytes)) + sum(world, bytes / Long.BYTES);
            }
            report(world, world.allreduce(wrong, Op.SUM) + " wrong");
            sendAndForget(world);
          });
    }

    private static void report(Comm world, String line) {
      if (world.rank() == 0) {
        System.out.println(line);
      }
    }

    private static boolean isShared(MemorySegment memory) throws IOException {
      for (String mapping : Files.readAllLines(Path.of("/proc/self/maps"))) {
        String[] range = mapping.split("[- ]", 3);
        if (mapping.contains("cohort-shared")
            && Long.parseLong(range[0], 16) <= memory.address()
            && memory.address() < Long.parseLong(range[1], 16)) {
          return true;
        }
      }
      return false;
    }

    private static long exchange(Comm world, MemorySegment out) {
      int other = 1 - world.rank();
      long[] in = new long[(int) out.byteSize() / Long.BYTES];
      PersistentRequest send = world.sendInit(Buf.of(out), other, 0);
      long wrong = 0;
      for (long round = 1; round <= 50; round++) {
        out.setAtIndex(JAVA_LONG, in.length - 1, round);
        Request receive = world.irecv(Buf.of(in), other, 0);
        send.start();
        send.await();
        out.setAtIndex(JAVA_LONG, in.length - 1, -1);
        receive.await();
        wrong += in[in.length - 1] == round ? 0 : 1;
      }
      return wrong;
    }

    private static long sum(Comm world, int count) {
      MemorySegment data = Mpi.allocMem((long) Long.BYTES * count);
      data.copyFrom(MemorySegment.ofArray(LongStream.range(0, count).toArray()));
      long[] sums = new long[count];
      world.allreduce(Buf.of(data, Datatype.LONG), Buf.of(sums), Op.SUM);
      return LongStream.range(0, count).filter(i -> sums[(int) i] != 2 * i).count();
    }

    private static void sendAndForget(Comm world) {
      if (world.rank() == 1) {
        MemorySegment out = Mpi.allocMem(3 << 20);
        out.set(JAVA_LONG, out.byteSize() - Long.BYTES, 42);
        world.isend(Buf.of(out), 0, 0).free();
      } else {
        long[] in = new long[(3 << 20) / Long.BYTES];
        world.recv(Buf.of(in), 1, 0);
        report(world, "last " + in[in.length - 1]);
      }
    }
  }
}
