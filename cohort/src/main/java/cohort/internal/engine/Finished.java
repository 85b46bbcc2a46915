package cohort.internal.engine;

import cohort.internal.data.Span;
import org.jspecify.annotations.Nullable;

/** The request for work that was all done within the call that started it. */
public final class Finished extends Operation {
  /** The buffer's base, so that whether a future is refused does not depend on timing. */
  private final @Nullable Object base;

  public Finished(Context context, String call) {
    this(context, call, null);
  }

  Finished(Context context, String call, @Nullable Object base) {
    super(context, call);
    this.base = base;
    setActive(true);
  }

  Finished(Context context, String call, Object base, int source, int tag, long bytes) {
    this(context, call, base);
    setStatus(source, tag, bytes);
  }

  @Override
  protected void begin() {
    complete();
  }

  @Override
  boolean isConfined() {
    return Span.isConfined(base);
  }
}
