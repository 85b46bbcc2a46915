package cohort;

/**
 * A message that a matched probe has set aside, so that no other receive or thread can take it
 * ({@code MPI_Message}). Receive it exactly once.
 */
public interface Message {
  /** The message's source, tag and length. */
  Status status();

  /** Receives the message ({@code MPI_Mrecv}). */
  default Status recv(Buf buf) {
    return irecv(buf).await();
  }

  /** Starts receiving the message ({@code MPI_Imrecv}). */
  Request irecv(Buf buf);
}
