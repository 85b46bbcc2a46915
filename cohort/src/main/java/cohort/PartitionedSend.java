package cohort;

/**
 * A send of which {@link #start} sends nothing: each partition leaves when it is marked ready, by
 * any thread and in any order. It is complete when all have been marked and the buffer may be
 * reused. It cannot be cancelled or freed before that.
 *
 * <p>A call that is refused has marked nothing. Only its owner's thread can mark the partitions of
 * a confined segment.
 */
public interface PartitionedSend extends PersistentRequest {
  /** Hands over one partition, once for each start ({@code MPI_Pready}). */
  default void pready(int partition) {
    preadyRange(partition, partition);
  }

  /** Hands over the partitions from low to high, both included ({@code MPI_Pready_range}). */
  void preadyRange(int low, int high);

  /** Hands over each of these partitions ({@code MPI_Pready_list}). */
  void preadyList(int... partitions);
}
