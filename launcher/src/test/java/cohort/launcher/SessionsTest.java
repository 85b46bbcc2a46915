package cohort.launcher;

import static cohort.launcher.Run.mpirun;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.ErrorHandler;
import cohort.Mpi;
import cohort.Op;
import cohort.Session;
import org.junit.jupiter.api.Test;

/** What only real processes show: their state of initialisation, and their exit status. */
class SessionsTest {
  static final class Program {
    private Program() {}

    public static void main(String[] args) {
      String states = state();
      try (Session session = Mpi.openSession()) {
        if (session.group(Session.WORLD).rank() == 0) {
          Mpi.openSession().close();
        }
        session.setErrorHandler(ErrorHandler.FATAL);
        Comm comm = session.createFromGroup(session.group(Session.WORLD), "test");
        comm.send(Buf.EMPTY, comm.rank() == 1 ? Integer.parseInt(args[0]) : 0, 0);
        states += ", " + state() + " with " + comm.allreduce(1, Op.SUM);
      }
      System.out.println(states + ", " + state());
    }

    private static String state() {
      return Mpi.isFinalized() ? "finalized" : Mpi.isInitialized() ? "running" : "new";
    }
  }

  private static Run.Result sendTo(int rank) throws Exception {
    return mpirun("-np", 2, "java", "-cp", Run.TEST_CLASSES, Program.class.getName(), rank);
  }

  @Test
  void aJobCanRunOnLocalSessionsAlone() throws Exception {
    assertThat(sendTo(0).lines()).hasSize(2).containsOnly("new, running with 2, finalized");
  }

  @Test
  void aFatalErrorsCodeIsTheExitStatus() throws Exception {
    sendTo(9).assertFailed(ErrorClass.RANK.code(), "send on rank 1", "the destination is 9");
  }
}
