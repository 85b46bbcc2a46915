package cohort.internal.transport.memory;

import cohort.internal.os.NativeWords;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import java.lang.foreign.MemorySegment;

/**
 * The block that an endpoint makes, in its own process's memory, to send to one peer.
 *
 * <pre>
 * 0     the ring position that the reader has passed (the reader writes it)
 * 64    the writer's job, process and index
 * 88    the channel whose place this one took in the reader's {@link Door}, or 0
 * 128   the {@link SharedLine}, if the writer is the lesser of the two endpoints
 * 256   a small {@link Ring}, used until the link proves busy
 * </pre>
 */
final class Channel {
  static final int CONSUMED = 0;
  static final int LINE = 128;
  static final int RING = 256;
  static final int BYTES = RING + Ring.SMALL_BYTES;

  private static final int WRITER = 64;
  private static final int EARLIER = 88;

  private Channel() {}

  static void setWriter(MemorySegment memory, long channel, EndpointId writer) {
    NativeWords.set(memory, channel + WRITER, writer.process().job());
    NativeWords.set(memory, channel + WRITER + 8, writer.process().rank());
    NativeWords.set(memory, channel + WRITER + 16, writer.index());
  }

  static void setEarlier(MemorySegment memory, long channel, long earlier) {
    NativeWords.set(memory, channel + EARLIER, earlier);
  }

  static long earlier(MemorySegment memory, long channel) {
    return NativeWords.get(memory, channel + EARLIER);
  }

  static EndpointId writer(MemorySegment memory, long channel) {
    long job = NativeWords.get(memory, channel + WRITER);
    int process = (int) NativeWords.get(memory, channel + WRITER + 8);
    int index = (int) NativeWords.get(memory, channel + WRITER + 16);
    return new EndpointId(new ProcessId(job, process), index);
  }
}
