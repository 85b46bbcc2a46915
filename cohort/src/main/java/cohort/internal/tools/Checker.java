package cohort.internal.tools;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Message;
import cohort.MpiException;
import cohort.PointToPoint;
import cohort.Request;
import cohort.Status;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Context;
import cohort.internal.engine.Requests;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns what the standard leaves undefined into exceptions, for {@code mpirun --check}. */
final class Checker implements Tool {
  private static final int MOST_LINES = 40;

  /** A request that has started. A transfer has a checksum, and a collective a comparison. */
  private record Started(
      String origin, @Nullable Transfer transfer, long checksum, @Nullable Concord concord) {}

  private final Testimony names;
  private final Notes notes;
  private final Map<Context, Context> comparisons = new ConcurrentHashMap<>();
  private final Map<Request, Started> started = new ConcurrentHashMap<>();

  /** What a persistent request does each time, and the context of a message from mprobe. */
  private final Map<Object, Transfer> prepared = Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<Object, Context> probed = Collections.synchronizedMap(new WeakHashMap<>());

  Checker(Testimony names) {
    this.names = names;
    notes = new Notes(names);
  }

  @Override
  public @Nullable Object around(Invocation call, Rest rest) {
    if (call.target() instanceof CommHandle comm && !comm.context().isFreed()) {
      return onCommunicator(comm, call, rest);
    } else if (call.chapter() == Message.class) {
      Context context = probed.get(call.target());
      return transfer(call, context == null ? null : Transfer.of(context, call), rest);
    } else if (call.target() == null) {
      return onRequests(call.all(Request.class), call, rest);
    } else if (call.target() instanceof Request request) {
      return call.name().equals("start") && !request.isActive()
          ? start(request, call, rest)
          : onRequests(List.of(request), call, rest);
    }
    return follow(rest.proceed(), call, null);
  }

  @SuppressWarnings("ReferenceEquality") // An intracommunicator has one object in both roles.
  private @Nullable Object onCommunicator(CommHandle comm, Invocation call, Rest rest) {
    Context context = comm.context();
    if (call.chapter() == PointToPoint.class) {
      Object result = transfer(call, Transfer.of(context, call), unbuffered(comm, call, rest));
      if ((result instanceof Optional<?> some ? some.orElse(null) : result)
              instanceof Message message
          && call.name().endsWith("mprobe")) {
        probed.put(message, context);
      }
      return result;
    } else if (call.name().equals("free") || call.name().equals("close")) {
      comparisons.remove(context);
    } else if (Concord.isCollective(call)
        && context.targets == context.members
        // A revocation would not reach the comparison, and ranks that repair do differ.
        && !context.endpoint.engine.deaths.areTolerated()) {
      Concord concord =
          new Concord(comparisons.computeIfAbsent(context, Checker::shadow), call, Site.here());
      // Any blocking collective may synchronise, so a correct program cannot tell.
      concord.verify(!call.name().startsWith("i"));
      return follow(rest.proceed(), call, concord);
    }
    return follow(rest.proceed(), call, null);
  }

  private static Context shadow(Context context) {
    Context shadow = context.withId(Context.mix(~context.id, Toolbox.NOTES));
    shadow.letGoOfEndpoint();
    return shadow;
  }

  /** A standard send may wait for its receive. Here it always does, and a hang then shows. */
  private static Rest unbuffered(Comm comm, Invocation call, Rest rest) {
    if (call.arguments().size() != 3 || !(call.arguments().getFirst() instanceof Buf buf)) {
      return rest;
    }
    int dest = call.all(Integer.class).getFirst();
    int tag = call.all(Integer.class).getLast();
    return switch (call.name()) {
      case "send" ->
          () -> {
            comm.ssend(buf, dest, tag);
            return null;
          };
      case "isend" -> () -> comm.issend(buf, dest, tag);
      case "sendInit" -> () -> comm.ssendInit(buf, dest, tag);
      default -> rest;
    };
  }

  private @Nullable Object transfer(Invocation call, @Nullable Transfer transfer, Rest rest) {
    if (transfer == null) {
      return follow(rest.proceed(), call, null);
    } else if (call.name().endsWith("Init")) {
      Object request = rest.proceed();
      prepared.put(request, transfer);
      return request;
    }
    Started begun = begin(call, transfer);
    Object result = rest.proceed();
    if (result instanceof Request request) {
      started.put(request, begun);
    } else if (result instanceof Status status) {
      checkTypes(transfer, status, begun.origin);
    }
    return result;
  }

