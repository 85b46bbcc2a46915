package cohort.internal.job;

/** Lets other packages' tests play another version of Cohort. */
public final class Handshakes {
  private Handshakes() {}

  public static Handshake asListener(byte[] secret, String version) {
    return new Handshake(secret, false, version);
  }
}
