package cohort.internal.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.Arrays;

/**
 * Both ends of a new connection prove that they know a secret, without sending it. Each sends a
 * greeting at once, and its proof when it has the other's greeting:
 *
 * <pre>
 *   0        6                       32       48       56
 *   +--------+-----------------------+--------+--------+
 *   | Cohort | version, space-padded | nonce  | proof  |
 *   +--------+-----------------------+--------+--------+
 * </pre>
 *
 * A proof is a keyed hash of the sender's role and both greetings, so it can be neither replayed
 * nor reflected. No byte past the proof is read. The deadline is the caller's to keep. One thread
 * at a time may use a handshake.
 */
public final class Handshake {
  private static final String MAGIC = "Cohort";
  private static final int NONCE_AT = 32;
  private static final int PROOF_AT = NONCE_AT + Secrets.BYTES;
  private static final int LENGTH = PROOF_AT + Long.BYTES;

  /** The peer knows the secret, but runs another version. Unlike a stray, worth reporting. */
  public static final class VersionMismatchException extends IOException {
    private static final long serialVersionUID = 1;

    public VersionMismatchException(String ours, String theirs) {
      super("Cohort " + ours + " cannot work with Cohort " + theirs + "; use one version");
    }
  }

  private final byte[] secret;
  private final boolean calling;
  private final ByteBuffer sent = ByteBuffer.allocate(LENGTH);
  private final ByteBuffer received = ByteBuffer.allocate(LENGTH).limit(PROOF_AT);

  Handshake(byte[] secret, boolean calling, String version) {
    if (secret.length != Secrets.BYTES) {
      throw new IllegalArgumentException(
          "a secret has " + Secrets.BYTES + " bytes, not " + secret.length);
    }
    this.secret = secret.clone();
    this.calling = calling;
    Arrays.fill(sent.array(), (byte) ' ');
    sent.put(0, (MAGIC + version).getBytes(US_ASCII)).put(NONCE_AT, Secrets.create());
    sent.limit(PROOF_AT);
  }

  /** For the end that connected. */
  public static Handshake asCaller(byte[] secret) {
    return new Handshake(secret, true, Version.NUMBER);
  }

  /** For the end that accepted. */
  public static Handshake asListener(byte[] secret) {
    return new Handshake(secret, false, Version.NUMBER);
  }

  /**
   * Goes as far as a nonblocking channel allows. Call it once when the channel is connected, and
   * again whenever it is readable, or writable while {@link #wantsToWrite}.
   *
   * @return whether the handshake is complete and the peer is proven
   * @throws IOException if the connection must be dropped
   */
  public boolean advance(ByteChannel channel) throws IOException {
    do {
      if (sent.hasRemaining()) {
        channel.write(sent);
      }
      if (received.hasRemaining() && channel.read(received) < 0) {
        throw closedEarly();
      }
      if (received.hasRemaining()) {
        return false;
      }
    } while (digest());
    return !sent.hasRemaining();
  }

  /** Whether the channel took only part of what {@link #advance} had to send. */
  public boolean wantsToWrite() {
    return sent.hasRemaining();
  }

  /** Does the whole handshake over blocking streams, or throws. */
  public void complete(InputStream in, OutputStream out) throws IOException {
    do {
      out.write(sent.array(), sent.position(), sent.remaining());
      sent.position(sent.limit());
      int wanted = received.remaining();
      if (in.readNBytes(received.array(), received.position(), wanted) < wanted) {
        throw closedEarly();
      }
      received.position(received.limit());
    } while (digest());
  }

  /** Acts on the greeting or proof that has just arrived, and returns whether more is to come. */
  private boolean digest() throws IOException {
    if (received.limit() == PROOF_AT) {
      if (!label(received).startsWith(MAGIC)) {
        throw new IOException("the peer is not Cohort");
      }
      sent.limit(LENGTH).putLong(PROOF_AT, proof(calling, sent, received));
      received.limit(LENGTH);
      return true;
    }
    if (received.getLong(PROOF_AT) != proof(!calling, received, sent)) {
      throw new IOException("the peer does not know the job's secret");
    }
    if (!label(received).equals(label(sent))) {
      throw new VersionMismatchException(
          label(sent).substring(MAGIC.length()), label(received).substring(MAGIC.length()));
    }
    return false;
  }

  private long proof(boolean byCaller, ByteBuffer prover, ByteBuffer verifier) {
    ByteBuffer transcript = ByteBuffer.allocate(1 + 2 * PROOF_AT).put((byte) (byCaller ? 1 : 0));
    transcript.put(prover.slice(0, PROOF_AT)).put(verifier.slice(0, PROOF_AT));
    return SipHash.of(secret, transcript.array());
  }

  private static String label(ByteBuffer greeting) {
    byte[] label = new byte[NONCE_AT];
    greeting.get(0, label);
    return new String(label, US_ASCII).trim();
  }

  private static EOFException closedEarly() {
    return new EOFException("the peer closed the connection during the handshake");
  }
}
