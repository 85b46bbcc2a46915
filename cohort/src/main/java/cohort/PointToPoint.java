package cohort;

import java.util.Optional;

/**
 * Messages between two ranks of a communicator. Messages from one rank to another that could match
 * the same receive are received in the order sent.
 *
 * <p>A tag is any {@code int} from 0 up. A receive may name {@link Comm#ANY_SOURCE} and {@link
 * Comm#ANY_TAG}, and any call may name {@link Comm#PROC_NULL}, which completes at once and moves
 * nothing. A message longer than the receive's buffer fills that buffer and throws with {@link
 * ErrorClass#TRUNCATE}. After any error the communicator still works.
 */
public interface PointToPoint {
  /**
   * Sends, and returns when the buffer may be reused ({@code MPI_Send}). A message of up to 128 KiB
   * does not wait for its receive, until the receiver holds over 4 MiB of this rank's messages.
   */
  void send(Buf buf, int dest, int tag);

  /** Sends, and returns when a receive has matched the message ({@code MPI_Ssend}). */
  void ssend(Buf buf, int dest, int tag);

  /** Sends a copy, and never waits; see {@link SendBuffer} ({@code MPI_Bsend}). */
  default void bsend(Buf buf, int dest, int tag) {
    ibsend(buf, dest, tag).await();
  }

  /** Sends to a receive that is already posted; the same as {@link #send} ({@code MPI_Rsend}). */
  default void rsend(Buf buf, int dest, int tag) {
    send(buf, dest, tag);
  }

  /** Receives one message ({@code MPI_Recv}). */
  Status recv(Buf buf, int source, int tag);

  /** Starts a {@link #send} ({@code MPI_Isend}). */
  Request isend(Buf buf, int dest, int tag);

  /** Starts an {@link #ssend} ({@code MPI_Issend}). */
  Request issend(Buf buf, int dest, int tag);

  /** Starts a {@link #bsend} ({@code MPI_Ibsend}). */
  Request ibsend(Buf buf, int dest, int tag);

  /** Starts an {@link #rsend} ({@code MPI_Irsend}). */
  default Request irsend(Buf buf, int dest, int tag) {
    return isend(buf, dest, tag);
  }

  /** Starts a {@link #recv} ({@code MPI_Irecv}). */
  Request irecv(Buf buf, int source, int tag);

  /** Prepares a {@link #send} ({@code MPI_Send_init}). */
  PersistentRequest sendInit(Buf buf, int dest, int tag);

  /** Prepares an {@link #ssend} ({@code MPI_Ssend_init}). */
  PersistentRequest ssendInit(Buf buf, int dest, int tag);

  /** Prepares a {@link #bsend} ({@code MPI_Bsend_init}). */
  PersistentRequest bsendInit(Buf buf, int dest, int tag);

  /** Prepares an {@link #rsend} ({@code MPI_Rsend_init}). */
  default PersistentRequest rsendInit(Buf buf, int dest, int tag) {
    return sendInit(buf, dest, tag);
  }

  /** Prepares a {@link #recv} ({@code MPI_Recv_init}). */
  PersistentRequest recvInit(Buf buf, int source, int tag);

  /** Sends and receives at once, so that a ring of these cannot deadlock ({@code MPI_Sendrecv}). */
  Status sendrecv(Buf send, int dest, int sendTag, Buf recv, int source, int recvTag);

  /** Starts a {@link #sendrecv} ({@code MPI_Isendrecv}). */
  Request isendrecv(Buf send, int dest, int sendTag, Buf recv, int source, int recvTag);

  /** Sends a buffer and receives into it ({@code MPI_Sendrecv_replace}). */
  default Status sendrecvReplace(Buf buf, int dest, int sendTag, int source, int recvTag) {
    return isendrecvReplace(buf, dest, sendTag, source, recvTag).await();
  }

  /** Starts a {@link #sendrecvReplace} ({@code MPI_Isendrecv_replace}). */
  Request isendrecvReplace(Buf buf, int dest, int sendTag, int source, int recvTag);

  /**
   * Waits for a message and describes it without receiving it ({@code MPI_Probe}). Where another
   * thread could receive it first, use {@link #mprobe}.
   */
  Status probe(int source, int tag);

  /** Describes a message that has arrived, if there is one ({@code MPI_Iprobe}). */
  Optional<Status> iprobe(int source, int tag);

  /** Waits for a message and sets it aside for the caller ({@code MPI_Mprobe}). */
  Message mprobe(int source, int tag);

  /** Sets aside a message that has arrived, if there is one ({@code MPI_Improbe}). */
  Optional<Message> improbe(int source, int tag);

  /** The buffer for this communicator's buffered sends ({@code MPI_Comm_attach_buffer}). */
  SendBuffer sendBuffer();

  /** The buffer for buffered sends on all this rank's communicators ({@code MPI_Buffer_attach}). */
  SendBuffer rankSendBuffer();
}
