package cohort.internal.data;

/**
 * One predefined operation over two arrays of one primitive, at equal indexes: the only loop that
 * the JIT vectorises whatever the operands' memory, and compiles in a few milliseconds. Loops
 * straight on segments save two cache-resident copies, but each combination of memory kinds takes a
 * tenth of a second to compile, and runs a hundred times slower until then.
 */
abstract class Kernel {
  private static final Specialiser<Kernel> COPIES =
      new Specialiser<>(Kernel.class, KernelTemplate.class);

  @SuppressWarnings("EnumOrdinal") // Keys live only in this JVM.
  static Kernel of(int operation, Memory arrays) {
    return COPIES.get(operation | arrays.ordinal() << 4);
  }

  /**
   * Sets the values from {@code from} up to {@code to} of {@code result} to {@code left op right}.
   */
  abstract void combine(Object left, Object right, Object result, int from, int to);
}
