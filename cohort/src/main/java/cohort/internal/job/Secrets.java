package cohort.internal.job;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.SecureRandom;

/** Makes values that nobody can guess. */
public final class Secrets {
  /** The length of every secret. */
  public static final int BYTES = 16;

  private Secrets() {}

  /** Asks the kernel itself where it can, since loading the security providers slows a start. */
  public static byte[] create() {
    byte[] secret = new byte[BYTES];
    try (InputStream kernel = new FileInputStream("/dev/urandom")) {
      if (kernel.readNBytes(secret, 0, BYTES) == BYTES) {
        return secret;
      }
    } catch (IOException noSuchDevice) {
      // The portable source follows.
    }
    new SecureRandom().nextBytes(secret);
    return secret;
  }
}
