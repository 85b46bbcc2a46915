package cohort;

/**
 * What a completed receive or probe found ({@code MPI_Status}). Other operations give {@link
 * #EMPTY}. A failure is an exception, so there is no error field.
 *
 * @param source the sender's rank
 * @param tag the message's tag
 * @param bytes the length of the message's data
 * @param cancelled whether {@link Request#cancel} succeeded ({@code MPI_Test_cancelled})
 */
public record Status(int source, int tag, long bytes, boolean cancelled) {
  /** The status of an operation that received nothing. */
  public static final Status EMPTY = new Status(Comm.ANY_SOURCE, Comm.ANY_TAG, 0, false);

  /**
   * How many items of the type the message held, or {@link Comm#UNDEFINED} if that is not a whole
   * number ({@code MPI_Get_count}).
   */
  public long count(Datatype type) {
    return type.countIn(bytes).orElse(Comm.UNDEFINED);
  }

  /**
   * How many basic elements the message held when read as the type, or {@link Comm#UNDEFINED} if it
   * ends inside one ({@code MPI_Get_elements}).
   */
  public long elements(Datatype type) {
    return type.elementsIn(bytes).orElse(Comm.UNDEFINED);
  }
}
