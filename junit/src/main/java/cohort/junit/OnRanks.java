package cohort.junit;

import cohort.Comm;
import cohort.Mpi;
import cohort.MpiException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** One run of an {@link MpiTest}. */
final class OnRanks
    implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor {
  /** A report of a hang shows this many stacks at most. */
  private static final int MOST_STACKS = 16;

  private final int ranks;
  private final int timeoutSeconds;
  private final Map<Integer, Thread> unfinished = new ConcurrentSkipListMap<>();

  OnRanks(int ranks, int timeoutSeconds) {
    this.ranks = ranks;
    this.timeoutSeconds = timeoutSeconds;
  }

  @Override
  public String getDisplayName(int invocationIndex) {
    return ranks == 1 ? "1 rank" : ranks + " ranks";
  }

  @Override
  public List<Extension> getAdditionalExtensions() {
    return List.of(this);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Comm.class
        && parameter.getDeclaringExecutable().equals(context.getTestMethod().orElse(null));
  }

  /** Each rank puts its own world in this place. */
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return null;
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext test)
      throws Throwable {
    invocation.skip();
    FutureTask<Boolean> job =
        new FutureTask<>(() -> Mpi.runThreads(ranks, world -> runRank(call, world)), true);
    Thread runner = Thread.ofPlatform().name("mpi-test").daemon().start(job);
    try {
      job.get(timeoutSeconds, TimeUnit.SECONDS);
    } catch (ExecutionException failed) {
      throw firstFailure(Objects.requireNonNull(failed.getCause()));
    } catch (TimeoutException late) {
      throw hang();
    } finally {
      // This stops any ranks that are left, before tear-down methods run.
      runner.interrupt();
      runner.join();
    }
  }

  private void runRank(ReflectiveInvocationContext<Method> call, Comm world) {
    Object[] arguments = call.getArguments().toArray();
    Class<?>[] types = call.getExecutable().getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      arguments[i] = types[i] == Comm.class ? world : arguments[i];
    }
    int rank = world.rank();
    unfinished.put(rank, Thread.currentThread());
    ReflectionSupport.invokeMethod(call.getExecutable(), call.getTarget().orElse(null), arguments);
    unfinished.remove(rank);
  }

  /** The rank's own exception, so that tools show its expected and actual values, or skip it. */
  private static Throwable firstFailure(Throwable ofJob) {
    Throwable ofRank = ofJob.getCause();
    if (!(ofJob instanceof MpiException) || ofRank == null) {
      return ofJob;
    }
    ofRank.addSuppressed(new Note(String.valueOf(ofJob.getMessage())));
    return ofRank;
  }

  private AssertionError hang() {
    AssertionError hang =
        new AssertionError(
            "ranks %s of %d had not finished after %d s"
                .formatted(unfinished.keySet(), ranks, timeoutSeconds));
    unfinished.entrySet().stream()
        .limit(MOST_STACKS)
        .forEach(
            rank ->
                hang.addSuppressed(
                    new Note(
                        "rank " + rank.getKey() + " was here", rank.getValue().getStackTrace())));
    return hang;
  }

  /** Adds a line, and perhaps another thread's stack, to a failure's trace. */
  private static final class Note extends Exception {
    private static final long serialVersionUID = 1;

    Note(String text, StackTraceElement... stack) {
      super(text);
      setStackTrace(stack);
    }
  }
}
