package cohort.internal.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.Buf;
import cohort.Comm;
import cohort.RevokedException;
import cohort.internal.comm.CommHandle;
import cohort.internal.runtime.ThreadRanks;
import cohort.testing.Layout;
import cohort.testing.Mortal;

class RevocationsTest {
  /** Rank 0 tells only rank 1, and each survivor waits for a living rank that never sends. */
  @Mortal.Test
  void aRevocationReachesAllThoughTheRevokerDiesHalfway(Layout layout) {
    Mortal.run(
        layout,
        4,
        world -> {
          Comm aside = world.dup();
          Context context = ((CommHandle) world).context();
          if (world.rank() == 0) {
            context.endpoint.lock();
            context.peer(1).outbox.control(Protocol.REVOKE, context.id, 0, 0, 0);
            context.endpoint.unlock();
            aside.recv(Buf.EMPTY, 1, 0);
            throw new ThreadRanks.Crash();
          }
          assertThatThrownBy(() -> world.recv(Buf.EMPTY, 1 + world.rank() % 3, 0))
              .isInstanceOf(RevokedException.class);
          if (world.rank() == 1) {
            aside.send(Buf.EMPTY, 0, 0);
          }
        });
  }
}
