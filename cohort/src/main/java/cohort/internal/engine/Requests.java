package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.Request;
import cohort.Request.Completion;
import cohort.Status;
import java.lang.reflect.Proxy;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Waits for, or tests, all or any of several requests, which may be of different endpoints. */
public final class Requests extends Goal {
  /** The handler of a tool's proxy for a request. */
  public interface Wrapper {
    /** Makes a call on several requests, with the library's own in place of the proxies. */
    <T> T around(
        String call, @Nullable Request[] requests, Function<@Nullable Request[], T> library);
  }

  /** Hands a call over to a tool before it has had any effect, at no cost to other calls. */
  @SuppressWarnings("serial") // It never leaves the call.
  public static final class Wrapped extends RuntimeException {
    public final Wrapper wrapper;

    Wrapped(Wrapper wrapper) {
      super(null, null, false, false);
      this.wrapper = wrapper;
    }
  }

  private static final Endpoint[] NONE = {};

  final @Nullable Operation[] operations;
  final boolean all;
  private Endpoint[] endpoints = NONE;
  private boolean anyActive;
  private boolean restartable;

  /** When waiting for all: those before this one are complete. */
  private int settled;

  private Requests(String call, @Nullable Request[] requests, boolean all) {
    this.all = all;
    operations = new Operation[requests.length];
    Set<Endpoint> several = null;
    for (int i = 0; i < requests.length; i++) {
      Operation operation = unwrap(call, requests[i]);
      operations[i] = operation;
      restartable |= requests[i] instanceof RequestView;
      if (operation == null || !operation.isActive()) {
        continue;
      }
      if (!anyActive) {
        anyActive = true;
        endpoints = operation.endpoint.alone;
      } else if (operation.endpoint != endpoints[0]) {
        several = several != null ? several : new LinkedHashSet<>(List.of(endpoints));
        several.add(operation.endpoint);
      }
    }
    if (several != null) {
      endpoints = several.toArray(NONE);
    }
  }

  /** The statuses, or empty if some are incomplete and the call is not to wait. */
  public static Optional<List<Status>> completeAll(
      String call, @Nullable Request[] requests, boolean wait, boolean deactivate) {
    Requests group = new Requests(call, requests, true);
    if (!group.reach(wait)) {
      return Optional.empty();
    }
    Operation failed = null;
    for (Operation operation : group.operations) {
      if (operation == null) {
        continue;
      }
      if (failed == null && operation.isActive() && operation.failure() != null) {
        failed = operation;
      }
      if (deactivate) {
        operation.setActive(false);
      }
    }
    if (failed != null) {
      failed.report(false);
    }
    List<Status> statuses = group.new Statuses();
    return Optional.of(group.restartable ? List.copyOf(statuses) : statuses);
  }

  /** Up to {@code most} of the active requests that are complete. */
  public static List<Completion> completeSome(
      String call, @Nullable Request[] requests, int most, boolean wait, boolean deactivate) {
    for (int i = 0; most == 1 && i < requests.length; i++) {
      Operation operation = unwrap(call, requests[i]);
      if (operation != null && isReportable(operation)) {
        operation.report(deactivate);
        return List.of(new Completion(i, operation.currentStatus()));
      }
    }
    Requests group = new Requests(call, requests, false);
    List<Completion> completions = new ArrayList<>();
    if (!group.anyActive || !group.reach(wait)) {
      return completions;
    }
    for (int i = 0; i < requests.length && completions.size() < most; i++) {
      Operation operation = group.operations[i];
      if (operation != null
          && isReportable(operation)
          && (operation.failure() == null || completions.isEmpty())) {
        operation.report(deactivate);
        completions.add(new Completion(i, operation.currentStatus()));
      }
    }
    return completions;
  }

  /** The status of one of the library's requests, if it has succeeded. It makes no progress. */
  public static Optional<Status> outcome(Request request) {
    Operation operation =
        request instanceof RequestView view ? view.operation : (Operation) request;
    return operation.isDone() && operation.failure() == null
        ? Optional.of(operation.currentStatus())
        : Optional.empty();
  }

  private boolean reach(boolean wait) {
    if (isMet()) {
      return true;
    }
    if (!wait) {
      Waiter.step(endpoints);
      return isMetUnlessStalled();
    }
    for (int i = settled; i < operations.length; i++) {
      Operation operation = operations[i];
      if (operation != null && !operation.isDone()) {
        operation.checkOwner();
      }
    }
    do {
      Waiter.await(this);
    } while (!isMetUnlessStalled());
    return true;
  }

  private boolean isMetUnlessStalled() {
    if (isMet()) {
      return true;
    }
    Operation stalled = stalled();
    if (stalled != null) {
      stalled.checkNotStalled();
    }
    return false;
  }

  private @Nullable Operation stalled() {
    boolean possible = false;
    for (Endpoint endpoint : endpoints) {
      possible |= endpoint.faultCount != 0;
    }
    for (int i = settled; possible && i < operations.length; i++) {
      Operation operation = operations[i];
      if (operation != null && operation.stall != null) {
        return operation;
      }
    }
    return null;
  }

  @Override
  boolean isReached() {
    return isMet() || stalled() != null;
  }

  private boolean isMet() {
    if (all) {
      for (; settled < operations.length; settled++) {
        Operation operation = operations[settled];
        if (operation != null && !operation.isDone()) {
          return false;
        }
      }
      return true;
    }
    for (Operation operation : operations) {
      if (isReportable(operation)) {
        return true;
      }
    }
    return false;
  }

  @Override
  Endpoint[] endpoints() {
    return endpoints;
  }

  @Override
  void watch(@Nullable Thread thread) {
    for (Operation operation : operations) {
      if (operation != null) {
        operation.watch(thread);
      }
    }
  }

  private static boolean isReportable(@Nullable Operation operation) {
    return operation != null && operation.isActive() && operation.isDone();
  }

  private static @Nullable Operation unwrap(String call, @Nullable Request request) {
    Operation operation;
    if (request instanceof Operation plain) {
      operation = plain;
    } else if (request instanceof RequestView view) {
      operation = view.operation;
    } else if (request == null) {
      return null;
    } else if (Proxy.isProxyClass(request.getClass())
        && Proxy.getInvocationHandler(request) instanceof Wrapper wrapper) {
      throw new Wrapped(wrapper);
    } else {
      throw new MpiException(
          ErrorClass.REQUEST,
          call + ": " + request.getClass() + " is not one of Cohort's requests");
    }
    operation.checkNotFreed(call);
    return operation;
  }

  /** Made on demand, since most callers never look. */
  private final class Statuses extends AbstractList<Status> implements RandomAccess {
    @Override
    public Status get(int index) {
      Operation operation = operations[index];
      return operation == null ? Status.EMPTY : operation.currentStatus();
    }

    @Override
    public int size() {
      return operations.length;
    }
  }
}
