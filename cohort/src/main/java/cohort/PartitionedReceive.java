package cohort;

/**
 * A receive whose partitions can be used as they come. It cannot be cancelled or freed while some
 * are still to come.
 */
public interface PartitionedReceive extends PersistentRequest {
  /**
   * Whether the partition is all there, so that the calling thread may use it; true if the request
   * is inactive. It never makes the request inactive ({@code MPI_Parrived}).
   */
  boolean parrived(int partition);
}
