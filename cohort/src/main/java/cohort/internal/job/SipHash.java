package cohort.internal.job;

/**
 * SipHash-2-4 (Aumasson and Bernstein, 2012), a message authentication code for short inputs. The
 * JDK's HMAC would serve, but loading it takes longer than all the rest of joining a job.
 */
final class SipHash {
  private long v0 = 0x736f6d6570736575L;
  private long v1 = 0x646f72616e646f6dL;
  private long v2 = 0x6c7967656e657261L;
  private long v3 = 0x7465646279746573L;

  private SipHash(long k0, long k1) {
    v0 ^= k0;
    v1 ^= k1;
    v2 ^= k0;
    v3 ^= k1;
  }

  /** The tag of a message under a key of 16 bytes. */
  static long of(byte[] key, byte[] message) {
    SipHash state = new SipHash(littleEndian(key, 0, 8), littleEndian(key, 8, 8));
    int tail = message.length & ~7;
    for (int at = 0; at < tail; at += 8) {
      state.absorb(littleEndian(message, at, 8));
    }
    state.absorb(littleEndian(message, tail, message.length - tail) | (long) message.length << 56);
    state.v2 ^= 0xff;
    state.mix(4);
    return state.v0 ^ state.v1 ^ state.v2 ^ state.v3;
  }

  private void absorb(long word) {
    v3 ^= word;
    mix(2);
    v0 ^= word;
  }

  private void mix(int rounds) {
    for (int round = 0; round < rounds; round++) {
      v0 += v1;
      v2 += v3;
      v1 = Long.rotateLeft(v1, 13) ^ v0;
      v3 = Long.rotateLeft(v3, 16) ^ v2;
      v0 = Long.rotateLeft(v0, 32) + v3;
      v2 += v1;
      v1 = Long.rotateLeft(v1, 17) ^ v2;
      v3 = Long.rotateLeft(v3, 21) ^ v0;
      v2 = Long.rotateLeft(v2, 32);
    }
  }

  private static long littleEndian(byte[] bytes, int from, int length) {
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (bytes[from + i] & 0xffL) << (8 * i);
    }
    return word;
  }
}
