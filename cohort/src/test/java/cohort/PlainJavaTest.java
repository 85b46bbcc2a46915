package cohort;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.FreshJvm;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Programs under {@code java} with no launcher and no flags. */
class PlainJavaTest {
  @Test
  void everyWayToStartWorksAndPrintsNoWarning() throws Exception {
    FreshJvm jvm = FreshJvm.run(List.of(), EveryStart.class);
    assertThat(jvm.output().lines())
        .containsExactly("run 1 7", "init 1 7", "init again 1 7", "self 1 7", "threads 3 7");
    assertThat(jvm.status()).isZero();
  }

  @Test
  void anExceptionEndsTheProgramWithItsTrace() throws Exception {
    FreshJvm jvm = FreshJvm.run(List.of(), Throws.class);
    assertThat(jvm.output()).contains("rank 0 failed", "out of cheese", "Throws.lambda");
    assertThat(jvm.status()).isOne();
  }

  @Test
  void abortSetsTheExitStatus() throws Exception {
    assertThat(FreshJvm.run(List.of(), Aborts.class).status()).isEqualTo(42);
  }

  static final class EveryStart {
    static void main() {
      Mpi.run(world -> shift("run", world));
      try (Session session = Mpi.init()) {
        shift("init", session.world());
      }
      try (Session session = Mpi.init()) {
        shift("init again", session.world());
        shift("self", session.self());
      }
      Mpi.runThreads(3, world -> shift("threads", world));
    }

    /** Long enough that the transport tries every way of copying that it may use. */
    private static void shift(String name, Comm comm) {
      long[] data = new long[2 << 20];
      data[data.length - 1] = 7;
      long[] got = new long[data.length];
      int next = (comm.rank() + 1) % comm.size();
      comm.sendrecv(Buf.of(data), next, 0, Buf.of(got), Comm.ANY_SOURCE, 0);
      if (comm.rank() == 0) {
        System.out.println(name + " " + comm.size() + " " + got[got.length - 1]);
      }
    }
  }

  static final class Throws {
    static void main() {
      Mpi.run(
          _ -> {
            throw new IllegalStateException("out of cheese");
          });
    }
  }

  static final class Aborts {
    static void main() {
      Mpi.run(world -> world.abort(42));
    }
  }
}
