package cohort.openmpi;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;

/** Passes messages to itself until a round makes no garbage, or it is clear that none will. */
final class SteadyLoop {
  private static final int MESSAGES = 20_000;
  private static final int MOST_ROUNDS = 2_000;

  private SteadyLoop() {}

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Object[] buffers = {new byte[8], new double[1], new int[2], MPI.newByteBuffer(8)};
    Datatype[] types = {MPI.BYTE, MPI.DOUBLE, MPI.INT, MPI.LONG};
    compileRecvAlone(buffers, types);
    long bytesEach = -1;
    for (int round = 0; round < MOST_ROUNDS && bytesEach != 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < MESSAGES; i++) {
        pass(buffers[i % buffers.length], types[i % types.length]);
      }
      bytesEach = (threads.getCurrentThreadAllocatedBytes() - before) / MESSAGES;
    }
    System.out.println(bytesEach + " bytes a message");
    MPI.Finalize();
  }

  /** As a program's earlier calls may. The JIT is then loath to inline it. */
  private static void compileRecvAlone(Object[] buffers, Datatype[] types) throws Exception {
    Method recv =
        Comm.class.getMethod("recv", Object.class, int.class, Datatype.class, int.class, int.class);
    for (int i = 0; i < 100 * MESSAGES; i++) {
      MPI.COMM_WORLD.send(buffers[i % buffers.length], 1, types[i % types.length], 0, 0);
      recv.invoke(MPI.COMM_WORLD, buffers[i % buffers.length], 1, types[i % types.length], 0, 0);
    }
  }

  private static void pass(Object buffer, Datatype type) throws MPIException {
    MPI.COMM_WORLD.send(buffer, 1, type, 0, 0);
    MPI.COMM_WORLD.recv(buffer, 1, type, 0, 0);
  }
}
