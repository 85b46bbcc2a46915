package cohort.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;

/** A blocking socket that this process was started with, which Java has no way to open. */
public final class InheritedSocket implements ByteChannel {
  private static final int EINTR = 4;

  // Unlike read and write, these refuse a descriptor that has since come to mean a file.
  private final MethodHandle recv = link("recv");
  private final MethodHandle send = link("send");
  private final int descriptor;

  public InheritedSocket(int descriptor) {
    this.descriptor = descriptor;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment bytes = arena.allocate(into.remaining());
      int length = transfer(recv, bytes);
      into.put(bytes.asSlice(0, length).toArray(JAVA_BYTE));
      return length == 0 ? -1 : length;
    }
  }

  @Override
  public int write(ByteBuffer from) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment bytes = arena.allocate(from.remaining()).copyFrom(MemorySegment.ofBuffer(from));
      int length = transfer(send, bytes);
      from.position(from.position() + length);
      return length;
    }
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  /** The descriptor stays open until the process exits, as the launcher expects. */
  @Override
  public void close() {}

  private int transfer(MethodHandle call, MemorySegment bytes) throws IOException {
    MemorySegment state = Errno.newState();
    while (true) {
      long length;
      try {
        length = (long) call.invokeExact(state, descriptor, bytes, bytes.byteSize(), 0);
      } catch (Throwable t) {
        throw Libc.unchecked(t);
      }
      if (length >= 0) {
        return (int) length;
      }
      int errno = Errno.of(state);
      if (errno != EINTR) {
        throw new IOException(
            "descriptor " + descriptor + " is no open socket (errno " + errno + ")");
      }
    }
  }

  private static MethodHandle link(String name) {
    return Libc.link(
        name,
        FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT),
        Linker.Option.captureCallState("errno"));
  }
}
