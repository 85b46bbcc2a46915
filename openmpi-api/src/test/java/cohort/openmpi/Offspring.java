package cohort.openmpi;

import java.util.Arrays;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Spawns itself, and then meets its children again through a published port. */
final class Offspring {
  private Offspring() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Intercomm parent = Intercomm.getParent();
    Intracomm world = MPI.COMM_WORLD;
    if (parent.isNull()) {
      beParent(world);
    } else {
      parent.send(new int[] {(Integer) world.getAttr(MPI.APPNUM)}, 1, MPI.INT, 0, 0);
      parent.disconnect();
      if (Intercomm.getParent().isNull()) {
        // It exits while it is connected.
        world.connect(Intracomm.lookupName(args[0]), 0).barrier();
      }
    }
    MPI.Finalize();
  }

  private static void beParent(Intracomm world) throws MPIException {
    String service = "offspring of " + ProcessHandle.current().pid();
    String port = Intracomm.openPort();
    Intracomm.publishName(service, port);
    String[] argv = {Offspring.class.getName(), service};
    Info soft = new Info();
    soft.set("soft", "1");
    int[] codes = {-1, -1, -1};
    Intercomm children =
        world.spawnMultiple(
            new String[] {"java", "java"},
            new String[][] {argv, argv},
            new int[] {1, 2},
            new Info[] {MPI.INFO_NULL, soft},
            0,
            codes);
    int[] app = new int[1];
    children.recv(app, 1, MPI.INT, 0, 0);
    children.recv(app, 1, MPI.INT, 1, 0);
    children.disconnect();
    Intercomm clients = world.accept(port, 0);
    clients.barrier();
    Intracomm.unpublishName(service, port);
    Intracomm.closePort(port);
    System.out.println(
        Arrays.toString(codes)
            + " "
            + app[0]
            + " "
            + children.isNull()
            + " "
            + clients.getRemoteSize());
    world.setErrhandler(MPI.ERRORS_RETURN);
    try {
      world.spawn("no-such-command", null, 3, MPI.INFO_NULL, 0, codes);
    } catch (MPIException e) {
      System.out.println(e.getErrorClass() + " " + codes[0]);
    }
  }
}
