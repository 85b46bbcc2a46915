package cohort.internal.transport;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lets several sends of one payload, from one endpoint, share the copy that a transport made for
 * the first. Reusable after {@link #release}. Guarded by that endpoint's lock.
 */
public final class Replicas {
  /** A transport's copy of one fragment. */
  public interface Fragment {
    void release();
  }

  /** Later fragments are not shared, so that a slow reader of a long payload pins little. */
  public static final int MOST_FRAGMENTS = 32;

  private final @Nullable Fragment[] fragments = new Fragment[MOST_FRAGMENTS];
  private int used;

  public @Nullable Fragment get(int index) {
    return fragments[index];
  }

  /** Keeps a fragment until {@link #release}. */
  public void put(int index, Fragment fragment) {
    fragments[index] = fragment;
    used = Math.max(used, index + 1);
  }

  /** Called once all the sends are complete. */
  public void release() {
    for (int i = 0; i < used; i++) {
      Fragment fragment = fragments[i];
      if (fragment != null) {
        fragment.release();
      }
    }
    Arrays.fill(fragments, 0, used, null);
    used = 0;
  }
}
