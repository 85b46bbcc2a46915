package cohort.internal.job.launch;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import cohort.internal.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The launcher's judgement in a job of three that outlives its processes. */
class CasualtiesTest {
  private final List<String> told = new ArrayList<>();
  private final Roster roster =
      new Roster(
          new JobPlan(
              List.of(
                  new Program(
                      List.of(),
                      Map.of(Setting.FAULT_TOLERANCE.variable(), "ulfm"),
                      "",
                      new byte[0])),
              Collections.nCopies(3, new JobPlan.Place(JobPlan.THIS_HOST, 0)),
              "",
              3,
              -1,
              Binding.NONE),
          message -> told.add(message.kind() + " " + message.number()));

  private void hear(Kind kind, int... ranks) {
    for (int rank : ranks) {
      roster.accept(Message.of(kind, rank, 0));
    }
  }

  @BeforeEach
  void join() {
    hear(Kind.JOIN, 0, 1, 2);
  }

  @Test
  void aProcessThatWasGivenUpHasNoSayAndIsNotWaitedFor() {
    roster.accept(Message.of(Kind.DIED, 0, 1, "no answer"));
    roster.accept(Message.of(Kind.DIED, 1, 0, "no answer"));
    hear(Kind.ABORT, 1);
    hear(Kind.FINISH, 0, 2);
    hear(Kind.EXITED, 0, 2);
    assertThat(told).containsExactly("DIED 1", "FINISH 0");
    assertThat(roster.isOver()).isTrue();
    assertThat(roster.outcome()).isEqualTo(new Outcome(0, "rank 1 was given up: no answer"));
  }

  @Test
  void aDeathReleasesThoseWhoWaitToFinalize() {
    hear(Kind.FINISH, 1, 2);
    assertThat(told).isEmpty();
    hear(Kind.LEFT, 0);
    assertThat(told).containsExactly("DIED 0", "FINISH 0");
  }

  @Test
  void anAbortThatOvertakesADeathStillNamesTheDead() {
    roster.accept(Message.of(Kind.ABORT, 1, 7, "giving up"));
    assertThat(told).containsExactly("PULSE 0");
    hear(Kind.PULSE, 1, 2);
    hear(Kind.LEFT, 0);
    assertThat(roster.isOver()).isFalse();
    roster.accept(Message.of(Kind.EXITED, 0, 137));
    assertThat(roster.isOver()).isTrue();
    assertThat(roster.outcome())
        .isEqualTo(
            new Outcome(
                7, "rank 0 was killed by signal 9 (SIGKILL); rank 1 aborted the job: giving up"));
  }

  @Test
  void aSilentProcessDoesNotHoldUpAnAbortForGood() {
    roster.accept(Message.of(Kind.ABORT, 1, 7, "giving up"));
    hear(Kind.PULSE, 2);
    assertThat(roster.hasSuspect()).isTrue();
    roster.blameSuspect();
    assertThat(roster.isOver()).isTrue();
    assertThat(roster.outcome())
        .isEqualTo(
            new Outcome(7, "rank 0 was silent after the abort; rank 1 aborted the job: giving up"));
  }

  @Test
  void aDeathDuringTheStartEndsTheJob() {
    hear(Kind.LEFT, 0);
    hear(Kind.CARDS, 1);
    assertThat(roster.isOver()).isTrue();
    assertThat(roster.outcome().status()).isOne();
  }
}
