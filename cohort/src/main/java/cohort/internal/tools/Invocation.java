package cohort.internal.tools;

import cohort.Buf;
import cohort.Collectives;
import cohort.ParallelFile;
import cohort.Parts;
import cohort.Status;
import cohort.Window;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One call of the public API, with the library's own objects in place of the user's wrappers.
 *
 * @param rank in the job
 * @param chapter the interface that declares the method
 * @param target null for a call on several requests, which are then the arguments
 * @param measured whether profiles and traces should show it
 */
record Invocation(
    int rank,
    Class<?> chapter,
    String name,
    @Nullable Object target,
    List<@Nullable Object> arguments,
    boolean measured) {

  String label() {
    return target instanceof Window
        ? "Window." + name
        : target instanceof ParallelFile ? "File." + name : name;
  }

  <T> List<T> all(Class<T> type) {
    return arguments.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** For a transfer or a collective: whether it only starts an operation. */
  boolean isNonblocking() {
    return name.startsWith("i");
  }

  boolean isPersistent() {
    return name.endsWith("Init");
  }

  /** The bytes that a receive got, or else those of the call's first buffer or single value. */
  @SuppressWarnings("ReferenceEquality") // The marker is one object.
  long bytes(@Nullable Object result) {
    if (name.equals("recv") && result instanceof Status status) {
      return status.bytes();
    }
    for (Object argument : arguments) {
      if (argument instanceof Buf buf && buf != Collectives.IN_PLACE) {
        return buf.bytes();
      } else if (argument instanceof Parts parts) {
        return IntStream.range(0, parts.size()).mapToLong(i -> parts.get(i).bytes()).sum();
      }
    }
    return value().map(Buf::bytes).orElse(0L);
  }

  /** A buffer like the one value that a collective was called on. */
  Optional<Buf> value() {
    if (arguments.isEmpty() || !chapter.isAssignableFrom(Collectives.class)) {
      return Optional.empty();
    }
    return switch (arguments.getFirst()) {
      case Integer _ -> Optional.of(Buf.of(new int[1]));
      case Long _ -> Optional.of(Buf.of(new long[1]));
      case Double _ -> Optional.of(Buf.of(new double[1]));
      case null, default -> Optional.empty();
    };
  }
}
