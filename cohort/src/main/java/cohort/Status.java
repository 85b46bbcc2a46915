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

  /** This status with another source ({@code MPI_Status_set_source}). */
  public Status withSource(int source) {
    return new Status(source, tag, bytes, cancelled);
  }

  /** This status with another tag ({@code MPI_Status_set_tag}). */
  public Status withTag(int tag) {
    return new Status(source, tag, bytes, cancelled);
  }

  /** This status with the length of so many basic elements ({@code MPI_Status_set_elements}). */
  public Status withElements(Datatype type, long elements) {
    return new Status(source, tag, type.bytesOf(elements), cancelled);
  }

  /** This status, cancelled or not ({@code MPI_Status_set_cancelled}). */
  public Status withCancelled(boolean cancelled) {
    return new Status(source, tag, bytes, cancelled);
  }
}
