package mpi;

import cohort.Buf;
import cohort.MpiException;
import org.jspecify.annotations.Nullable;

/** The calls of {@link Comm} that pass messages between two ranks. */
abstract class PointToPointCalls {
  private final cohort.@Nullable Comm core;
  private final @Nullable Parcels parcels;

  PointToPointCalls(cohort.@Nullable Comm core) {
    this.core = core;
    parcels = core == null ? null : new Parcels(core);
  }

  final cohort.Comm core() {
    return member(core);
  }

  final Parcels parcels() {
    return member(parcels);
  }

  private static <T> T member(@Nullable T part) {
    if (part == null) {
      throw new MPIException("this rank is not a member of the communicator");
    }
    return part;
  }

  /** Sends, and returns when the buffer may be reused ({@code MPI_Send}). */
  public void Send(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    if (Datatype.isBoxed(type)) {
      Isend(buf, offset, count, type, dest, tag).Wait();
      return;
    }
    try {
      core().send(Buffers.of(buf, offset, count, type), Numbers.peer(dest), Numbers.tag(tag));
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Starts {@link #Send} ({@code MPI_Isend}). */
  public Request Isend(
      @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    return start(SendMode.STANDARD, buf, offset, count, type, dest, tag);
  }

  private Request start(
      SendMode mode,
      @Nullable Object buf,
      int offset,
      int count,
      Datatype type,
      int dest,
      int tag) {
    try {
      cohort.Request started;
      if (Datatype.isBoxed(type)) {
        started = parcels().send(mode, new Slice(buf, offset, count, type), dest, tag);
      } else {
        Buf data = Buffers.of(buf, offset, count, type);
        started = mode.start(core(), data, Numbers.peer(dest), Numbers.tag(tag));
      }
      return new Request(started, type, null);
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Prepares {@link #Send} for many starts ({@code MPI_Send_init}). */
  public Prequest Send_init(
      @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    return new Prequest(() -> Isend(buf, offset, count, type, dest, tag));
  }

  /** Sends, and returns when a receive has matched ({@code MPI_Ssend}). */
  public void Ssend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    Issend(buf, offset, count, type, dest, tag).Wait();
  }

  /** Starts {@link #Ssend} ({@code MPI_Issend}). */
  public Request Issend(
      @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    return start(SendMode.SYNCHRONOUS, buf, offset, count, type, dest, tag);
  }

  /** Prepares {@link #Ssend} for many starts ({@code MPI_Ssend_init}). */
  public Prequest Ssend_init(
      @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    return new Prequest(() -> Issend(buf, offset, count, type, dest, tag));
  }

  /** Sends, and never waits ({@code MPI_Bsend}). */
  public void Bsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    Ibsend(buf, offset, count, type, dest, tag).Wait();
  }

  /** Starts {@link #Bsend} ({@code MPI_Ibsend}). */
  public Request Ibsend(
      @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    return start(SendMode.BUFFERED, buf, offset, count, type, dest, tag);
  }

  /** Prepares {@link #Bsend} for many starts ({@code MPI_Bsend_init}). */
  public Prequest Bsend_init(
      @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    return new Prequest(() -> Ibsend(buf, offset, count, type, dest, tag));
  }

  /** Sends, and expects the receive to be posted ({@code MPI_Rsend}). */
  public void Rsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    Irsend(buf, offset, count, type, dest, tag).Wait();
  }

  /** Starts {@link #Rsend} ({@code MPI_Irsend}). */
  public Request Irsend(
      @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    return Isend(buf, offset, count, type, dest, tag);
  }

  /** Prepares {@link #Rsend} for many starts ({@code MPI_Rsend_init}). */
  public Prequest Rsend_init(
      @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
    return new Prequest(() -> Irsend(buf, offset, count, type, dest, tag));
  }

  /** Receives one message ({@code MPI_Recv}). */
  public Status Recv(
      @Nullable Object buf, int offset, int count, Datatype type, int source, int tag) {
    try {
      return new Status(
          Datatype.isBoxed(type)
              ? receiveObjects(new Slice(buf, offset, count, type), source, tag)
              : core()
                  .recv(
                      Buffers.forReceive(buf, offset, count, type),
                      Numbers.peer(source),
                      Numbers.tag(tag)),
          type);
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  private cohort.Status receiveObjects(Slice target, int source, int tag) {
    return parcels().receive(target, source, tag).await();
  }

  /**
   * Starts {@link #Recv}. Objects are stored by the wait or test that completes it ({@code
   * MPI_Irecv}).
   */
  public Request Irecv(
      @Nullable Object buf, int offset, int count, Datatype type, int source, int tag) {
    try {
      return Datatype.isBoxed(type)
          ? parcels().receive(new Slice(buf, offset, count, type), source, tag)
          : new Request(
              core()
                  .irecv(
                      Buffers.forReceive(buf, offset, count, type),
                      Numbers.peer(source),
                      Numbers.tag(tag)),
              type,
              null);
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** Prepares {@link #Recv} for many starts ({@code MPI_Recv_init}). */
  public Prequest Recv_init(
      @Nullable Object buf, int offset, int count, Datatype type, int source, int tag) {
    return new Prequest(() -> Irecv(buf, offset, count, type, source, tag));
  }

  /** Sends and receives at once. The two buffers may overlap ({@code MPI_Sendrecv}). */
  @SuppressWarnings("ReferenceEquality")
  public Status Sendrecv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag) {
    // The offsets towards the null process often lie outside the array.
    int sent = dest == MPI.PROC_NULL ? 0 : sendcount;
    int wanted = source == MPI.PROC_NULL ? 0 : recvcount;
    if (sendbuf == recvbuf
        && new Slice(sendbuf, sendoffset, sent, sendtype)
            .overlaps(new Slice(recvbuf, recvoffset, wanted, recvtype))) {
      Bsend(sendbuf, sendoffset, sent, sendtype, dest, sendtag);
      return Recv(recvbuf, recvoffset, wanted, recvtype, source, recvtag);
    }
    Request send = Isend(sendbuf, sendoffset, sent, sendtype, dest, sendtag);
    Status status = Recv(recvbuf, recvoffset, wanted, recvtype, source, recvtag);
    send.Wait();
    return status;
  }

  /** Sends a buffer and receives into it ({@code MPI_Sendrecv_replace}). */
  public Status Sendrecv_replace(
      @Nullable Object buf,
      int offset,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag) {
    return Sendrecv(
        buf, offset, count, type, dest, sendtag, buf, offset, count, type, source, recvtag);
  }

  /** Waits for a message, and describes it without receiving it ({@code MPI_Probe}). */
  public Status Probe(int source, int tag) {
    try {
      return new Status(core().probe(Numbers.peer(source), Numbers.tag(tag)));
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /** As {@link #Probe}, but null if no message has arrived ({@code MPI_Iprobe}). */
  public @Nullable Status Iprobe(int source, int tag) {
    try {
      return core().iprobe(Numbers.peer(source), Numbers.tag(tag)).map(Status::new).orElse(null);
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }
}
