package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.internal.job.Message;
import cohort.internal.job.Message.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The processes of one launch. It belongs to the {@link Keeper}'s deciding thread. */
final class Brood {
  private static final int NOT_STARTED = 127;
  private static final int KILLED = 137;
  private static final int PATIENCE_MILLIS = 5_000;

  final int id;
  final JobPlan plan;

  /** What the hosts have said that the family has not yet heard. */
  final List<Message> unheard = new ArrayList<>();

  private final Keeper keeper;
  private final Collection<Host> hosts;
  private final LineMerger lines = new LineMerger(PATIENCE_MILLIS);

  /** Standard output and then standard error, for each process. */
  private final List<LineMerger.Source> sources = new ArrayList<>();

  private final Map<Integer, Integer> statuses = new HashMap<>();
  private @Nullable Family family;
  private Outcome outcome = Outcome.SUCCESS;
  private int waiting;
  private int hostsDone;
  private boolean ending;

  Brood(Keeper keeper, int id, Order order, RemoteShell shell) {
    this.keeper = keeper;
    this.id = id;
    plan = order.plan();
    for (int rank = 0; rank < plan.size(); rank++) {
      sources.add(lines.add(stream(Output.STDOUT), new byte[0]));
      sources.add(lines.add(stream(Output.STDERR), new byte[0]));
    }
    hosts = Host.allOf(plan, shell, order.parents(), this::report).values();
  }

  void start() {
    hosts.forEach(Host::start);
  }

  void join(Family united) {
    family = united;
  }

  /** Whether every process waits in its init. */
  boolean isWaiting() {
    return waiting == plan.size();
  }

  /** Whether the parent's end is this launch's end. */
  boolean isTied() {
    return family == null || family.isTied();
  }

  boolean isEnding() {
    return ending;
  }

  void send(Message message) {
    for (Host host : hosts) {
      host.send(message);
    }
  }

  /** Takes a message of the parent. */
  void obey(Message order) {
    if (order.kind() == Kind.END) {
      kill();
    } else if (family != null) {
      family.fromParent(order);
    }
  }

  /** Ends the processes, with the others of their job, and blames nobody. */
  void kill() {
    if (family != null) {
      family.end(Outcome.KILLED);
    } else {
      end(Outcome.KILLED);
    }
  }

  /** The first outcome stands, unless it is success. */
  void end(Outcome how) {
    outcome = outcome.equals(Outcome.SUCCESS) ? how : outcome;
    if (!ending) {
      ending = true;
      send(
          Message.of(
              Kind.END, Message.NOBODY, how.equals(Outcome.SUCCESS) ? Host.SPARE_CHILDREN : 0));
    }
  }

  /** Runs on the hosts' threads, so that slow output holds up its writer but no decision. */
  private void report(Message event) {
    try {
      if (event.kind() == Kind.OUTPUT) {
        sources.get(2 * event.rank() + event.number() - Output.STDOUT).write(event.payload());
        return;
      }
      if (event.kind() == Kind.DONE) {
        lines.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("the keeper's streams never fail", e);
    }
    keeper.post(() -> accept(event));
  }

  private void accept(Message event) {
    switch (event.kind()) {
      case DONE -> {
        if (++hostsDone == hosts.size()) {
          keeper.ended(id, farewell(), outcome);
        }
        return;
      }
      case PLACE -> waiting++;
      case EXITED -> statuses.put(event.rank(), event.number());
      default -> {}
    }
    unheard.add(event);
    if (family != null) {
      family.catchUp();
    }
    if (event.kind() == Kind.FAILED) {
      end(new Outcome(event.number(), event.text()));
    } else if (statuses.size() == plan.size()) {
      end(Outcome.SUCCESS);
    }
  }

  /** The job's status, each process's, and then the reason. */
  private Message farewell() {
    byte[] reason = outcome.reason().getBytes(UTF_8);
    ByteBuffer payload = ByteBuffer.allocate(plan.size() * Integer.BYTES + reason.length);
    int unknown = outcome.status() == NOT_STARTED ? NOT_STARTED : KILLED;
    for (int rank = 0; rank < plan.size(); rank++) {
      payload.putInt(statuses.getOrDefault(rank, unknown));
    }
    return new Message(Kind.DONE, id, outcome.status(), payload.put(reason).array());
  }

  private OutputStream stream(int descriptor) {
    return new OutputStream() {
      @Override
      public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        keeper.print(id, descriptor, Arrays.copyOfRange(bytes, offset, offset + length));
      }
    };
  }
}
