package cohort.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.job.Standing.Entry;
import cohort.internal.job.Standing.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Rank 0 waits for rank 1, which has finalized, but whose last message may be on its way. */
class InquestTest implements Inquest.Court {
  private final Inquest inquest = new Inquest(2, this);
  private final List<String> verdicts = new ArrayList<>();
  private int round;

  @Override
  public void callRoll(int number) {
    round = number;
  }

  @Override
  public void report(String text) {
    verdicts.add("report");
  }

  @Override
  public void end(String text) {
    verdicts.add("end");
  }

  @Override
  public void failUnbufferedSends(String report) {
    verdicts.add("fail");
  }

  private void say(int process, int answered, long spell, boolean settled) {
    List<BitSet> rankOne = List.of(BitSet.valueOf(new long[] {2}));
    Entry entry =
        process == 0
            ? new Entry(0, State.WAITING, "recv", 1, rankOne, List.of())
            : new Entry(1, State.FINALIZED, "finalized");
    inquest.hear(new Standing(process, answered, spell, settled, List.of(entry)));
  }

  private void bothAreStill(boolean settled) {
    say(0, Standing.UNASKED, 5, settled);
    say(1, Standing.UNASKED, 5, settled);
  }

  @Test
  void aStoppedProcessHoldsUpTheVerdict() {
    bothAreStill(true);
    say(1, round, 5, true);
    assertThat(verdicts).isEmpty();
    say(0, round, 5, true);
    assertThat(verdicts).containsExactly("end");
  }

  @Test
  void anAnswerFromBeforeAMoveCountsForNothing() {
    bothAreStill(true);
    int stale = round;
    say(0, stale, 5, true);
    say(0, Standing.UNASKED, Standing.MOVING, false);
    say(0, Standing.UNASKED, 6, true);
    say(1, stale, 5, true);
    say(0, round, 6, true);
    assertThat(verdicts).isEmpty();
  }

  @Test
  void acrossHostsTheEndComesAfterTheReport() {
    for (boolean settled : new boolean[] {false, true}) {
      bothAreStill(settled);
      say(0, round, 5, settled);
      say(1, round, 5, settled);
    }
    assertThat(verdicts).containsExactly("report", "end");
  }
}
