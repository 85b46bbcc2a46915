package cohort.mpj;

import java.util.Arrays;
import mpi.MPI;

/** What real programs do at their start and end. The last argument picks the ending. */
final class Habits {
  private Habits() {}

  public static void main(String[] args) {
    boolean early = MPI.COMM_WORLD == null && !MPI.Initialized();
    String[] users = MPI.Init(args);
    MPI.Finalize();
    int rank = MPI.COMM_WORLD.Rank();
    MPI.Init(args);
    Object[] data = {new int[100_000]};
    MPI.COMM_WORLD.Isend(data, 0, 1, MPI.OBJECT, 1 - rank, 0);
    MPI.COMM_WORLD.Recv(data, 0, 1, MPI.OBJECT, 1 - rank, 0);
    MPI.COMM_WORLD.Isend(data, 0, 1, MPI.OBJECT, 1 - rank, 5); // Never received.
    System.out.println(
        early
            + " "
            + Arrays.toString(args)
            + " "
            + Arrays.toString(users)
            + " "
            + System.getProperty("colour"));
    switch (users[users.length - 1]) {
      case "exit" -> {
        MPI.COMM_WORLD.Free();
        MPI.Finalize();
        System.exit(0);
      }
      case "abort" -> MPI.COMM_WORLD.Abort(7);
      case "throw" -> MPI.COMM_WORLD.Send(new int[1], 0, 1, MPI.INT, 17, 0);
      case "send" -> MPI.COMM_WORLD.Send(data, 0, 1, MPI.OBJECT, 1 - rank, 6);
      default -> {}
    }
  }
}
