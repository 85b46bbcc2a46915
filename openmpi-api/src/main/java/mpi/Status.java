package mpi;

import cohort.MpiException;

/** What a receive or a probe found ({@code MPI_Status}). */
public final class Status {
  private final int source;
  private final int tag;
  private final int index;
  private long bytes;
  private boolean cancelled;

  Status(cohort.Status status) {
    this(status, 0);
  }

  Status(cohort.Status status, int index) {
    source = status.source();
    tag = status.tag();
    bytes = status.bytes();
    cancelled = status.cancelled();
    this.index = index;
  }

  /** The sender's rank. */
  public int getSource() {
    return source;
  }

  /** The message's tag. */
  public int getTag() {
    return tag;
  }

  /** Always {@link MPI#SUCCESS}, since a failed call gives no status. */
  public int getError() {
    return MPI.SUCCESS;
  }

  /** The request's place in the array, after a call that waits or tests for any or some. */
  public int getIndex() {
    return index;
  }

  /** The whole elements in the message, or {@link MPI#UNDEFINED} ({@code MPI_Get_count}). */
  public int getCount(Datatype datatype) throws MPIException {
    Library.check();
    try {
      return Numbers.narrow(Datatype.core(datatype).countIn(bytes).orElse(MPI.UNDEFINED));
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** The primitives in the message, or {@link MPI#UNDEFINED} ({@code MPI_Get_elements}). */
  public int getElements(Datatype datatype) throws MPIException {
    return Numbers.narrow(getElementsX(datatype).getCount());
  }

  /** As {@link #getElements}, for any size ({@code MPI_Get_elements_x}). */
  public Count getElementsX(Datatype datatype) throws MPIException {
    return Errors.call(
        () -> new Count(Datatype.core(datatype).elementsIn(bytes).orElse(MPI.UNDEFINED)));
  }

  /** Changes what {@link #getElements} says ({@code MPI_Status_set_elements}). */
  public void setElements(Datatype datatype, int count) throws MPIException {
    setElementsX(datatype, new Count(count));
  }

  /** As {@link #setElements}, for any size ({@code MPI_Status_set_elements_x}). */
  public void setElementsX(Datatype datatype, Count count) throws MPIException {
    bytes = Errors.call(() -> Datatype.core(datatype).bytesOf(count.getCount()));
  }

  /** Whether the operation was called off ({@code MPI_Test_cancelled}). */
  public boolean isCancelled() throws MPIException {
    return cancelled;
  }

  /** Changes what {@link #isCancelled} says ({@code MPI_Status_set_cancelled}). */
  public void setCancelled(boolean flag) throws MPIException {
    cancelled = flag;
  }
}
