package cohort.internal.transport.tcp;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * A second socket to a process on another host, which carries nothing. The kernel sends keepalive
 * probes only on an idle socket, and on one with data in flight it would retry for a quarter of an
 * hour. Probes are answered by the other kernel, so a process that merely pauses is not lost.
 */
final class Sentinel implements Switchboard.Handler {
  private final Connection connection;
  private final SocketChannel channel;

  Sentinel(Connection connection, SocketChannel channel) {
    this.connection = connection;
    this.channel = channel;
  }

  @Override
  public void ready() {
    try {
      // An orderly end is left to the main socket, which may have frames to deliver first.
      if (channel.read(ByteBuffer.allocate(1)) == 0) {
        return;
      }
    } catch (IOException e) {
      connection.broke(e);
    }
    Sockets.close(channel);
  }
}
