package cohort.internal.job;

import cohort.ErrorClass;
import cohort.internal.job.Message.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A process under Cohort's own launcher. Its thread hears the answers, and the launcher's end. */
final class LaunchedJob implements Job, Runnable, Tether.Carrier {
  private static final int JOIN_MILLIS = 60_000;

  private final Ticket ticket;

  /** The same, but for a spawned process: its launch's, whose rank is that of the first process. */
  private final Ticket place;

  private final int rank;

  /** For a replacement: its kin, and its job's first number among them. Otherwise null and 0. */
  private final @Nullable Kin kin;

  private final int first;
  private final Map<Integer, Recruitment> sponsored = new ConcurrentHashMap<>();
  private final AtomicInteger requests = new AtomicInteger();
  private final @Nullable Tether tether;
  private final Socket socket;
  private final Semaphore answers = new Semaphore(0);
  private volatile List<String> cards = List.of();
  private volatile boolean finished;
  private volatile Inquest.@Nullable Witness rollCalls;

  /** The deaths that no mourner has heard of. Guarded by itself, as is the mourner. */
  private final List<Message> dead = new ArrayList<>();

  private @Nullable Mourner mourner;

  private LaunchedJob(Ticket ticket, Socket socket, List<Message> briefing) {
    Message placed = briefing.isEmpty() ? null : briefing.getLast();
    boolean recruited = briefing.size() > 1;
    kin = recruited ? new Kin(Long.parseLong(briefing.getFirst().text())) : null;
    first = recruited ? briefing.getFirst().number() : 0;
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
        new LaunchedJob(
            ticket, socket, ticket.size() == 0 ? awaitPlace(ticket, socket) : List.of());
    Thread listener = new Thread(job, "cohort-launcher");
    listener.setDaemon(true);
    listener.start();
    return job;
  }

  private static List<Message> awaitPlace(Ticket ticket, Socket socket) {
    try {
      Message.of(Kind.PLACE, ticket.rank(), 0).writeTo(socket.getOutputStream());
      Message answer = Message.readFrom(socket.getInputStream());
      return answer.kind() == Kind.RECRUIT
          ? List.of(answer, Message.readFrom(socket.getInputStream()))
          : List.of(answer);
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
        hear(Message.readFrom(socket.getInputStream()));
      }
    } catch (IOException launcherIsGone) {
      Runtime.getRuntime().halt(1);
    }
  }

  private void hear(Message news) {
    Kind kind = news.kind();
    if (kind == Kind.TETHER && news.number() == 0) {
      tetherToParent().arrived(news.payload());
    } else if (kind == Kind.TETHER || kind == Kind.DISMISS) {
      Recruitment own = news.rank() == first + rank ? sponsored.get(news.number()) : null;
      if (own != null) {
        own.hear(news);
      }
    } else if (kind == Kind.ROLL_CALL || kind == Kind.UNBUFFERED) {
      Inquest.Witness listener = rollCalls;
      if (listener != null && kind == Kind.ROLL_CALL) {
        listener.hearRollCall(news.number());
      } else if (listener != null) {
        listener.failUnbufferedSends(news.text());
      }
    } else if (kind == Kind.DIED) {
      died(news);
    } else if (kind == Kind.PULSE) {
      send(Message.of(Kind.PULSE, ticket.rank(), 0));
    } else {
      if (kind == Kind.CARDS) {
        cards = news.cards();
      }
      finished = kind == Kind.FINISH;
      answers.release();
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

  private void died(Message obituary) {
    if (obituary.number() == first + rank) {
      // The others have given this process up, and it must not come back.
      Runtime.getRuntime().halt(1);
    }
    synchronized (dead) {
      dead.add(obituary);
      mourn();
    }
  }

  private void mourn() {
    if (mourner != null) {
      for (Message obituary : dead) {
        mourner.died(obituary.rank(), obituary.number() - obituary.rank());
      }
      dead.clear();
    }
  }

  @Override
  public boolean reportDeaths(Mourner listener) {
    synchronized (dead) {
      mourner = listener;
      mourn();
    }
    return true;
  }

  @Override
  public void accuse(int process, String reason) {
    try {
      synchronized (socket) {
        Message.of(Kind.DIED, ticket.rank(), process, reason).writeTo(socket.getOutputStream());
      }
    } catch (IOException finishedOrOrphaned) {
      // In the second case this job's thread ends the process.
    }
  }

  @Override
  public OptionalLong givenId() {
    return kin == null ? OptionalLong.empty() : OptionalLong.of(kin.jobAt(first));
  }

  @Override
  public Kin kin(long id) {
    return kin == null ? new Kin(id) : kin;
  }

  /** A keeper starts no replacements. */
  @Override
  public Optional<Recruitment> recruit(Kin of, byte[] order) {
    if (ticket.size() == 0 && kin == null) {
      return Optional.empty();
    }
    int serial = requests.incrementAndGet();
    Recruitment recruitment =
        new Recruitment(ticket.rank(), serial, this::send, () -> sponsored.remove(serial));
    sponsored.put(serial, recruitment);
    ByteBuffer request = ByteBuffer.allocate(Long.BYTES + order.length).putLong(of.firstJob());
    send(new Message(Kind.RECRUIT, ticket.rank(), serial, request.put(order).array()));
    return Optional.of(recruitment);
  }

  @Override
  public void enlist() {
    send(Message.of(Kind.ENLIST, ticket.rank(), 0));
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
