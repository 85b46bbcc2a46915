package cohort.internal.job;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.spec.X509EncodedKeySpec;
import javax.crypto.KeyAgreement;

/**
 * Spreads a new secret through a foreign launcher, whose traffic crosses the network in clear. Rank
 * 0 seals it for each other rank with a pad that only those two can derive, by X25519.
 */
final class SecretSharing {
  private static final String CURVE = "X25519";
  private static final String PUBLIC_KEY = "key";
  private static final String SEALED_FOR = "sealed";

  private final Bulletin bulletin;
  private final KeyPair keys;

  private SecretSharing(Bulletin bulletin) throws GeneralSecurityException {
    this.bulletin = bulletin;
    keys = KeyPairGenerator.getInstance(CURVE).generateKeyPair();
  }

  /** Collective. */
  static byte[] agree(Bulletin bulletin, int rank, int size) throws IOException {
    try {
      SecretSharing sharing = new SecretSharing(bulletin);
      bulletin.post(PUBLIC_KEY, sharing.keys.getPublic().getEncoded());
      bulletin.publish();
      return rank == 0 ? sharing.deal(size) : sharing.collect(rank);
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot agree on a secret: " + e.getMessage(), e);
    }
  }

  private byte[] deal(int size) throws IOException, GeneralSecurityException {
    byte[] secret = Secrets.create();
    for (int rank = 1; rank < size; rank++) {
      bulletin.post(SEALED_FOR + rank, xorWithPad(secret, rank));
    }
    bulletin.publish();
    return secret;
  }

  private byte[] collect(int rank) throws IOException, GeneralSecurityException {
    bulletin.publish();
    return xorWithPad(bulletin.read(0, SEALED_FOR + rank), 0);
  }

  private byte[] xorWithPad(byte[] bytes, int peer) throws IOException, GeneralSecurityException {
    X509EncodedKeySpec theirs = new X509EncodedKeySpec(bulletin.read(peer, PUBLIC_KEY));
    KeyAgreement agreement = KeyAgreement.getInstance(CURVE);
    agreement.init(keys.getPrivate());
    agreement.doPhase(KeyFactory.getInstance(CURVE).generatePublic(theirs), true);
    byte[] pad = MessageDigest.getInstance("SHA-256").digest(agreement.generateSecret());
    byte[] result = new byte[Secrets.BYTES];
    for (int i = 0; i < result.length; i++) {
      result[i] = (byte) (bytes[i] ^ pad[i]);
    }
    return result;
  }
}
