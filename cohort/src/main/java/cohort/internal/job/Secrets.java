package cohort.internal.job;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;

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

  /** Encrypts with a secret: a nonce, then the bytes under a keyed hash of it and a counter. */
  public static byte[] seal(byte[] secret, byte[] bytes) {
    byte[] sealed = ByteBuffer.allocate(BYTES + bytes.length).put(create()).put(bytes).array();
    return masked(secret, sealed);
  }

  /** Undoes {@link #seal}. */
  public static byte[] unseal(byte[] secret, byte[] sealed) {
    return Arrays.copyOfRange(masked(secret, sealed.clone()), BYTES, sealed.length);
  }

  private static byte[] masked(byte[] secret, byte[] sealed) {
    ByteBuffer counter = ByteBuffer.allocate(BYTES + Integer.BYTES).put(sealed, 0, BYTES);
    long mask = 0;
    for (int at = BYTES; at < sealed.length; at++, mask >>>= Byte.SIZE) {
      if (at % Long.BYTES == 0) {
        mask = SipHash.of(secret, counter.putInt(BYTES, at).array());
      }
      sealed[at] ^= (byte) mask;
    }
    return sealed;
  }
}
