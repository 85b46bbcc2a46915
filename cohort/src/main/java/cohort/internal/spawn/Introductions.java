package cohort.internal.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.comm.Bridge;
import cohort.internal.comm.ContextIds;
import cohort.internal.engine.Claim;
import cohort.internal.engine.Context;
import cohort.internal.engine.Engine;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Members;
import cohort.internal.job.Tether;
import cohort.internal.os.Host;
import cohort.internal.transport.Card;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.memory.MemoryTransport;
import cohort.internal.transport.tcp.Listening;
import cohort.internal.transport.tcp.TcpTransport;
import java.io.IOException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in connecting two groups that know each other's cards. If all share memory and
 * the leaders have a tether, nothing more is said. Otherwise each rank gives its leader its TCP
 * address and secret, the leaders trade those, and each tells its side.
 *
 * <p>What is said is text: a line for each rank with its job, process, secret and address; or
 * {@link #FAILURE}, an error code and a reason.
 */
final class Introductions {
  private static final String FAILURE = "!";

  private final Dynamics dynamics;
  private final Engine engine;
  private final Bridge.Crossing crossing;
  private final Set<ProcessId> everyone = new HashSet<>();
  private final Context side;

  /** Fails on a revocation or any death in the group: a rank that has met one may never speak. */
  private final Context talk;

  private @Nullable Tether tether;

  Introductions(Dynamics dynamics, Bridge.Crossing crossing) {
    this.dynamics = dynamics;
    this.crossing = crossing;
    engine = dynamics.engine;
    for (Members members : List.of(crossing.side().members, crossing.remote())) {
      for (EndpointId member : members.asList()) {
        everyone.add(member.process());
      }
    }
    side = crossing.side().withId(ContextIds.of(crossing.id(), "bond"));
    side.holdEndpoint();
    side.setErrorHandler(null);
    talk = crossing.side().view(ContextIds.of(crossing.id(), "talk"), side.targets);
    talk.setErrorHandler(null);
  }

  /** Collective over both groups. */
  Claim bind() {
    Bond bond = new Bond(dynamics, crossing, side);
    // Kin are in no bond, and stay until they die.
    Set<ProcessId> strangers = new HashSet<>();
    for (EndpointId member : crossing.remote().asList()) {
      if (member.process().job() != engine.process.job()) {
        strangers.add(member.process());
      }
    }
    dynamics.guests.admit(strangers, crossing.cards());
    // One that has died already would stay a guest for good.
    engine.deaths.all().forEach(dynamics.guests::mourn);
    boolean amongKin = everyone.stream().allMatch(dynamics::isKin);
    try {
      boolean leads = side.rank == crossing.leader();
      if (leads && crossing.trade() instanceof Approach approach) {
        tether = approach.tether();
      }
      if (!shareMemory() || !(crossing.trade() instanceof Approach)) {
        String own = shareMemory() ? "" : ownLine();
        learn(leads ? lead(own) : follow(own));
      }
      if (amongKin) {
        return doWithoutBond();
      }
    } catch (MpiException e) {
      if (tether != null) {
        tether.cut();
      }
      bond.abandon();
      // The error handler has seen a setback already.
      MpiException setback = crossing.setback();
      throw setback != null
          ? setback
          : crossing.side().error(e.errorClass(), crossing.call(), Failure.detailOf(e), e);
    }
    return bond.establish(tether);
  }

  private Claim doWithoutBond() {
    if (tether != null) {
      tether.part();
    }
    side.free();
    return () -> {};
  }

  private boolean shareMemory() {
    // Every card is tested, this process's too, so that all ranks come to one answer.
    String host = engine.directory.card(engine.process).host();
    for (ProcessId process : everyone) {
      Card card = engine.directory.card(process);
      if (!card.host().equals(host) || !card.addresses().containsKey(MemoryTransport.NAME)) {
        return false;
      }
    }
    return true;
  }

  private String ownLine() {
    try {
      TcpTransport tcp = tcp();
      ProcessId self = engine.process;
      String secret = HexFormat.of().formatHex(tcp.secret());
      return self.job() + " " + self.rank() + " " + secret + " " + tcp.address() + "\n";
    } catch (IOException | IllegalArgumentException e) {
      return failure(ErrorClass.OTHER, "cannot listen for TCP on " + Host.name() + ": " + e);
    }
  }

  private TcpTransport tcp() throws IOException {
    boolean otherHosts = Ports.spanNetworks(engine, everyone);
    synchronized (dynamics) {
      if (engine.transports().getLast() instanceof TcpTransport running) {
        if (otherHosts) {
          running.listenForOtherHosts(engine.settings);
        }
        return running;
      }
      TcpTransport started = dynamics.network.start(new Listening(engine.settings, otherHosts));
      engine.add(started);
      return started;
    }
  }

  private String follow(String own) {
    try {
      Bridge.tell(talk, crossing.leader(), 0, own.getBytes(UTF_8)).await();
      return new String(Bridge.hear(talk, crossing.leader(), 0), UTF_8);
    } catch (MpiException e) {
      // The others may get their bond, and must not wait for this rank when they part.
      side.revoke();
      throw e;
    }
  }

  /** Whatever goes wrong on this side, the other leader is told, and both end alike. */
  private String lead(String own) {
    String all = gather(own);
    try {
      if (tether == null) {
        tether = dynamics.ports.meet(crossing.trade(), Ports.spanNetworks(engine, everyone));
      }
      // The line break keeps the message from being empty, which would be a goodbye.
      String theirs = new String(tether.apply((all + "\n").getBytes(UTF_8)), UTF_8);
      all =
          joined(
              all, theirs.startsWith(FAILURE) ? theirs.strip() + ", in the other group" : theirs);
      if (all.startsWith(FAILURE) && !(crossing.trade() instanceof Approach)) {
        // A cut could overtake the reason, and would pass for the end of this job.
        tether.part();
      }
    } catch (MpiException e) {
      all = joined(all, failure(e));
    }
    byte[] verdict = all.getBytes(UTF_8);
    for (int rank : followers()) {
      Failure.unlessGone(() -> Bridge.tell(talk, rank, 0, verdict).await());
    }
    return all;
  }

  private String gather(String own) {
    MpiException setback = crossing.setback();
    if (setback != null) {
      return failure(setback);
    }
    String all = own;
    try {
      for (int rank : followers()) {
        all = joined(all, new String(Bridge.hear(talk, rank, 0), UTF_8));
      }
      return all;
    } catch (MpiException e) {
      return failure(e);
    }
  }

  private int[] followers() {
    return IntStream.range(0, side.members.size()).filter(rank -> rank != side.rank).toArray();
  }

  private static String failure(MpiException error) {
    return failure(error.errorClass(), Failure.detailOf(error));
  }

  private static String failure(ErrorClass errorClass, String reason) {
    return FAILURE + errorClass.code() + " " + reason;
  }

  private static String joined(String one, String other) {
    return one.startsWith(FAILURE) ? one : other.startsWith(FAILURE) ? other : one + other;
  }

  private void learn(String all) {
    if (all.startsWith(FAILURE)) {
      String[] codeAndReason = all.substring(FAILURE.length()).split(" ", 2);
      throw new MpiException(
          ErrorClass.ofCode(Integer.parseInt(codeAndReason[0])).orElse(ErrorClass.OTHER),
          codeAndReason[1].strip());
    }
    for (String line : all.split("\n", -1)) {
      if (!line.isEmpty() && engine.transports().getLast() instanceof TcpTransport tcp) {
        String[] fields = line.split(" ", 4);
        ProcessId process = new ProcessId(Long.parseLong(fields[0]), Integer.parseInt(fields[1]));
        if (process.job() != engine.process.job()) {
          tcp.introduce(process, fields[3], HexFormat.of().parseHex(fields[2]));
        }
      }
    }
  }
}
