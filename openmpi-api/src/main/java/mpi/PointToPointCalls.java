package mpi;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.MpiException;
import org.jspecify.annotations.Nullable;

/** The calls of {@link Comm} that pass messages between two ranks, and pack them. */
abstract class PointToPointCalls extends Handle {
  /** Sends, and returns when the buffer may be reused ({@code MPI_Send}). */
  public void send(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      core().send(Buffers.ofMessage(buf, count, type), dest, tag);
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Receives one message ({@code MPI_Recv}). */
  public Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      return new Status(core().recv(Buffers.ofMessage(buf, count, type), source, tag));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Sends a copy, and never waits ({@code MPI_Bsend}). */
  public void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(() -> core().bsend(Buffers.of(buf, count, type), dest, tag));
  }

  /** Sends, and returns when a receive has matched ({@code MPI_Ssend}). */
  public void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(() -> core().ssend(Buffers.of(buf, count, type), dest, tag));
  }

  /** Sends to a receive that is already posted ({@code MPI_Rsend}). */
  public void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(() -> core().rsend(Buffers.of(buf, count, type), dest, tag));
  }

  /** Sends and receives at once. The two may be one buffer ({@code MPI_Sendrecv}). */
  public Status sendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    try {
      cohort.Comm comm = core();
      Buf send = Buffers.apart(sendbuf, sendcount, sendtype, recvbuf);
      Buf recv = Buffers.of(recvbuf, recvcount, recvtype);
      return new Status(comm.sendrecv(send, dest, sendtag, recv, source, recvtag));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Sends a buffer and receives into it ({@code MPI_Sendrecv_replace}). */
  public Status sendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return new Status(
        call(
            () ->
                core()
                    .sendrecvReplace(
                        Buffers.of(buf, count, type), dest, sendtag, source, recvtag)));
  }

  /** Starts a {@link #send} ({@code MPI_Isend}). */
  public Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      return new Request(this, core().isend(Buffers.of(buf, count, type), dest, tag));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts a {@link #recv} ({@code MPI_Irecv}). */
  public Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      return new Request(this, core().irecv(Buffers.of(buf, count, type), source, tag));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts a call of {@link #bSend} ({@code MPI_Ibsend}). */
  public Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return start(() -> core().ibsend(Buffers.of(buf, count, type), dest, tag));
  }

  /** Starts a call of {@link #sSend} ({@code MPI_Issend}). */
  public Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return start(() -> core().issend(Buffers.of(buf, count, type), dest, tag));
  }

  /** Starts a call of {@link #rSend} ({@code MPI_Irsend}). */
  public Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return start(() -> core().irsend(Buffers.of(buf, count, type), dest, tag));
  }

  /** Prepares a call of {@link #send} ({@code MPI_Send_init}). */
  public Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(this, call(() -> core().sendInit(Buffers.of(buf, count, type), dest, tag)));
  }

  /** Prepares a call of {@link #bSend} ({@code MPI_Bsend_init}). */
  public Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        this, call(() -> core().bsendInit(Buffers.of(buf, count, type), dest, tag)));
  }

  /** Prepares a call of {@link #sSend} ({@code MPI_Ssend_init}). */
  public Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        this, call(() -> core().ssendInit(Buffers.of(buf, count, type), dest, tag)));
  }

  /** Prepares a call of {@link #rSend} ({@code MPI_Rsend_init}). */
  public Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        this, call(() -> core().rsendInit(Buffers.of(buf, count, type), dest, tag)));
  }

  /** Prepares a call of {@link #recv} ({@code MPI_Recv_init}). */
  public Prequest recvInit(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Prequest(
        this, call(() -> core().recvInit(Buffers.of(buf, count, type), source, tag)));
  }

  /** Waits for a message and describes it without receiving it ({@code MPI_Probe}). */
  public Status probe(int source, int tag) throws MPIException {
    return new Status(call(() -> core().probe(source, tag)));
  }

  /** Describes a message that has arrived, or returns null ({@code MPI_Iprobe}). */
  public @Nullable Status iProbe(int source, int tag) throws MPIException {
    return call(() -> core().iprobe(source, tag)).map(Status::new).orElse(null);
  }

  /**
   * Packs data at a position of {@code outbuf}, and returns the position after it ({@code
   * MPI_Pack}).
   */
  public int pack(@Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
      throws MPIException {
    return call(() -> (int) Buffers.of(inbuf, incount, type).pack(Buf.of(outbuf), position));
  }

  /**
   * Unpacks data from a position of {@code inbuf}, and returns the position after it ({@code
   * MPI_Unpack}).
   */
  public int unpack(
      byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
      throws MPIException {
    return call(() -> (int) Buffers.of(outbuf, outcount, type).unpack(Buf.of(inbuf), position));
  }

  /**
   * The bytes that {@link #pack} takes, or {@link MPI#UNDEFINED} if no array is that long ({@code
   * MPI_Pack_size}).
   */
  public int packSize(int incount, Datatype type) throws MPIException {
    return call(
        () -> {
          if (incount < 0) {
            throw new MpiException(ErrorClass.COUNT, "packSize: count " + incount + " is negative");
          }
          return Numbers.narrow(incount * Math.min(Datatype.core(type).size(), 1L << 31));
        });
  }
}
