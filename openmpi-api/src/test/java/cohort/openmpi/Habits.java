package cohort.openmpi;

import java.util.Arrays;
import mpi.MPI;
import mpi.MPIException;

/** Programs that start or end in ways that need a job of their own. */
final class Habits {
  private Habits() {}

  public static void main(String[] args) throws MPIException {
    if (args[0].equals("fatal")) {
      MPI.Init(args);
      MPI.COMM_WORLD.recv(null, 0, MPI.INT, MPI.COMM_WORLD.getRank() == 1 ? 17 : 1, 0);
    } else {
      careless(args);
    }
  }

  private static void careless(String[] args) throws MPIException {
    String before = refusal();
    System.out.println(before + "; " + Arrays.toString(MPI.Init(args)));
    int[] data = new int[1 << 20];
    if (MPI.COMM_WORLD.getRank() == 0) {
      data[data.length - 1] = 42;
      MPI.COMM_WORLD.iSend(data, data.length, MPI.INT, 1, 0);
    } else {
      MPI.COMM_WORLD.recv(data, data.length, MPI.INT, 0, 0);
    }
    MPI.Finalize();
    System.out.println(refusal() + "; " + data[data.length - 1]);
    System.exit(0);
  }

  private static String refusal() {
    try {
      return "rank " + MPI.COMM_WORLD.getRank();
    } catch (MPIException e) {
      return e.getMessage().split(":", 2)[0];
    }
  }
}
