package cohort.internal.tools;

import cohort.Codec;
import cohort.Collectives;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Received;
import cohort.Request;
import cohort.Status;
import cohort.Window;
import cohort.internal.engine.Context;
import cohort.internal.engine.Engine;
import cohort.internal.engine.Requests;
import cohort.internal.tools.Custody.Held;
import cohort.internal.tools.Loans.Loan;
import cohort.internal.tools.Notes.Note;
import cohort.internal.tools.Tool.Rest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows each operation from its start to its end, and checks its buffers and types at both. */
final class Ledger {
  /** What a call does, or a persistent request at each start. Errors go to the context. */
  record Plan(Context context, Usage usage, @Nullable Transfer transfer) {}

  /** A send has a note, and a collective a comparison. */
  private record Started(
      Plan plan, String call, Loan loan, @Nullable Note note, @Nullable Concord concord) {}

  /** A persistent request's plan, and the call that made it. */
  private record Prepared(Plan plan, String call) {}

  /** The calls on a window or a file that complete earlier ones. */
  private static final Pattern COMPLETING =
      Pattern.compile("(unlock|flush(Local)?)(All)?|fence|complete|.*End|free|close");

  private final Numbering numbering;
  private final Notes notes;
  private final Loans loans = new Loans();
  private final Custody custody = new Custody();
  private final Map<Request, Started> started = new ConcurrentHashMap<>();
  private final Map<Object, Prepared> prepared = Collections.synchronizedMap(new WeakHashMap<>());

  Ledger(Engine engine, Numbering numbering) {
    this.numbering = numbering;
    notes = new Notes(engine);
  }

  /** Makes a call on anything but a request. */
  @Nullable Object run(Plan plan, Invocation call, @Nullable Concord concord, Rest rest) {
    Object handle = Objects.requireNonNull(call.target());
    if (call.isPersistent()) {
      Object request = rest.proceed();
      prepared.put(request, new Prepared(plan, call.label()));
      return request;
    } else if (COMPLETING.matcher(call.name()).matches()) {
      List<Held> held = custody.list(handle, partOf(call));
      try {
        return rest.proceed();
      } finally {
        settle(handle, held, plan, call.name());
      }
    } else if (plan.usage.isEmpty() && plan.transfer == null) {
      Object result = rest.proceed();
      if (result instanceof Request request) {
        started.put(request, begin(plan, call.rank(), call.label(), concord, false));
      }
      return result;
    }
    boolean kept = call.target() instanceof Window || call.name().endsWith("Begin");
    Started begun = begin(plan, call.rank(), call.label(), concord, kept || call.isNonblocking());
    Object result = attempt(begun, () -> withStatus(call, rest));
    if (kept) {
      custody.add(handle, partOf(call), begun.loan);
    }
    if (result instanceof Request request) {
      started.put(request, begun);
    } else if (result instanceof Status status) {
      checkTypes(begun, status);
    } else if (result instanceof Received<?> object) {
      checkTypes(begun, new Status(object.source(), object.tag(), 0, false));
      return call.name().equals("recvObject") ? object.value() : object;
    }
    return result;
  }

  /** A window's call names its target. */
  private static int partOf(Invocation call) {
    return call.all(Integer.class).stream().findFirst().orElse(Custody.ALL);
  }

  /** A note is found by its message's envelope, which a plain recvObject would not tell. */
  private static @Nullable Object withStatus(Invocation call, Rest rest) {
    if (!call.name().equals("recvObject") || !(call.target() instanceof Comm comm)) {
      return rest.proceed();
    }
    List<Integer> envelope = call.all(Integer.class);
    return switch (call.arguments().getFirst()) {
      case Class<?> type -> comm.recvObjectWithStatus(type, envelope.get(0), envelope.get(1));
      case Codec<?> codec -> comm.recvObjectWithStatus(codec, envelope.get(0), envelope.get(1));
      case null, default -> rest.proceed();
    };
  }

  /** A blocking call lends nothing. */
  private Started begin(
      Plan plan, int rank, String call, @Nullable Concord concord, boolean lends) {
    Transfer transfer = plan.transfer;
    String origin = origin(rank, transfer == null ? call : transfer.describe(numbering));
    // Partitions are lent one by one.
    Usage usage = transfer != null && transfer.isPartitioned() ? Usage.NONE : plan.usage;
    checkFree(plan, usage, call);
    Loan loan = loans.lend(lends ? usage : Usage.NONE, origin);
    Note note = transfer != null && transfer.sends() ? notes.announce(transfer, origin) : null;
    return new Started(plan, call, loan, note, concord);
  }

  private static String origin(int rank, String what) {
    return "rank " + rank + "'s " + what + " at " + Site.here();
  }

