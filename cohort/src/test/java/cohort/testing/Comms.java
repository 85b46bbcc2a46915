package cohort.testing;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;

/** Assertions about communicators. */
public final class Comms {
  private Comms() {}

  /** Collective: checks, by asking and by communicating, whom a rank's destinations name. */
  public static void assertReaches(Comm comm, Comm world, int... worldRanks) {
    assertThat((comm.isInter() ? comm.remoteGroup() : comm.group()).translateRanks(world.group()))
        .containsExactly(worldRanks);
    int[] heard = new int[worldRanks.length];
    comm.allgather(Buf.of(new int[] {world.rank()}), Buf.of(heard));
    assertThat(heard).containsExactly(worldRanks);
  }

  /** Collective: checks that rank 0's messages to rank 1 on each communicator stay apart. */
  public static void assertApart(Comm... comms) {
    for (int i = 0; i < comms.length && comms[0].rank() == 0; i++) {
      comms[i].send(Buf.of(new int[] {i}), 1, 0);
    }
    for (int i = comms.length - 1; i >= 0 && comms[0].rank() == 1; i--) {
      int[] got = {-1};
      comms[i].recv(Buf.of(got), Comm.ANY_SOURCE, Comm.ANY_TAG);
      assertThat(got).containsExactly(i);
    }
  }
}
