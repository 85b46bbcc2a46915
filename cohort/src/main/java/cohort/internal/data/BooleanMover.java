package cohort.internal.data;

/** Moves to or from a {@code boolean[]}, a word at a time. Any byte but 0 arrives as true. */
final class BooleanMover extends Mover {
  private final Mover reader;
  private final Mover writer;

  private BooleanMover(Memory from, Memory to) {
    reader = from == Memory.BOOLEANS ? this : Mover.of(from, from);
    writer = to == Memory.BOOLEANS ? this : Mover.of(to, to);
  }

  static Mover between(Memory from, Memory to) {
    return new BooleanMover(from, to);
  }

  @Override
  void copy(Object from, long fromAt, Object to, long toAt, long length) {
    if (from instanceof boolean[] source && to instanceof boolean[] target) {
      System.arraycopy(source, (int) fromAt, target, (int) toAt, (int) length);
      return;
    }
    for (long done = 0; done < length; done += 8) {
      int piece = (int) Math.min(8, length - done);
      writer.write(to, toAt + done, reader.read(from, fromAt + done, piece), piece);
    }
  }

  @Override
  long read(Object from, long at, int length) {
    boolean[] source = (boolean[]) from;
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (source[(int) at + i] ? 1L : 0L) << (8 * i);
    }
    return word;
  }

  @Override
  void write(Object to, long at, long word, int length) {
    boolean[] target = (boolean[]) to;
    for (int i = 0; i < length; i++) {
      target[(int) at + i] = (byte) (word >>> (8 * i)) != 0;
    }
  }
}