  private @Nullable Object start(Request request, Invocation call, Rest rest) {
    Started begun = begin(call, prepared.get(request));
    rest.proceed();
    started.put(request, begun);
    return null;
  }

  private Started begin(Invocation call, @Nullable Transfer transfer) {
    String what = transfer == null ? call.label() : transfer.describe(names);
    String origin = "rank " + call.rank() + "'s " + what + " at " + Site.here();
    if (transfer == null) {
      return new Started(origin, null, 0, null);
    }
    for (Started earlier : started.values()) {
      if (earlier.transfer != null && transfer.clashesWith(earlier.transfer)) {
        throw transfer.error(
            ErrorClass.BUFFER,
            "the buffer at " + Site.here() + " is still in use by " + earlier.origin);
      }
    }
    Buf sent = transfer.sent();
    long checksum = sent == null ? 0 : Contents.checksum(sent, sent.bytes());
    if (sent != null) {
      notes.announce(transfer.context(), transfer.dest(), transfer.tag(), sent, checksum, origin);
    }
    return new Started(origin, transfer, checksum, null);
  }

  /** Keeps track of any request that a call has started. */
  private @Nullable Object follow(
      @Nullable Object result, Invocation call, @Nullable Concord concord) {
    if (result instanceof Request request
        && request.isActive()
        && !call.name().endsWith("mprobe")) {
      started.put(request, new Started(begin(call, null).origin, null, 0, concord));
    }
    return result;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The user gets the future.
  private @Nullable Object onRequests(List<Request> requests, Invocation call, Rest rest) {
    String name = call.name();
    for (Request request : requests) {
      Started begun = started.get(request);
      if (begun != null && begun.concord != null) {
        begun.concord.verify(name.equals("await") || name.equals("awaitAll") || name.equals("get"));
      }
    }
    Object result;
    try {
      result = rest.proceed();
    } catch (MpiException failed) {
      requests.stream().filter(request -> !request.isActive()).forEach(started::remove);
      throw failed;
    }
    if (result instanceof CompletableFuture<?> future) {
      return future.whenComplete((_, _) -> end(requests.getFirst()));
    }
    for (Request request : requests) {
      if (!request.isActive()
          || (name.startsWith("peek") && Requests.outcome(request).isPresent())) {
        end(request);
      }
    }
    return result;
  }

  /** The user knows that the request is complete, or has freed it. */
  private void end(Request request) {
    Started begun = started.remove(request);
    Status status = Requests.outcome(request).orElse(null);
    if (begun == null || begun.transfer == null || status == null) {
      return;
    }
    Transfer transfer = begun.transfer;
    Buf sent = transfer.sent();
    if (sent != null && status.cancelled()) {
      notes.retract(
          transfer.context(), transfer.dest(), transfer.tag(), begun.checksum, begun.origin);
    }
    checkTypes(transfer, status, begun.origin);
    if (sent != null
        && !transfer.call().endsWith("Replace")
        && Contents.isReadable(sent)
        && Contents.checksum(sent, sent.bytes()) != begun.checksum) {
      throw transfer.error(
          ErrorClass.BUFFER,
          "the buffer of "
              + begun.origin
              + " was changed before the request was completed at "
              + Site.here());
    }
  }

  private void checkTypes(Transfer transfer, Status status, String origin) {
    Buf received = transfer.received();
    if (received != null && !status.cancelled()) {
      Optional<String> difference = notes.compare(transfer.context(), status, received);
      if (difference.isPresent()) {
        throw transfer.error(ErrorClass.TYPE, origin + " " + difference.get());
      }
    }
  }

  @Override
  public void conclude(Debriefing job) {
    List<String> own = new ArrayList<>(notes.leftOver(job.processes()));
    started.values().forEach(begun -> own.add("never completed: " + begun.origin));
    Map<String, Long> counts =
        job.gather(own).stream()
            .collect(Collectors.groupingBy(line -> line, TreeMap::new, Collectors.counting()));
    if (!counts.isEmpty()) {
      System.err.println(
          counts.entrySet().stream()
              .limit(MOST_LINES)
              .map(
                  line ->
                      line.getKey()
                          + (line.getValue() > 1 ? " (" + line.getValue() + " times)" : ""))
              .collect(
                  Collectors.joining(
                      "\n  ",
                      "cohort: the check found unfinished work\n  ",
                      counts.size() > MOST_LINES
                          ? "\n  " + (counts.size() - MOST_LINES) + " more"
                          : "")));
    }
  }

  @Override
  public String toString() {
    return "check";
  }
}
