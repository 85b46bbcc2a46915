package mpi;

import java.util.function.Supplier;

/** An operation whose arguments are fixed once, to be started many times. */
public class Prequest extends Request {
  private final Supplier<Request> operation;

  Prequest(Supplier<Request> operation) {
    super(null, MPI.BYTE, null);
    this.operation = operation;
  }

  /** Starts the operation, with what the buffer holds now ({@code MPI_Start}). */
  public void Start() {
    become(operation.get());
  }

  /** Starts each, in order ({@code MPI_Startall}). */
  public static void Startall(Prequest[] requests) {
    for (Prequest request : requests) {
      request.Start();
    }
  }

  /** Never, since it can be started again. */
  @Override
  public boolean Is_null() {
    return false;
  }
}