  private void checkFree(Plan plan, Usage usage, String call) {
    Optional<String> owner = loans.ownerOf(usage);
    if (owner.isPresent()) {
      throw plan.context.error(
          ErrorClass.BUFFER,
          call,
          "the buffer at " + Site.here() + " is still in use by " + owner.get());
    }
  }

  private @Nullable Object attempt(Started begun, Rest rest) {
    try {
      return rest.proceed();
    } catch (RuntimeException failed) {
      loans.end(begun.loan);
      if (failed instanceof MpiException error && error.errorClass() == ErrorClass.TYPE) {
        // An object that cannot be encoded is not sent.
        retract(begun);
      }
      throw failed;
    }
  }

  private void retract(Started begun) {
    if (begun.note != null && begun.plan.transfer != null) {
      notes.retract(begun.plan.transfer, begun.note);
    }
  }

  /** Makes a call on one request or on several. */
  @SuppressWarnings("FutureReturnValueIgnored") // The user gets the future.
  @Nullable Object onRequests(Invocation call, Rest rest) {
    String name = call.name();
    List<Request> requests =
        call.target() instanceof Request one ? List.of(one) : call.all(Request.class);
    if (name.equals("start") && !requests.getFirst().isActive()) {
      return start(requests.getFirst(), call, rest);
    } else if (name.startsWith("pready") || name.equals("parrived")) {
      return onPartitions(requests.getFirst(), call, rest);
    }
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
      requests.stream().filter(request -> !request.isActive()).forEach(this::end);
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

  private @Nullable Object start(Request request, Invocation call, Rest rest) {
    Prepared known = prepared.get(request);
    if (known == null) {
      return rest.proceed();
    }
    Started begun = begin(known.plan, call.rank(), known.call, null, true);
    Transfer transfer = known.plan.transfer;
    if (transfer != null && transfer.receives()) {
      lendPartitions(request, begun, IntStream.range(0, transfer.partitions()));
    }
    attempt(begun, rest);
    started.put(request, begun);
    return null;
  }

  /** A partition is the sender's until it is ready, and the receiver's once it has arrived. */
  private @Nullable Object onPartitions(Request request, Invocation call, Rest rest) {
    Started begun = started.get(request);
    Object result = rest.proceed();
    List<Integer> given = call.all(Integer.class);
    if (begun != null && result == null) {
      lendPartitions(
          request,
          begun,
          given.isEmpty()
              ? IntStream.of(call.all(int[].class).getFirst())
              : IntStream.rangeClosed(given.getFirst(), given.getLast()));
    } else if (begun != null && Boolean.TRUE.equals(result)) {
      settle(request, custody.list(request, given.getFirst()), begun.plan, call.name());
    }
    return result;
  }

  private void lendPartitions(Request request, Started begun, IntStream partitions) {
    Transfer transfer = Objects.requireNonNull(begun.plan.transfer);
    partitions.forEach(
        partition -> {
          String origin = "partition " + partition + " of " + begun.loan.origin;
          Usage usage = transfer.usage(partition);
          checkFree(begun.plan, usage, begun.call);
          custody.add(request, partition, loans.lend(usage, origin));
        });
  }

  /** The user knows that the request is complete, or has freed it. */
  private void end(Request request) {
    Started begun = started.remove(request);
    if (begun == null) {
      return;
    }
    custody.add(request, Custody.ALL, begun.loan);
    settle(request, custody.list(request, Custody.ALL), begun.plan, begun.call);
    Optional<Status> outcome = Requests.outcome(request);
    if (outcome.filter(Status::cancelled).isPresent()) {
      retract(begun);
    } else {
      outcome.ifPresent(status -> checkTypes(begun, status));
    }
  }

  /** Ends all the loans, and then throws if the memory of one has changed. */
  private void settle(Object handle, List<Held> ended, Plan plan, String call) {
    List<String> changed = new ArrayList<>();
    for (Held held : ended) {
      if (!loans.end(held.loan())) {
        changed.add(held.loan().origin);
      }
      custody.remove(handle, held);
    }
    if (!changed.isEmpty()) {
      throw plan.context.error(
          ErrorClass.BUFFER,
          call,
          "the buffer of %s was changed before the operation was completed at %s"
              .formatted(changed.getFirst(), Site.here()));
    }
  }

  private void checkTypes(Started begun, Status status) {
    Transfer transfer = begun.plan.transfer;
    if (transfer != null && transfer.receives()) {
      Optional<String> difference = notes.compare(transfer, status);
      if (difference.isPresent()) {
        throw begun.plan.context.error(
            ErrorClass.TYPE, begun.call, begun.loan.origin + " " + difference.get());
      }
    }
  }

  /** Collective: this process's requests that were never completed, and messages never received. */
  List<String> unfinished(Collectives processes) {
    List<String> lines = new ArrayList<>(notes.leftOver(processes));
    started.values().forEach(begun -> lines.add("never completed: " + begun.loan.origin));
    return lines;
  }
}
