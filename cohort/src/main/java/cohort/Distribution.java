package cohort;

/**
 * How {@link Datatype#darray} deals one dimension of an array out to processes.
 *
 * @param kind the pattern
 * @param blockLength the elements in a block, or 0 for the pattern's default
 */
public record Distribution(Kind kind, long blockLength) {
  /** One block each, as even as can be ({@code MPI_DISTRIBUTE_BLOCK}). */
  public static final Distribution BLOCK = new Distribution(Kind.BLOCK, 0);

  /** Single elements in turn ({@code MPI_DISTRIBUTE_CYCLIC}). */
  public static final Distribution CYCLIC = new Distribution(Kind.CYCLIC, 0);

  /** The dimension is not divided ({@code MPI_DISTRIBUTE_NONE}). */
  public static final Distribution NONE = new Distribution(Kind.NONE, 0);

  /** The standard's three patterns. */
  public enum Kind {
    /** Each rank has one run of elements. */
    BLOCK,
    /** Runs of elements are dealt to the ranks in turn. */
    CYCLIC,
    /** The dimension is not divided. */
    NONE
  }

  /** Checks the block length. */
  public Distribution {
    if (blockLength < 0) {
      throw new MpiException(
          ErrorClass.ARG, "darray: block length " + blockLength + " is negative");
    }
  }

  /** One block of this length each. The blocks must cover the dimension. */
  public static Distribution block(long length) {
    return new Distribution(Kind.BLOCK, length);
  }

  /** Blocks of this length in turn. */
  public static Distribution cyclic(long length) {
    return new Distribution(Kind.CYCLIC, length);
  }
}
