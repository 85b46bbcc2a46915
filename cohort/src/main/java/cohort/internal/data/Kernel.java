package cohort.internal.data;

/**
 * One predefined operation over runs of one primitive, in three given kinds of memory. An operand
 * that is paired with the result is of its kind and at its offset; unless it is passed as an array,
 * it is the result itself. The JIT vectorises a loop only if each operand is paired or of another
 * kind, since it cannot rule out an overlap otherwise.
 */
abstract class Kernel {
  static final int LEFT_PAIRED = 1 << 20;
  static final int RIGHT_PAIRED = 1 << 21;

  /** {@link #combine} takes what {@link Views#of} returns in place of each base. */
  static final int VIEWED = 1 << 22;

  private static final Specialiser<Kernel> COPIES =
      new Specialiser<>(Kernel.class, KernelTemplate.class);

  @SuppressWarnings("EnumOrdinal") // Keys live only in this JVM.
  static Kernel of(
      int operation, Memory carrier, Memory left, Memory right, Memory result, int flags) {
    return COPIES.get(
        operation
            | carrier.ordinal() << 4
            | left.ordinal() << 8
            | right.ordinal() << 12
            | result.ordinal() << 16
            | flags);
  }

  /** Combines {@code count} values at byte offsets in arrays or segments. */
  abstract void combine(
      Object left,
      long leftAt,
      Object right,
      long rightAt,
      Object result,
      long resultAt,
      int count);

  /**
   * Combines {@code count} floats or doubles at indexes of arrays or NIO buffers of that type. A
   * segment reads them as integers and converts, which JDK 25 does not vectorise.
   */
  abstract void combineReals(
      Object left,
      int leftIndex,
      Object right,
      int rightIndex,
      Object result,
      int resultIndex,
      int count);
}
