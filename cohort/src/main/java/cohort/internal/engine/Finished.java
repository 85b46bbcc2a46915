package cohort.internal.engine;

/** The request for work that was all done within the call that started it. */
public final class Finished extends Operation {
  public Finished(Context context, String call) {
    super(context, call);
    setActive(true);
  }

  Finished(Context context, String call, int source, int tag, long bytes) {
    this(context, call);
    setStatus(source, tag, bytes);
  }

  @Override
  protected void begin() {
    complete();
  }
}
