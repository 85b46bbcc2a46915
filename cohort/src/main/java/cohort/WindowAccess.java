package cohort;

/**
 * The operations of a {@link Window}. Each needs an open epoch on its target, and is complete after
 * the next flush or the end of that epoch; until then its buffers belong to the window. A request
 * completes an operation at the origin. The target may be {@link Comm#PROC_NULL}.
 *
 * <p>The target's data lies at {@code displacement} times the target's displacement unit. It is
 * {@code count} elements of {@code type} or, where those are left out, laid out like the buffer.
 * Access outside the target's part throws {@link ErrorClass#RMA_RANGE} and touches nothing; on a
 * dynamic window, the next flush or the request may throw it instead.
 *
 * <p>Accumulates take a predefined operation, and types made of one predefined type. They are
 * atomic for each such element, and those from one origin take effect in order.
 */
public interface WindowAccess {
  /** Writes to the target ({@code MPI_Put}). */
  void put(Buf origin, int target, long displacement, long count, Datatype type);

  /** Writes to the target, in the buffer's layout. */
  default void put(Buf origin, int target, long displacement) {
    put(origin, target, displacement, countOf(origin), origin.type());
  }

  /** Starts a put ({@code MPI_Rput}). */
  Request rput(Buf origin, int target, long displacement, long count, Datatype type);

  /** Starts a put, in the buffer's layout. */
  default Request rput(Buf origin, int target, long displacement) {
    return rput(origin, target, displacement, countOf(origin), origin.type());
  }

  /** Reads from the target ({@code MPI_Get}). */
  void get(Buf result, int target, long displacement, long count, Datatype type);

  /** Reads from the target, in the buffer's layout. */
  default void get(Buf result, int target, long displacement) {
    get(result, target, displacement, countOf(result), result.type());
  }

  /** Starts a get ({@code MPI_Rget}). */
  Request rget(Buf result, int target, long displacement, long count, Datatype type);

  /** Starts a get, in the buffer's layout. */
  default Request rget(Buf result, int target, long displacement) {
    return rget(result, target, displacement, countOf(result), result.type());
  }

  /** Combines the origin's values into the target's ({@code MPI_Accumulate}). */
  void accumulate(Buf origin, int target, long displacement, long count, Datatype type, Op op);

  /** Accumulates in the buffer's layout. */
  default void accumulate(Buf origin, int target, long displacement, Op op) {
    accumulate(origin, target, displacement, countOf(origin), origin.type(), op);
  }

  /** Starts an accumulate ({@code MPI_Raccumulate}). */
  Request raccumulate(Buf origin, int target, long displacement, long count, Datatype type, Op op);

  /** Starts an accumulate, in the buffer's layout. */
  default Request raccumulate(Buf origin, int target, long displacement, Op op) {
    return raccumulate(origin, target, displacement, countOf(origin), origin.type(), op);
  }

  /**
   * Accumulates, and fetches the target's earlier values ({@code MPI_Get_accumulate}). {@link
   * Op#NO_OP} makes it an atomic read, and ignores the origin.
   */
  void getAccumulate(
      Buf origin, Buf result, int target, long displacement, long count, Datatype type, Op op);

  /** Fetches and accumulates in the result's layout. */
  default void getAccumulate(Buf origin, Buf result, int target, long displacement, Op op) {
    getAccumulate(origin, result, target, displacement, countOf(result), result.type(), op);
  }

  /** Starts a {@code getAccumulate} ({@code MPI_Rget_accumulate}). */
  Request rgetAccumulate(
      Buf origin, Buf result, int target, long displacement, long count, Datatype type, Op op);

  /** Starts a {@code getAccumulate}, in the result's layout. */
  default Request rgetAccumulate(Buf origin, Buf result, int target, long displacement, Op op) {
    return rgetAccumulate(origin, result, target, displacement, countOf(result), result.type(), op);
  }

  /** A {@code getAccumulate} of one element ({@code MPI_Fetch_and_op}). */
  void fetchAndOp(Buf origin, Buf result, int target, long displacement, Op op);

  /** Combines one {@code long}, completes that, and returns the target's earlier value. */
  long fetchAndOp(long value, int target, long displacement, Op op);

  /**
   * Atomically fetches one element of at most 8 bytes, and replaces it with the origin's if it has
   * the bits of {@code compare} ({@code MPI_Compare_and_swap}).
   */
  void compareAndSwap(Buf origin, Buf compare, Buf result, int target, long displacement);

  /** The same for one {@code long}: completes the operation, and returns the earlier value. */
  long compareAndSwap(long value, long compare, int target, long displacement);

  private static long countOf(Buf buf) {
    return BufChecks.present(buf).count();
  }
}
