package mpi;

import cohort.Mpi;
import cohort.MpiException;
import cohort.Session;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The process's one session, from Init to Finalize. */
final class Library {
  /** Not volatile, since every call reads it: a program orders its calls after Init itself. */
  private static boolean running;

  private static volatile @Nullable Session session;
  private static volatile @Nullable Thread mainThread;
  private static volatile boolean finalized;
  private static byte @Nullable [] attached;

  private Library() {}

  static synchronized void start() throws MPIException {
    if (isInitialized()) {
      throw new MPIException("MPI.Init: MPI is already initialized; a process can do it only once");
    }
    Session opened;
    try {
      opened = Mpi.init();
    } catch (MpiException e) {
      throw new MPIException(e);
    }
    opened.world().setName("MPI_COMM_WORLD");
    opened.self().setName("MPI_COMM_SELF");
    MPI.COMM_WORLD.bind(opened.world());
    MPI.COMM_SELF.bind(opened.self());
    mainThread = Thread.currentThread();
    running = true;
    session = opened;
  }

  static void stop() throws MPIException {
    check();
    try {
      // Programs count on it, as when one rank then reads the files that the others wrote.
      session().world().barrier();
    } catch (MpiException e) {
      throw MPI.COMM_WORLD.failed(e);
    }
    running = false;
    finalized = true;
    session().close();
  }

  static void check() throws MPIException {
    if (!running) {
      throw notRunning();
    }
  }

  private static MPIException notRunning() {
    return new MPIException(
        finalized
            ? "MPI is finalized: this call came after MPI.Finalize"
            : "MPI is not initialized: call MPI.Init first");
  }

  static Session session() {
    return Objects.requireNonNull(session);
  }

  static boolean isInitialized() {
    return session != null;
  }

  static boolean isFinalized() {
    return finalized;
  }

  static boolean isMainThread() {
    return Thread.currentThread().equals(mainThread);
  }

  static synchronized void attach(byte[] buffer) {
    session().world().rankSendBuffer().attach(buffer.length);
    attached = buffer;
  }

  static synchronized byte @Nullable [] detach() {
    byte[] buffer = attached;
    if (buffer != null) {
      session().world().rankSendBuffer().detach();
      attached = null;
    }
    return buffer;
  }

  /** Says where a fatal error happened, and ends the job. */
  static void abort(Throwable error, int status) {
    StringBuilder text = new StringBuilder().append(error.getMessage());
    for (StackTraceElement frame : error.getStackTrace()) {
      if (!frame.getClassName().startsWith("mpi.")) {
        text.append("\n\tat ").append(frame);
      }
    }
    text.append("\nErrors end the job; to catch them, call setErrhandler(MPI.ERRORS_RETURN).");
    session().abort(status, text.toString());
  }
}
