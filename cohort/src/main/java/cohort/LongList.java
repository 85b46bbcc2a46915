package cohort;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An immutable copy of an array argument, which a million blocks keep without a million boxes. */
final class LongList extends AbstractList<Long> implements RandomAccess {
  final long[] values;

  LongList(long @Nullable [] values) {
    this.values = TypeCompiler.present(values, "an array").clone();
  }

  @Override
  public Long get(int index) {
    return values[index];
  }

  @Override
  public int size() {
    return values.length;
  }
}
