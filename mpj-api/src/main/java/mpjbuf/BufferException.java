package mpjbuf;

/** A buffer does not hold what was asked for, or cannot take what was given. */
public class BufferException extends Exception {
  private static final long serialVersionUID = 1;

  /** An error with no message. */
  public BufferException() {}

  /** An error with a message. */
  public BufferException(String message) {
    super(message);
  }

  /** An error with a message and a cause. */
  public BufferException(String message, Throwable cause) {
    super(message, cause);
  }
}
