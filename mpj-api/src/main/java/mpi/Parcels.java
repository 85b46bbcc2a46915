package mpi;

import cohort.Buf;
import cohort.StandardCodec;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Messages of objects. A receive is posted before their size is known, and a probe must tell their
 * number. So what is matched is a notice with a long for each object, and the objects wait on a
 * private communicator, under a tag that the notice's first long gives.
 */
final class Parcels {
  /** The upper half of a notice's first long. */
  private static final long MARK = 0x4f62_6a73;

  /** With more bytes than this still to be collected, a standard send waits for its receive. */
  private static final long BACKLOG = 8 << 20;

  private static final StandardCodec<Object[]> CODEC = new StandardCodec<>(Object[].class);

  private record Sent(cohort.Request request, int bytes) {}

  private final cohort.Comm notices;
  private final cohort.Comm contents;
  private final Deque<Sent> uncollected = new ArrayDeque<>();

  /** Under {@code --check} a send keeps its mode, and leaves no request to be listed at the end. */
  private volatile boolean checked;

  private long backlog;
  private int nextTicket;

  Parcels(cohort.Comm comm) {
    notices = comm;
    contents = comm.dup();
  }

  cohort.Request send(SendMode mode, Slice data, int dest, int tag) {
    int peer = Numbers.peer(dest);
    int label = Numbers.tag(tag);
    if (dest == MPI.PROC_NULL) {
      return notices.isend(Buf.EMPTY, peer, label);
    }
    byte[] bytes = encode(data.objects());
    long[] notice = new long[data.length()];
    boolean crowded = notice.length > 0 && deposit(bytes, peer, notice);
    boolean waits = mode == SendMode.SYNCHRONOUS || (mode == SendMode.STANDARD && crowded);
    return (checked ? mode : waits ? SendMode.SYNCHRONOUS : SendMode.BUFFERED)
        .start(notices, Buf.of(notice), peer, label);
  }

  /** Fills in the notice, and returns whether too much is waiting. */
  private synchronized boolean deposit(byte[] bytes, int peer, long[] notice) {
    int ticket = nextTicket++ & Integer.MAX_VALUE;
    notice[0] = MARK << 32 | ticket;
    if (ticket == 0) {
      cohort.Tools.Setting check = contents.session().settings().get("cohort.check");
      checked = check != null && check.value().equals(true);
    }
    cohort.Request request = contents.isend(Buf.of(bytes), peer, ticket);
    if (checked) {
      request.free();
      return false;
    }
    uncollected.add(new Sent(request, bytes.length));
    backlog += bytes.length;
    // A few for each that is added, in rotation, so that one slow receiver hides no others.
    for (int i = backlog > BACKLOG ? 64 : 2; i > 0 && !uncollected.isEmpty(); i--) {
      Sent sent = uncollected.remove();
      if (sent.request.test().isPresent()) {
        backlog -= sent.bytes;
      } else {
        uncollected.add(sent);
      }
    }
    return backlog > BACKLOG;
  }

  Request receive(Slice target, int source, int tag) {
    long[] notice = new long[target.length()];
    cohort.Request request = notices.irecv(Buf.of(notice), Numbers.peer(source), Numbers.tag(tag));
    return new Request(request, target.type(), status -> collect(notice, status, target));
  }

  private void collect(long[] notice, cohort.Status status, Slice target) {
    if (status.bytes() == 0) {
      return;
    }
    if (notice[0] >>> 32 != MARK) {
      throw new MPIException(
          "the message from rank "
              + status.source()
              + " was not sent as MPI."
              + target.type().base);
    }
    cohort.Message message = contents.mprobe(status.source(), (int) notice[0]);
    byte[] bytes = new byte[(int) message.status().bytes()];
    message.recv(Buf.of(bytes));
    target.fill(decode(bytes));
  }

  void close() {
    contents.close();
  }

  static byte[] encode(Object[] objects) {
    try {
      return CODEC.encode(objects);
    } catch (IOException e) {
      throw new MPIException("an object cannot be serialized", e);
    }
  }

  static Object[] decode(byte[] bytes) {
    try {
      return CODEC.decode(bytes);
    } catch (IOException | ClassNotFoundException e) {
      throw new MPIException("an object cannot be deserialized", e);
    }
  }
}
