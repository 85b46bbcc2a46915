package cohort;

/**
 * Messages that several threads fill, and use, a part at a time. A buffer is cut into equal
 * <em>partitions</em> of whole elements. The two sides may cut theirs differently, but the buffers
 * must hold the same number of bytes; otherwise the receive fails.
 *
 * <p>A partitioned send matches only a partitioned receive, once and for all: the first that a rank
 * makes for a destination and a tag matches the first made there for that source and tag, and so
 * on. Both calls are local. There are no wildcards.
 */
public interface Partitioned {
  /** Prepares a send of the whole buffer, in this many partitions ({@code MPI_Psend_init}). */
  PartitionedSend psendInit(Buf buf, int partitions, int dest, int tag);

  /** Prepares a receive of the whole buffer, in this many partitions ({@code MPI_Precv_init}). */
  PartitionedReceive precvInit(Buf buf, int partitions, int source, int tag);
}
