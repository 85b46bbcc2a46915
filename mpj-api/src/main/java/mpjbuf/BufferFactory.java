package mpjbuf;

/** Makes the {@link RawBuffer}s that programs give to a new {@link Buffer}. */
public final class BufferFactory {
  private BufferFactory() {}

  /** Room for so many bytes. */
  public static RawBuffer create(int size) {
    return () -> size;
  }

  /** Does nothing. */
  public static void destroy(RawBuffer buffer) {}

  /** Does nothing: there is no pool to choose. */
  public static void init(String pool) {}

  /** Always true. */
  public static boolean initialized() {
    return true;
  }

  /** Does nothing. */
  public static void shut() {}
}
