package cohort.internal.transport.memory;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.os.SharedMemory;
import cohort.internal.transport.Frame;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RingTest {
  /**
   * Each slot of payload starts with the very header that the reader will look for there one lap
   * later. The smaller budget keeps the ring small, and with the larger it jumps to a large one.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 1 << 20})
  void payloadNeverPassesForAHeader(int budget) throws IOException {
    try (SharedMemory memory = MemoryTransport.createMemory(false)) {
      RingWriter writer = new RingWriter(new Territory(memory, budget, 1));
      RingReader reader = new RingReader(writer.memory, writer.channel);
      Random random = new Random(budget);
      long written = 0;
      long read = 0;
      for (int round = 0; round < 30_000; round++) {
        // Long runs of words outlast the lap in which old payload must be erased.
        boolean wordsOnly = round % 3_000 >= 2_000;
        for (int burst = random.nextInt(12); burst >= 0; burst--) {
          boolean word = wordsOnly || random.nextBoolean();
          written += (word ? writeWord(writer, written) : forge(writer, written, random)) ? 1 : 0;
        }
        read = readAll(reader, read);
        assertThat(read).isEqualTo(written);
      }
      assertThat(reader.position()).isGreaterThan(20L * Ring.LARGE_BYTES);
    }
  }

  private static boolean writeWord(RingWriter writer, long serial) {
    long at = writer.claim(Ring.SLOT);
    if (at != RingWriter.FULL) {
      Wire.set(writer.memory, at + Ring.A, serial);
      writer.publish(Ring.describe(Ring.WORD, 1, 0, 0), Ring.SLOT);
    }
    return at != RingWriter.FULL;
  }

  private static boolean forge(RingWriter writer, long serial, Random random) {
    int length = random.nextInt(writer.mostInline() + 1);
    int bytes = Ring.frameBytes(Ring.LONG, length);
    long at = writer.claim(bytes);
    if (at == RingWriter.FULL) {
      return false;
    }
    // Some are never published, as when packing throws; those are mistaken in this very lap.
    boolean abandoned = random.nextInt(8) == 0;
    int lap = writer.mostInline() > Ring.SMALL_BYTES ? Ring.LARGE_BYTES : Ring.SMALL_BYTES;
    writer.aboutToFill(bytes);
    for (int slot = Ring.SLOT; slot < bytes; slot += Ring.SLOT) {
      int stamp = Ring.stamp(writer.position() + slot + (abandoned ? 0 : lap));
      long header = Ring.describe(Ring.WORD, 1, 0, 0) | Integer.toUnsignedLong(stamp);
      Wire.set(writer.memory, at + slot, header);
    }
    if (!abandoned) {
      Wire.set(writer.memory, at + Ring.A, serial);
      writer.publish(Ring.describe(Ring.LONG, 1, length, 0), bytes);
    }
    return !abandoned;
  }

  private static long readAll(RingReader reader, long firstSerial) {
    Frame frame = new Frame();
    long serial = firstSerial;
    for (long header = reader.header(); header != RingReader.EMPTY; header = reader.header()) {
      if (Ring.form(header) >= Ring.WRAP) {
        reader.follow(header);
      } else {
        reader.advance(reader.read(header, frame));
        assertThat(frame.a).isEqualTo(serial++);
      }
    }
    return serial;
  }
}
