package mpjbuf;

/** Room for a {@link Buffer}. It is only a number, since a buffer finds its own memory. */
public interface RawBuffer {
  /** The bytes that were asked for. */
  int getCapacity();

  /** Does nothing. */
  default void free() {}
}
