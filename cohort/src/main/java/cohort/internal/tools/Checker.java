package cohort.internal.tools;

import cohort.Message;
import cohort.ProcessFailedException;
import cohort.Request;
import cohort.internal.comm.ErrorCalls;
import cohort.internal.engine.Context;
import cohort.internal.engine.Engine;
import cohort.internal.tools.Ledger.Plan;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the standard leaves undefined into exceptions, for {@code mpirun --check}. It works
 * out what each call will do, has collectives compared, and leaves the rest to its {@link Ledger}.
 */
final class Checker implements Tool {
  private static final int MOST_LINES = 40;

  private final Ledger ledger;
  private final Map<Context, Optional<Forum>> forums = new ConcurrentHashMap<>();

  /** The context of each message from mprobe. */
  private final Map<Object, Context> probed = Collections.synchronizedMap(new WeakHashMap<>());

  Checker(Engine engine, Numbering numbering) {
    ledger = new Ledger(engine, numbering);
  }

  @Override
  public @Nullable Object around(Invocation call, Rest rest) {
    Object target = call.target();
    if (call.chapter() == Message.class) {
      Context context = probed.get(target);
      return context == null ? rest.proceed() : onContext(context, call, rest);
    } else if (target == null || target instanceof Request) {
      return ledger.onRequests(call, rest);
    } else if (target instanceof ErrorCalls<?> handle && !handle.context().isFreed()) {
      return onContext(handle.context(), call, rest);
    }
    return rest.proceed();
  }

  private @Nullable Object onContext(Context context, Invocation call, Rest rest) {
    Transfer transfer = Transfer.of(context, call);
    if (transfer != null) {
      // Only an array of primitives is sent straight from the user's object.
      boolean object = transfer.sends() && transfer.sent() == null;
      Usage usage = object ? Usage.of(call.arguments().getFirst(), null) : transfer.usage();
      return ledger.run(
          new Plan(context, usage, transfer), call, null, () -> Unbuffered.proceed(transfer, rest));
    } else if (call.name().endsWith("mprobe")) {
      Object result = rest.proceed();
      if ((result instanceof Optional<?> some ? some.orElse(null) : result) instanceof Message m) {
        probed.put(m, context);
      }
      return result;
    } else if (Concord.isCollective(call)) {
      return collective(context, call, rest);
    } else if (call.name().matches("free|close|disconnect")) {
      forums.remove(context);
    }
    return ledger.run(new Plan(context, Usage.ofAccess(call), null), call, null, rest);
  }

  private @Nullable Object collective(Context context, Invocation call, Rest rest) {
    Role role = new Role(context, call);
    Usage access = Usage.ofAccess(call);
    Plan plan = new Plan(context, access.isEmpty() ? role.usage() : access, null);
    Forum forum = forums.computeIfAbsent(context, Forum::of).orElse(null);
    // Ranks that go on around the dead may have left different comparisons unfinished.
    if (forum == null || context.living != null) {
      return ledger.run(plan, call, null, rest);
    }
    return forum.inTurn(
        call.name(),
        () -> {
          Concord concord = new Concord(forum, call, role);
          // Any blocking collective may synchronise, so a correct program cannot tell.
          concord.verify(!call.isNonblocking());
          return ledger.run(plan, call, concord, rest);
        });
  }

  @Override
  public void conclude(Debriefing job) {
    List<String> lines;
    try {
      lines = job.gather(ledger.unfinished(job.processes()));
    } catch (ProcessFailedException death) {
      // It leaves work unfinished through no fault of the program's.
      return;
    }
    Map<String, Long> counts =
        lines.stream()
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
