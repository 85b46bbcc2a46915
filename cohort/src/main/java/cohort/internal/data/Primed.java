package cohort.internal.data;

/**
 * A kernel that loops. Its loop makes it hot after a few hundred calls, when the JDK's methods that
 * make its views have been called too seldom to have a profile. The JIT would take them for cold
 * and not inline them, and the kernel would allocate for ever. So its first calls make spare views.
 */
abstract class Primed {
  private static final int VIEWS = 8;

  /** Threads race on this, which only makes for a few more views. */
  private int remaining = 1500;

  final void prime(Memory kind, Object base) {
    if (remaining > 0 && kind != Memory.NATIVE) {
      remaining--;
      for (int i = 0; i < VIEWS; i++) {
        // Derives a view as slicing does, by a path that is unlikely to be compiled already.
        var _ = kind.view(base).asReadOnly();
      }
    }
  }
}
