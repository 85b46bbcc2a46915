package cohort.internal.job;

import cohort.ErrorClass;
import cohort.internal.job.Message.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Proxy;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A process under Cohort's own launcher. Its thread hears the answers, and the launcher's end. */
final class LaunchedJob implements Job, Runnable, Tether.Carrier {
  private static final int JOIN_MILLIS = 60_000;

  private final Ticket ticket;

  /** The same, but for a spawned process: its launch's, whose rank is that of the first process. */
  private final Ticket place;

  private final int rank;
  private final @Nullable Tether tether;
  private final Socket socket;
  private final Semaphore answers = new Semaphore(0);
  private volatile List<String> cards = List.of();
  private volatile boolean finished;
  private volatile Inquest.@Nullable Witness rollCalls;

  /** Guarded by itself, as is the listener. */
  private final List<Integer> dead = new ArrayList<>();

  private @Nullable IntConsumer mourner;

  private LaunchedJob(Ticket ticket, Socket socket, @Nullable Message placed) {
    place = placed == null ? ticket : Ticket.decode(placed.text());
    rank = placed == null ? ticket.rank() : place.rank() + ticket.rank();
    tether = placed != null && placed.number() == 1 ? new Tether(this, ErrorClass.SPAWN) : null;
    this.ticket = ticket;
    this.socket = socket;
  }

  static Job join(Ticket ticket) {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.connect(Ticket.addressOf(ticket.port()));
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(JOIN_MILLIS);
      Handshake.asCaller(ticket.secret())
          .complete(socket.getInputStream(), socket.getOutputStream());
      Message.of(Kind.JOIN, ticket.rank(), 0).writeTo(socket.getOutputStream());
      Message.readFrom(socket.getInputStream());
      socket.setSoTimeout(0);
    } catch (ConnectException | EOFException e) {
      throw cannotJoin(ticket, "mpirun has ended, or another process has joined as this rank", e);
    } catch (IOException e) {
      throw cannotJoin(ticket, e.getMessage(), e);
    }
    LaunchedJob job =
        new LaunchedJob(ticket, socket, ticket.size() == 0 ? awaitPlace(ticket, socket) : null);
    Thread listener = new Thread(job, "cohort-launcher");
    listener.setDaemon(true);
    listener.start();
    return job;
  }

  private static Message awaitPlace(Ticket ticket, Socket socket) {
    try {
      Message.of(Kind.PLACE, ticket.rank(), 0).writeTo(socket.getOutputStream());
      return Message.readFrom(socket.getInputStream());
    } catch (IOException e) {
      throw cannotJoin(ticket, "the process that launched it has ended", e);
    }
  }

  private static IllegalStateException cannotJoin(
      Ticket ticket, @Nullable String why, IOException cause) {
    return new IllegalStateException(
        "rank " + ticket.rank() + " cannot join mpirun over loopback: " + why, cause);
  }

  /** Ends with the job's last message, since a thread in a read delays the JVM's exit. */
  @Override
  public void run() {
    try (socket) {
      while (!finished) {
        Message answer = Message.readFrom(socket.getInputStream());
        if (answer.kind() == Kind.TETHER) {
          tetherToParent().arrived(answer.payload());
          continue;
        }
        if (answer.kind() == Kind.ROLL_CALL || answer.kind() == Kind.UNBUFFERED) {
          Inquest.Witness listener = rollCalls;
          if (listener != null && answer.kind() == Kind.ROLL_CALL) {
            listener.hearRollCall(answer.number());
          } else if (listener != null) {
            listener.failUnbufferedSends(answer.text());
          }
          continue;
        }
        if (answer.kind() == Kind.CARDS) {
          cards = answer.cards();
        }
        if (answer.kind() == Kind.DIED) {
          died(answer.number());
          continue;
        }
        finished = answer.kind() == Kind.FINISH;
        answers.release();
      }
    } catch (IOException launcherIsGone) {
      Runtime.getRuntime().halt(1);
    }
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return place.size();
  }

  @Override
  public int appNumber() {
    return place.appNumber();
  }

  @Override
  public int universeSize() {
    return place.universeSize();
  }

  @Override
  public List<String> exchange(String card) {
    send(Message.of(Kind.CARDS, ticket.rank(), 0, card));
    answers.acquireUninterruptibly();
    return cards;
  }

  /** A spawned process's ticket has no size, and its keeper holds no inquest. */
  @Override
  public boolean attendRollCalls(Inquest.Witness listener) {
    rollCalls = listener;
    return ticket.size() > 0;
  }

  @Override
  public void tell(Standing standing) {
    if (ticket.size() == 0) {
      return;
    }
    try {
      Message message =
          new Message(Kind.ROLL_CALL, ticket.rank(), standing.round(), standing.encode());
      synchronized (socket) {
        message.writeTo(socket.getOutputStream());
      }
    } catch (IOException closed) {
      // The job has finished, or the listener is about to notice that the launcher is gone.
    }
  }

  @Override
  public byte[] secret() {
    return place.secret().clone();
  }

  private void died(int rank) {
    if (rank == rank()) {
      // The others have given this process up, and it must not come back.
      Runtime.getRuntime().halt(1);
    }
    synchronized (dead) {
      dead.add(rank);
      if (mourner != null) {
        mourner.accept(rank);
      }
    }
  }

  @Override
  public boolean reportDeaths(IntConsumer listener) {
    synchronized (dead) {
      mourner = listener;
      dead.forEach(listener::accept);
    }
    return true;
  }

  @Override
  public void accuse(int rank, String reason) {
    try {
      synchronized (socket) {
        Message.of(Kind.DIED, ticket.rank(), rank, reason).writeTo(socket.getOutputStream());
      }
    } catch (IOException finishedOrOrphaned) {
      // In the second case this job's thread ends the process.
    }
  }

  @Override
  public synchronized void finish() {
    if (!finished) {
      send(Message.of(Kind.FINISH, ticket.rank(), 0));
      answers.acquireUninterruptibly();
    }
  }

  @Override
  public void abort(int status, String reason) {
    System.out.flush();
    System.err.flush();
    if (finished) {
      System.err.println(reason.stripTrailing());
    } else {
      send(Message.of(Kind.ABORT, ticket.rank(), Jobs.exitStatus(status), reason));
      Jobs.awaitKill();
    }
    Jobs.halt(status);
  }

  @Override
  public boolean hasParent() {
    return tether != null;
  }

  @Override
  public Tether tetherToParent() {
    return Objects.requireNonNull(tether);
  }

  @Override
  public void send(byte[] toParent) {
    send(new Message(Kind.TETHER, ticket.rank(), 0, toParent));
  }

  private void send(Message message) {
    try {
      synchronized (socket) {
        message.writeTo(socket.getOutputStream());
      }
    } catch (IOException launcherIsGone) {
      Runtime.getRuntime().halt(1);
    }
  }
}
