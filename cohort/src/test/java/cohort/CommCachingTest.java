package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What a communicator keeps for its user: attributes, a name and hints. */
class CommCachingTest {
  @Test
  void dupAndFreeRunTheKeysCallbacks() {
    Mpi.runThreads(
        1,
        world -> {
          List<Integer> deleted = new ArrayList<>();
          AttributeKey<Integer> depth =
              AttributeKey.<Integer>of("depth")
                  .onCopy((_, value) -> Optional.of(value + 1))
                  .onDelete((owner, value) -> deleted.add(value * ((Comm) owner).size()));
          AttributeKey<String> local = AttributeKey.of("local");
          world.setAttribute(depth, 1);
          world.setAttribute(local, "here");
          Comm copy = world.dup();
          Pending<Comm> later = copy.idup();
          copy.setAttribute(depth, 7);
          assertThat(later.get().attribute(depth)).contains(3);
          assertThat(copy.attribute(local)).isEmpty();
          assertThat(world.split(0, 0).attribute(depth)).isEmpty();
          copy.free();
          assertThat(deleted).containsExactly(2, 7);
          assertFails(ErrorClass.COMM, () -> copy.attribute(depth), "freed");
        });
  }

  @Test
  void aCallbackThatThrowsLeavesRanksInStep() {
    Mpi.runThreads(
        2,
        world -> {
          RuntimeException refusal = new IllegalStateException("no");
          AttributeKey<String> key =
              AttributeKey.<String>of("key")
                  .onCopy(
                      (_, _) -> {
                        throw refusal;
                      })
                  .onDelete(
                      (_, _) -> {
                        throw refusal;
                      });
          Comm comm = world.dup();
          if (world.rank() == 0) {
            comm.setAttribute(key, "value");
            assertThatThrownBy(comm::dup).isSameAs(refusal);
          } else {
            comm.dup().free();
          }
          assertThat(comm.split(0, 0).allreduce(1, Op.SUM)).isEqualTo(2);
          if (world.rank() == 0) {
            assertThatThrownBy(comm::free).isSameAs(refusal);
            assertFails(ErrorClass.COMM, comm::rank, "freed");
          }
        });
  }

  @Test
  void namesAndHintsAreNotInherited() {
    Mpi.runThreads(
        1,
        world -> {
          String tags = "mpi_assert_no_any_tag";
          String sources = "mpi_assert_no_any_source";
          assertThat(world.name()).isEqualTo("MPI_COMM_WORLD");
          assertThat(world.session().self().name()).isEqualTo("MPI_COMM_SELF");
          Comm comm = world.dup(Info.of(tags, " True ").with("unknown", "x"));
          comm.setName("solver");
          comm.setInfo(Info.of(sources, "true"));
          assertThat(comm).hasToString("solver (rank 0 of 1)");
          assertThat(comm.info().asMap())
              .containsEntry(tags, "true")
              .containsEntry(sources, "true")
              .doesNotContainKey("unknown");
          assertThat(comm.dup().info().get(tags)).contains("false");
          assertThat(comm.dup().name()).isEmpty();
        });
  }

  @Test
  void infoIsAnOrderedValue() {
    Info first = Info.of("b", "1").with("a", "2");
    Info second = first.with("b", "x").with("c", "");
    assertThat(second.keys()).containsExactly("b", "a", "c");
    assertThat(first).isEqualTo(Info.of(Map.of("a", "2", "b", "1")));
    assertThat(second.without("a").get("a")).isEmpty();
    assertThat(first.number("a")).hasValue(2);
    assertFails(ErrorClass.INFO_VALUE, () -> second.number("b"), "b", "\"x\"");
    assertFails(ErrorClass.INFO_VALUE, () -> first.with("b", null), "null");
    assertFails(ErrorClass.INFO_NOKEY, () -> first.without("A"), "A");
    assertFails(ErrorClass.INFO_KEY, () -> first.with("", "x"), "empty");
  }
}
