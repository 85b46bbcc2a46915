package cohort.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The C library's calls on a nonblocking channel's socket. Unlike the channel's own, they reach
 * heap arrays of any type without a copy. One thread may send while another receives. Callers check
 * {@link Libc#isAvailable}, make no call once the channel may be closed, and move little at a time:
 * a call holds up safepoints.
 */
public final class NativeSocket {
  /** What {@link #receive} returns at the end of the stream. */
  public static final int END = -1;

  private static final int EINTR = 4;
  private static final int EAGAIN = 11;
  private static final int MSG_NOSIGNAL = 0x4000;
  private static final int MSG_MORE = 0x8000;
  private static final int AF_INET = 2;
  private static final int AF_INET6 = 10;
  private static final int IPPROTO_TCP = 6;
  private static final int TCP_CONGESTION = 13;
  private static final int SOCKADDR_BYTES = 128;

  private static final MethodHandle SEND = transfer("send", ADDRESS);
  private static final MethodHandle SEND_AT = transfer("send", JAVA_LONG);
  private static final MethodHandle RECV = transfer("recv", ADDRESS);
  private static final MethodHandle RECV_AT = transfer("recv", JAVA_LONG);
  private static final FunctionDescriptor NAME =
      FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, ADDRESS);
  private static final MethodHandle GETSOCKNAME = Libc.link("getsockname", NAME);
  private static final MethodHandle GETPEERNAME = Libc.link("getpeername", NAME);
  private static final MethodHandle SETSOCKOPT =
      Libc.link(
          "setsockopt",
          FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT));

  private final int descriptor;
  private final MemorySegment sendState = Errno.newState();
  private final MemorySegment receiveState = Errno.newState();

  private NativeSocket(int descriptor) {
    this.descriptor = descriptor;
  }

  /** Java does not tell a channel's descriptor, so this finds it by the addresses of its ends. */
  public static @Nullable NativeSocket of(SocketChannel channel) throws IOException {
    SocketAddress local = channel.getLocalAddress();
    SocketAddress remote = channel.getRemoteAddress();
    for (String entry :
        Objects.requireNonNullElse(new File("/proc/self/fd").list(), new String[0])) {
      int descriptor = Integer.parseInt(entry);
      if (local.equals(name(GETSOCKNAME, descriptor))
          && remote.equals(name(GETPEERNAME, descriptor))) {
        return new NativeSocket(descriptor);
      }
    }
    return null;
  }

  /** Chooses the congestion control by name, and says whether the kernel agreed. */
  public boolean controlCongestion(String algorithm) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocateFrom(algorithm);
      return 0
          == (int)
              SETSOCKOPT.invokeExact(
                  descriptor, IPPROTO_TCP, TCP_CONGESTION, name, algorithm.length());
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
  }

  /**
   * Returns the bytes taken. With {@code more}, the kernel waits for the next call to fill a
   * packet.
   */
  public int send(MemorySegment bytes, boolean more) throws IOException {
    long result;
    try {
      result = (long) SEND.invokeExact(sendState, descriptor, bytes, bytes.byteSize(), flags(more));
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
    return checked(result, sendState);
  }

  /** The same for native memory that the caller keeps alive. */
  public int send(long address, long length, boolean more) throws IOException {
    long result;
    try {
      result = (long) SEND_AT.invokeExact(sendState, descriptor, address, length, flags(more));
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
    return checked(result, sendState);
  }

  /** Returns the bytes that have come, or {@link #END}. There must be room for at least one. */
  public int receive(MemorySegment room) throws IOException {
    long result;
    try {
      result = (long) RECV.invokeExact(receiveState, descriptor, room, room.byteSize(), 0);
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
    return result == 0 ? END : checked(result, receiveState);
  }

  /** The same for native memory that the caller keeps alive. */
  public int receive(long address, long length) throws IOException {
    long result;
    try {
      result = (long) RECV_AT.invokeExact(receiveState, descriptor, address, length, 0);
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
    return result == 0 ? END : checked(result, receiveState);
  }

  private static int flags(boolean more) {
    return more ? MSG_NOSIGNAL | MSG_MORE : MSG_NOSIGNAL;
  }

  private static int checked(long result, MemorySegment state) throws IOException {
    if (result >= 0) {
      return (int) result;
    }
    int errno = Errno.of(state);
    if (errno == EAGAIN || errno == EINTR) {
      return 0;
    }
    throw new IOException(Errno.describe(errno));
  }

  /** Null for anything but an Internet socket. */
  private static @Nullable SocketAddress name(MethodHandle query, int descriptor)
      throws IOException {
    MemorySegment name = Arena.ofAuto().allocate(SOCKADDR_BYTES + Integer.BYTES, Long.BYTES);
    name.set(JAVA_INT, SOCKADDR_BYTES, SOCKADDR_BYTES);
    int result;
    try {
      result = (int) query.invokeExact(descriptor, name, name.asSlice(SOCKADDR_BYTES));
    } catch (Throwable thrown) {
      throw Libc.unchecked(thrown);
    }
    int family = name.get(JAVA_SHORT, 0);
    if (result != 0 || (family != AF_INET && family != AF_INET6)) {
      return null;
    }
    MemorySegment host = family == AF_INET ? name.asSlice(4, 4) : name.asSlice(8, 16);
    int port = Short.toUnsignedInt(name.get(JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN), 2));
    return new InetSocketAddress(InetAddress.getByAddress(host.toArray(JAVA_BYTE)), port);
  }

  private static MethodHandle transfer(String name, MemoryLayout buffer) {
    return Libc.link(
        name,
        FunctionDescriptor.of(JAVA_LONG, JAVA_INT, buffer, JAVA_LONG, JAVA_INT),
        Linker.Option.captureCallState("errno"),
        Linker.Option.critical(buffer.equals(ADDRESS)));
  }
}
