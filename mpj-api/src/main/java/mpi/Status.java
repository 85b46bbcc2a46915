package mpi;

/** What a receive or a probe found. */
public class Status {
  /** The sender's rank. */
  public int source;

  /** The message's tag. */
  public int tag;

  /** The request's position, after a call on an array of requests. */
  public int index = MPI.UNDEFINED;

  /** The items received. After a probe use {@link #Get_count}, since no type is known. */
  public int count;

  /** The elements received. After a probe use {@link #Get_elements}. */
  public int numEls;

  private final long bytes;
  private final boolean cancelled;

  /** The status of an operation that received nothing. */
  public Status() {
    source = MPI.ANY_SOURCE;
    tag = MPI.ANY_TAG;
    bytes = 0;
    cancelled = false;
  }

  Status(cohort.Status core) {
    source = Numbers.peer(core.source());
    tag = Numbers.usersTag(core.tag());
    bytes = core.bytes();
    cancelled = core.cancelled();
    count = MPI.UNDEFINED;
    numEls = MPI.UNDEFINED;
  }

  Status(cohort.Status core, Datatype type) {
    this(core);
    numEls = (int) (bytes >> type.shift);
    count = type.size <= 1 ? numEls : Get_count(type);
  }

  /**
   * The items in the message, or {@link MPI#UNDEFINED} if one is incomplete ({@code
   * MPI_Get_count}).
   */
  public int Get_count(Datatype type) {
    return (int) Datatype.present(type).core.countIn(bytes).orElse(MPI.UNDEFINED);
  }

  /** The base elements in the message ({@code MPI_Get_elements}). */
  public int Get_elements(Datatype type) {
    return (int) (bytes >> Datatype.present(type).shift);
  }

  /** Whether {@link Request#Cancel} succeeded ({@code MPI_Test_cancelled}). */
  public boolean Test_cancelled() {
    return cancelled;
  }

  /** Does nothing: the collector frees a status. */
  public void free() {}
}
