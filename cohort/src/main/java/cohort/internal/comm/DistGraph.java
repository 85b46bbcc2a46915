package cohort.internal.comm;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Op;
import cohort.Parts;
import cohort.internal.collective.Neighbors;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One rank's edges of a directed graph. Without weights, both arrays of them are null. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
public record DistGraph(
    int[] sources,
    int @Nullable [] sourceWeights,
    int[] destinations,
    int @Nullable [] destinationWeights,
    Neighbors neighbors)
    implements Topology {
  /** An end of an edge travels as its direction, the rank at the other end, and the weight. */
  private static final int END_INTS = 3;

  private static final int IN = 0;
  private static final int OUT = 1;

  DistGraph(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destinationWeights) {
    this(
        sources,
        sourceWeights,
        destinations,
        destinationWeights,
        Neighbors.ofGraph(sources, destinations));
  }

  /** Collective: takes each edge that this rank gives to the two ranks at its ends. */
  static DistGraph distribute(
      Comm comm,
      Checks checks,
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights) {
    int size = comm.size();
    int[] nodes = checks.ranks("sources", sources, size);
    int[] counts = checks.amounts("degrees", degrees, nodes.length);
    int[] to = checks.ranks("destinations", destinations, size);
    long edges = 0;
    for (int count : counts) {
      edges += count;
    }
    checks.length(ErrorClass.ARG, "destinations", to.length, edges);
    int[] weight = weights == null ? null : checks.amounts("weights", weights, to.length);
    int[] from = new int[to.length];
    for (int i = 0, edge = 0; i < nodes.length; edge += counts[i++]) {
      Arrays.fill(from, edge, edge + counts[i], nodes[i]);
    }

    int[] ends = exchange(comm, from, to, weight);
    boolean weighted = comm.allreduce(weight == null ? 0 : 1, Op.MAX) == 1;
    return new DistGraph(
        column(ends, IN, 1),
        weighted ? column(ends, IN, 2) : null,
        column(ends, OUT, 1),
        weighted ? column(ends, OUT, 2) : null);
  }

  private static int[] exchange(Comm comm, int[] from, int[] to, int @Nullable [] weight) {
    int[] counts = new int[comm.size()];
    for (int edge = 0; edge < to.length; edge++) {
      counts[from[edge]] += END_INTS;
      counts[to[edge]] += END_INTS;
    }
    IntBuffer[] ends = new IntBuffer[counts.length];
    Arrays.setAll(ends, rank -> IntBuffer.allocate(counts[rank]));
    for (int edge = 0; edge < to.length; edge++) {
      int amount = weight == null ? 1 : weight[edge];
      ends[from[edge]].put(OUT).put(to[edge]).put(amount);
      ends[to[edge]].put(IN).put(from[edge]).put(amount);
    }
    Buf[] sent = new Buf[ends.length];
    Arrays.setAll(sent, rank -> Buf.of(ends[rank].array()));
    return comm.alltoallv(Parts.of(sent)).array(int[].class);
  }

  private static int[] column(int[] ends, int direction, int field) {
    int[] column = new int[ends.length / END_INTS];
    int count = 0;
    for (int end = 0; end < ends.length; end += END_INTS) {
      if (ends[end] == direction) {
        column[count++] = ends[end + field];
      }
    }
    return Arrays.copyOf(column, count);
  }
}
