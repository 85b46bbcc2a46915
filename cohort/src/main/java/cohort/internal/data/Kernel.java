package cohort.internal.data;

/** One predefined operation over runs of one primitive, in three given kinds of memory. */
abstract class Kernel {
  /** Bytes in one call. Short calls get the kernel compiled whole, not mid-loop. */
  private static final int BATCH = 32 * 1024;

  private static final Specialiser<Kernel> COPIES =
      new Specialiser<>(Kernel.class, KernelTemplate.class);

  @SuppressWarnings("EnumOrdinal") // Keys live only in this JVM.
  static Kernel of(
      int operation, Memory carrier, Memory left, Memory right, Memory result, boolean inPlace) {
    return COPIES.get(
        operation
            | carrier.ordinal() << 4
            | left.ordinal() << 8
            | right.ordinal() << 12
            | result.ordinal() << 16
            | (inPlace ? 1 << 20 : 0));
  }

  static void run(
      int operation,
      Memory carrier,
      Memory leftKind,
      Object left,
      long leftAt,
      Memory rightKind,
      Object right,
      long rightAt,
      Span result,
      long position,
      long length) {
    Kernel kernel = of(operation, carrier, leftKind, rightKind, result.kind, false);
    long resultAt = result.start + position;
    for (long done = 0; done < length; done += BATCH) {
      int count = (int) Math.min(BATCH, length - done) / carrier.width;
      kernel.combine(
          left, leftAt + done, right, rightAt + done, result.base, resultAt + done, count);
    }
  }

  /** Combines {@code count} values at byte offsets. */
  abstract void combine(
      Object left,
      long leftAt,
      Object right,
      long rightAt,
      Object result,
      long resultAt,
      int count);
}
