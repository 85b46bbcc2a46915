package cohort.internal.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.ArrayDeque;
import java.util.HexFormat;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HandshakeTest {
  private final byte[] secret = Secrets.create();
  private final Random random = new Random(1);
  private final Queue<Byte> toListener = new ArrayDeque<>();
  private final Queue<Byte> toCaller = new ArrayDeque<>();
  private final Trickle callerEnd = new Trickle(toCaller, toListener);
  private final Trickle listenerEnd = new Trickle(toListener, toCaller);

  @Test
  void theHashMatchesItsPublishedTestVectors() {
    byte[] key = HexFormat.of().parseHex("000102030405060708090a0b0c0d0e0f");
    assertThat(SipHash.of(key, new byte[0])).isEqualTo(0x726fdb47dd0e0e31L);
    assertThat(SipHash.of(key, HexFormat.of().parseHex("000102030405060708090a0b0c0d0e")))
        .isEqualTo(0xa129ca6149be45e5L);
  }

  @Test
  void completesInSmallPiecesWithoutSendingTheSecret() throws IOException {
    shake(Handshake.asCaller(secret), Handshake.asListener(secret));
    for (Trickle end : new Trickle[] {callerEnd, listenerEnd}) {
      assertThat(end.sent.toString(ISO_8859_1)).doesNotContain(new String(secret, ISO_8859_1));
    }
  }

  @Test
  void leavesWhatFollowsTheProofUnread() throws IOException {
    Handshake caller = Handshake.asCaller(secret);
    Handshake listener = Handshake.asListener(secret);
    while (!caller.advance(callerEnd)) {
      listenerEnd.leave = 1;
      assertThat(listener.advance(listenerEnd)).isFalse();
    }
    toListener.add((byte) 42);
    listenerEnd.leave = 0;
    shake(caller, listener);
    assertThat(toListener).containsExactly((byte) 42);
  }

  @Test
  void refusesAnotherSecret() {
    assertThatThrownBy(
            () -> shake(Handshake.asCaller(Secrets.create()), Handshake.asListener(secret)))
        .hasMessageContaining("does not know the job's secret");
  }

  @Test
  void refusesItsOwnWordsSentBack() {
    Trickle mirror = new Trickle(toCaller, toCaller);
    Handshake listener = Handshake.asListener(secret);
    assertThatThrownBy(
            () -> {
              while (!listener.advance(mirror)) {
                Thread.onSpinWait();
              }
            })
        .hasMessageContaining("does not know the job's secret");
  }

  @Test
  void refusesARecordingOfAGoodCaller() throws IOException {
    shake(Handshake.asCaller(secret), Handshake.asListener(secret));
    assertThatThrownBy(() -> listenTo(callerEnd.sent.toByteArray()))
        .hasMessageContaining("does not know the job's secret");
  }

  @Test
  void refusesOtherProtocolsAndEarlyEnds() {
    assertThatThrownBy(() -> listenTo(new byte[100])).hasMessageContaining("not Cohort");
    assertThatThrownBy(() -> listenTo(new byte[3])).isInstanceOf(EOFException.class);
  }

  @Test
  void namesBothVersionsButOnlyToAProvenPeer() {
    assertThatThrownBy(
            () -> shake(new Handshake(secret, true, "9.9"), Handshake.asListener(secret)))
        .isInstanceOf(Handshake.VersionMismatchException.class)
        .hasMessageContainingAll("9.9", Version.NUMBER);
    toCaller.clear();
    toListener.clear();
    assertThatThrownBy(
            () -> shake(new Handshake(Secrets.create(), true, "9.9"), Handshake.asListener(secret)))
        .hasMessageContaining("secret");
  }

  private void listenTo(byte[] bytes) throws IOException {
    Handshake.asListener(secret)
        .complete(new ByteArrayInputStream(bytes), OutputStream.nullOutputStream());
  }

  private void shake(Handshake caller, Handshake listener) throws IOException {
    boolean callerDone;
    boolean listenerDone;
    do {
      callerDone = caller.advance(callerEnd);
      listenerDone = listener.advance(listenerEnd);
    } while (!callerDone || !listenerDone);
  }

  /** A nonblocking channel that moves a few bytes at a time, and at times none. */
  private final class Trickle implements ByteChannel {
    final ByteArrayOutputStream sent = new ByteArrayOutputStream();
    private final Queue<Byte> in;
    private final Queue<Byte> out;
    int leave;

    Trickle(Queue<Byte> in, Queue<Byte> out) {
      this.in = in;
      this.out = out;
    }

    @Override
    public int read(ByteBuffer into) {
      int count = Math.clamp(in.size() - leave, 0, Math.min(into.remaining(), random.nextInt(12)));
      for (int i = 0; i < count; i++) {
        into.put(in.remove());
      }
      return count;
    }

    @Override
    public int write(ByteBuffer from) {
      int count = Math.min(from.remaining(), random.nextInt(4));
      for (int i = 0; i < count; i++) {
        byte next = from.get();
        out.add(next);
        sent.write(next);
      }
      return count;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
