package cohort.internal.job.launch;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.job.launch.JobPlan.Place;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The orders of events that a real job meets only by chance. */
class RosterTest {
  private final List<Message> sent = new ArrayList<>();
  private final List<Place> places = List.of(new Place(JobPlan.THIS_HOST, 0), new Place("far", 0));
  private final Roster roster =
      new Roster(new JobPlan(List.of(), places, "", 2, 0, Binding.NONE), sent::add);

  @Test
  void theDeadRankIsBlamedAndNotThePeerThatNoticed() {
    fromBoth(Kind.JOIN);
    tell(Kind.LEFT, 1, 0);
    tell(Kind.ABORT, 0, 1);
    assertThat(roster.isOver()).isFalse();
    tell(Kind.EXITED, 1, 137);
    assertEndedWith(137, "rank 1 on far was killed by signal 9 (SIGKILL)");
  }

  @Test
  void anExitWithoutJoiningFailsOnceAnotherJoins() {
    tell(Kind.EXITED, 0, 0);
    assertThat(roster.isOver()).isFalse();
    tell(Kind.JOIN, 1, 0);
    assertEndedWith(1, "rank 0 exited without joining the job, but rank 1 needs it");
  }

  @Test
  void anExitWithoutJoiningFailsIfAnotherHasJoined() {
    tell(Kind.JOIN, 1, 0);
    tell(Kind.EXITED, 0, 0);
    assertEndedWith(1, "rank 0 exited without joining the job, but rank 1 needs it");
  }

  @Test
  void aFailureAfterFinalizingLetsTheOthersRunOn() {
    fromBoth(Kind.JOIN);
    fromBoth(Kind.FINISH);
    assertThat(sent).extracting(Message::kind).containsExactly(Kind.FINISH);
    fromBoth(Kind.LEFT);
    tell(Kind.EXITED, 0, 3);
    assertThat(roster.isOver()).isFalse();
    tell(Kind.EXITED, 1, 4);
    assertEndedWith(3, "rank 0 exited with status 3");
  }

  private void fromBoth(Kind kind) {
    tell(kind, 0, 0);
    tell(kind, 1, 0);
  }

  private void tell(Kind kind, int rank, int number) {
    roster.accept(Message.of(kind, rank, number));
  }

  private void assertEndedWith(int status, String reason) {
    assertThat(roster.isOver()).isTrue();
    assertThat(roster.outcome()).isEqualTo(new Outcome(status, reason));
  }
}
