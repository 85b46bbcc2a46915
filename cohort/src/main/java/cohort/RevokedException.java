package cohort;

import org.jspecify.annotations.Nullable;

/** A call used a communicator that some rank has {@linkplain FaultTolerance#revoke revoked}. */
public final class RevokedException extends MpiException {
  private static final long serialVersionUID = 1;

  /** An error of the class REVOKED. */
  public RevokedException(String message, @Nullable Throwable cause) {
    super(ErrorClass.REVOKED, message, cause);
  }
}
