package cohort.internal.rma;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Takes straight code one access to memory further. The code runs from its start: its earlier
 * accesses get their recorded results, the next one really happens, and any later ones do nothing.
 */
final class Replay implements Bypass.Memory {
  private final Bypass.Memory real;
  private final List<Long> results;
  private final int earlier;
  private int accesses;

  Replay(Bypass.Memory real, List<Long> recorded) {
    this.real = real;
    results = new ArrayList<>(recorded);
    earlier = recorded.size();
  }

  /** Whether the code needed no later access, so that what it returned counts. */
  boolean isComplete() {
    return accesses <= earlier + 1;
  }

  List<Long> results() {
    return results;
  }

  private long access(LongSupplier next) {
    int index = accesses++;
    if (index == earlier) {
      results.add(next.getAsLong());
    }
    return index <= earlier ? results.get(index) : 0;
  }

  @Override
  public long read(int word) {
    return access(() -> real.read(word));
  }

  @Override
  public long addUnless(int word, long obstacles, long delta) {
    // The bypass looks only at the obstacles, and recording less keeps the states few.
    return access(() -> real.addUnless(word, obstacles, delta) & obstacles);
  }

  @Override
  public void mark(int part, int value) {
    var _ =
        access(
            () -> {
              real.mark(part, value);
              return 0;
            });
  }

  @Override
  public int markOf(int rank, int part) {
    return (int) access(() -> real.markOf(rank, part));
  }
}
