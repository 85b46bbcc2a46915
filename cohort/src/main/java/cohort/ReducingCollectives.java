package cohort;

import org.jspecify.annotations.Nullable;

/**
 * The {@link Collectives} that combine the ranks' data, element by element. An operation that is
 * not commutative is applied in rank order. The grouping depends only on the ranks, their hosts,
 * the size and the settings, so floating-point results repeat from run to run.
 */
public interface ReducingCollectives {
  /** Combines all ranks' {@code send} into the root's {@code recv} ({@code MPI_Reduce}). */
  void reduce(@Nullable Buf send, @Nullable Buf recv, Op op, int root);

  /** Starts {@link #reduce(Buf, Buf, Op, int)} ({@code MPI_Ireduce}). */
  Request ireduce(@Nullable Buf send, @Nullable Buf recv, Op op, int root);

  /** Prepares {@link #reduce(Buf, Buf, Op, int)} for many starts ({@code MPI_Reduce_init}). */
  PersistentRequest reduceInit(@Nullable Buf send, @Nullable Buf recv, Op op, int root);

  /**
   * Combines all ranks' {@code send} into everyone's {@code recv} ({@code MPI_Allreduce}). All get
   * the same bits.
   */
  void allreduce(Buf send, Buf recv, Op op);

  /** Starts {@link #allreduce(Buf, Buf, Op)} ({@code MPI_Iallreduce}). */
  Request iallreduce(Buf send, Buf recv, Op op);

  /** Prepares {@link #allreduce(Buf, Buf, Op)} for many starts ({@code MPI_Allreduce_init}). */
  PersistentRequest allreduceInit(Buf send, Buf recv, Op op);

  /**
   * Combines all ranks' {@code send}, and gives each rank its block of the result ({@code
   * MPI_Reduce_scatter_block}). In place, {@code recv} holds the whole input, and the block
   * replaces its start.
   */
  void reduceScatterBlock(Buf send, Buf recv, Op op);

  /** Starts {@link #reduceScatterBlock(Buf, Buf, Op)} ({@code MPI_Ireduce_scatter_block}). */
  Request ireduceScatterBlock(Buf send, Buf recv, Op op);

  /**
   * Prepares {@link #reduceScatterBlock(Buf, Buf, Op)} for many starts ({@code
   * MPI_Reduce_scatter_block_init}).
   */
  PersistentRequest reduceScatterBlockInit(Buf send, Buf recv, Op op);

  /**
   * As {@link #reduceScatterBlock}, where rank i gets {@code counts[i]} of the input's elements
   * ({@code MPI_Reduce_scatter}).
   */
  void reduceScatter(Buf send, Buf recv, long[] counts, Op op);

  /** Starts {@link #reduceScatter(Buf, Buf, long[], Op)} ({@code MPI_Ireduce_scatter}). */
  Request ireduceScatter(Buf send, Buf recv, long[] counts, Op op);

  /**
   * Prepares {@link #reduceScatter(Buf, Buf, long[], Op)} for many starts ({@code
   * MPI_Reduce_scatter_init}).
   */
  PersistentRequest reduceScatterInit(Buf send, Buf recv, long[] counts, Op op);

  /**
   * Gives rank i the combination of ranks 0 to i ({@code MPI_Scan}). Not for intercommunicators.
   */
  void scan(Buf send, Buf recv, Op op);

  /** Starts {@link #scan(Buf, Buf, Op)} ({@code MPI_Iscan}). */
  Request iscan(Buf send, Buf recv, Op op);

  /** Prepares {@link #scan(Buf, Buf, Op)} for many starts ({@code MPI_Scan_init}). */
  PersistentRequest scanInit(Buf send, Buf recv, Op op);

  /**
   * Gives rank i the combination of ranks 0 to i - 1 ({@code MPI_Exscan}). Rank 0's {@code recv} is
   * left alone. Not for intercommunicators.
   */
  void exscan(Buf send, @Nullable Buf recv, Op op);

  /** Starts {@link #exscan(Buf, Buf, Op)} ({@code MPI_Iexscan}). */
  Request iexscan(Buf send, @Nullable Buf recv, Op op);

  /** Prepares {@link #exscan(Buf, Buf, Op)} for many starts ({@code MPI_Exscan_init}). */
  PersistentRequest exscanInit(Buf send, @Nullable Buf recv, Op op);

  /** {@code reduce} in place. */
  default void reduce(Buf buf, Op op, int root) {
    reduce(buf, buf, op, root);
  }

  /** {@code ireduce} in place. */
  default Request ireduce(Buf buf, Op op, int root) {
    return ireduce(buf, buf, op, root);
  }

  /** {@code reduceInit} in place. */
  default PersistentRequest reduceInit(Buf buf, Op op, int root) {
    return reduceInit(buf, buf, op, root);
  }

  /** {@code allreduce} in place. */
  default void allreduce(Buf buf, Op op) {
    allreduce(buf, buf, op);
  }

  /** {@code iallreduce} in place. */
  default Request iallreduce(Buf buf, Op op) {
    return iallreduce(buf, buf, op);
  }

  /** {@code allreduceInit} in place. */
  default PersistentRequest allreduceInit(Buf buf, Op op) {
    return allreduceInit(buf, buf, op);
  }

  /** {@code scan} in place. */
  default void scan(Buf buf, Op op) {
    scan(buf, buf, op);
  }

  /** {@code iscan} in place. */
  default Request iscan(Buf buf, Op op) {
    return iscan(buf, buf, op);
  }

  /** {@code scanInit} in place. */
  default PersistentRequest scanInit(Buf buf, Op op) {
    return scanInit(buf, buf, op);
  }

  /** {@code exscan} in place. */
  default void exscan(Buf buf, Op op) {
    exscan(buf, buf, op);
  }

  /** {@code iexscan} in place. */
  default Request iexscan(Buf buf, Op op) {
    return iexscan(buf, buf, op);
  }

  /** {@code exscanInit} in place. */
  default PersistentRequest exscanInit(Buf buf, Op op) {
    return exscanInit(buf, buf, op);
  }

  /** Combines one {@code int} from each rank. */
  int allreduce(int value, Op op);

  /** Combines one {@code long} from each rank. */
  long allreduce(long value, Op op);

  /** Combines one {@code double} from each rank. */
  double allreduce(double value, Op op);

  /** Combines one {@code int} from each rank up to this one. */
  default int scan(int value, Op op) {
    int[] cell = {value};
    scan(Buf.of(cell), op);
    return cell[0];
  }

  /** Combines one {@code long} from each rank up to this one. */
  default long scan(long value, Op op) {
    long[] cell = {value};
    scan(Buf.of(cell), op);
    return cell[0];
  }

  /** Combines one {@code double} from each rank up to this one. */
  default double scan(double value, Op op) {
    double[] cell = {value};
    scan(Buf.of(cell), op);
    return cell[0];
  }

  /** Combines one {@code int} from each rank before this one. Rank 0 gets 0. */
  default int exscan(int value, Op op) {
    int[] result = {0};
    exscan(Buf.of(new int[] {value}), Buf.of(result), op);
    return result[0];
  }

  /** Combines one {@code long} from each rank before this one. Rank 0 gets 0. */
  default long exscan(long value, Op op) {
    long[] result = {0};
    exscan(Buf.of(new long[] {value}), Buf.of(result), op);
    return result[0];
  }

  /** Combines one {@code double} from each rank before this one. Rank 0 gets 0. */
  default double exscan(double value, Op op) {
    double[] result = {0};
    exscan(Buf.of(new double[] {value}), Buf.of(result), op);
    return result[0];
  }
}
