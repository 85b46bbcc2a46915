package mpi;

import cohort.Buf;
import cohort.Collectives;
import cohort.Parts;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which arguments of a collective count on this rank, and for how many blocks. Those that do not
 * count may be anything, so they are never looked at, and Cohort gets null.
 */
abstract class Roles extends PointToPointCalls {
  /** The ranks that this one exchanges blocks with. */
  int peers() throws MPIException {
    return core().size();
  }

  boolean isRoot(int root) throws MPIException {
    return root == core().rank();
  }

  /** A reduction with no send buffer works in place. */
  static @Nullable Object input(@Nullable Object sendbuf, @Nullable Object recvbuf) {
    return sendbuf == null ? recvbuf : sendbuf;
  }

  final Buf blocks(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return Buffers.of(buf, (long) count * peers(), type);
  }

  final @Nullable Buf rootBlocks(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return isRoot(root) ? blocks(buf, count, type) : null;
  }

  final @Nullable Parts rootParts(
      @Nullable Object buf, int[] counts, int[] displs, Datatype type, int root)
      throws MPIException {
    return isRoot(root) ? Buffers.parts(buf, counts, displs, type, peers()) : null;
  }

  /**
   * What a rank gives to or gets from the root. The root's side of an intercommunicator has none.
   */
  static @Nullable Buf leafBlock(@Nullable Object buf, int count, Datatype type, int root) {
    return root < 0 ? null : Buffers.of(buf, count, type);
  }

  final @Nullable Buf leafOrInPlace(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return root >= 0 && isRoot(root) ? Collectives.IN_PLACE : leafBlock(buf, count, type, root);
  }

  /** The counts of a reduce-scatter, which are those of this rank's own group. */
  final long[] counts(int[] counts) throws MPIException {
    return Numbers.widen(counts, core().size(), Numbers.COUNTS);
  }

  final Buf share(@Nullable Object buf, int[] counts, Datatype type) throws MPIException {
    return Buffers.of(buf, counts(counts)[core().rank()], type);
  }

  final Buf total(@Nullable Object buf, int[] counts, Datatype type) throws MPIException {
    return Buffers.of(buf, Arrays.stream(counts(counts)).sum(), type);
  }

  final Buf total(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return Buffers.of(buf, (long) count * core().size(), type);
  }
}
