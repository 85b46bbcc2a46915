package cohort.internal.data;

/** Takes a buffer apart, for calls that pass it on in registers so that it is never allocated. */
public final class Parts {
  private Parts() {}

  public static Memory kind(Described buffer) {
    return buffer.kind;
  }

  public static Object base(Described buffer) {
    return buffer.base;
  }

  public static long origin(Described buffer) {
    return buffer.offset;
  }
}
