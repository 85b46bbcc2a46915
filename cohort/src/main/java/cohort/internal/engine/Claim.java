package cohort.internal.engine;

import org.jspecify.annotations.Nullable;

/** Keeps other jobs connected for as long as a context has members in them. */
public interface Claim {
  /** Hands out claims. */
  interface Source {
    /** Null if the context needs no other job. May be called under an endpoint's lock. */
    @Nullable Claim claimFor(Context context);
  }

  /** Called once. Never waits. */
  void release();
}
