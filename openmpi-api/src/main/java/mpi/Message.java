package mpi;

import cohort.ErrorClass;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Holds a message that a matched probe has set aside, until it is received ({@code MPI_Message}).
 */
public final class Message {
  private cohort.@Nullable Message matched;
  private Handle owner = MPI.COMM_WORLD;

  /** A holder with no message. */
  public Message() {}

  /** Whether no message is held. */
  public boolean isNull() {
    return matched == null;
  }

  /** Whether the message is the empty one from {@link MPI#PROC_NULL}. */
  public boolean isNoProc() {
    return matched != null && matched.status().source() == MPI.PROC_NULL;
  }

  /** Waits for a message and holds it ({@code MPI_Mprobe}). */
  public Status mProbe(int source, int tag, Comm comm) throws MPIException {
    return hold(comm.call(() -> comm.core().mprobe(source, tag)), comm);
  }

  /** Holds a message that has arrived; returns null if there is none ({@code MPI_Improbe}). */
  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    return comm.call(() -> comm.core().improbe(source, tag))
        .map(message -> hold(message, comm))
        .orElse(null);
  }

  private Status hold(cohort.Message message, Comm comm) {
    matched = message;
    owner = comm;
    return new Status(message.status());
  }

  /** Receives the message ({@code MPI_Mrecv}). */
  public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return imRecv(buf, count, type).waitStatus();
  }

  /** Starts receiving the message ({@code MPI_Imrecv}). */
  public Request imRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    Request request =
        owner.start(
            () ->
                Errors.present(matched, ErrorClass.REQUEST, "the message")
                    .irecv(Buffers.of(buf, count, type)));
    matched = null;
    return request;
  }

  /** As {@link #imRecv(Object, int, Datatype)}. */
  public Request imRecv(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return imRecv((Object) buf, count, type);
  }
}
