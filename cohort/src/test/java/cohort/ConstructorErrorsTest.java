package cohort;

import static cohort.testing.Errors.assertFails;

import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ConstructorErrorsTest {
  private static final Map<String, Consumer<Comm>> GATHERING =
      Map.of(
          "split", comm -> comm.split(0, 0),
          "splitType", comm -> comm.splitType(SplitType.SHARED, 0),
          "createEndpoints", comm -> comm.createEndpoints(1));

  /** Rank 0 is in another call, whose message is too long. */
  @Test
  void aFailedExchangeNamesTheConstructor() {
    GATHERING.forEach(
        (name, constructor) ->
            assertNamed(
                name,
                constructor,
                comm -> comm.iallgather(Buf.of(new long[3]), Buf.of(new long[6]))));
    assertNamed(
        "createIntercomm",
        comm -> comm.createIntercomm(0, null, 0, 0),
        comm -> comm.ibcast(Buf.of(new long[9]), 0));
  }

  private static void assertNamed(String name, Consumer<Comm> constructor, Consumer<Comm> other) {
    Mpi.runThreads(
        2,
        world -> {
          Comm comm = world.dup();
          if (world.rank() == 0) {
            other.accept(comm);
          } else {
            assertFails(ErrorClass.TRUNCATE, () -> constructor.accept(comm), name + " on rank 1");
          }
          world.barrier();
        });
  }
}
