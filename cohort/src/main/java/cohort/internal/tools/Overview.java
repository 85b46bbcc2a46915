package cohort.internal.tools;

import cohort.Mpi;
import cohort.Tools;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Engine;
import cohort.internal.os.Futex;
import cohort.internal.os.Libc;
import cohort.internal.os.ProcessFence;
import cohort.internal.transport.Card;
import cohort.internal.transport.memory.MemoryTransport;

/** The program behind {@code mpirun --info}. It runs as a rank, so it sees what a rank would. */
public final class Overview {
  private Overview() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          if (world.rank() == 0) {
            print((CommHandle) Interceptor.plain(world));
          }
        });
  }

  private static void print(CommHandle world) {
    Engine engine = world.context().endpoint.engine;
    System.out.println(Mpi.libraryVersion() + " on Java " + Runtime.version());
    System.out.println("\nSettings (* marks one that was changed):");
    for (Tools.Setting setting : Registries.settings(engine.settings).values()) {
      System.out.printf(
          "%s %-34s %s%n",
          setting.value().equals(setting.defaultValue()) ? " " : "*",
          setting.name() + "=" + setting.value(),
          setting.description());
    }
    Card card = engine.directory.card(engine.process);
    boolean nativeCalls = Libc.isAllowed(engine.settings);
    System.out.println("\nFast paths of rank 0 of " + world.size() + ":");
    path(
        card.addresses().containsKey(MemoryTransport.NAME),
        "shared memory between the processes of a host");
    path(nativeCalls, "native calls, for copies and sockets");
    path(nativeCalls && Futex.isAvailable(), "futex, to wake a sleeping rank at once");
    path(nativeCalls && ProcessFence.prepare(), "membarrier, for locks without a fence");
    path(
        !engine.isCrowded(),
        "spinning waits, which need a core a rank (" + card.cores() + " here)");
  }

  private static void path(boolean active, String what) {
    System.out.println((active ? "  on   " : "  off  ") + what);
  }
}
