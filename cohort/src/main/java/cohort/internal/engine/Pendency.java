package cohort.internal.engine;

import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a wait still lacks, at one moment.
 *
 * @param all whether it needs all of its items, or any one
 */
public record Pendency(Endpoint endpoint, boolean all, List<Item> items) {
  /**
   * An operation that is not complete, and those of its transfers that no peer has matched.
   *
   * @param purpose what it waits for, in words, where no transfer tells; else empty
   */
  public record Item(Context context, String call, String purpose, List<Transfer> transfers) {}

  /** A send or a receive. The peer is a rank of the context, or the wildcard. */
  public record Transfer(Context context, boolean sending, long space, int peer, int tag) {
    public boolean isCollective() {
      return (space & Context.COLLECTIVE) != 0;
    }
  }

  /** A message that has arrived, and that no receive matches. */
  public record Unmatched(EndpointId sender, long space, int source, int tag, long bytes) {}

  static Pendency of(Goal goal) {
    List<Item> items = new ArrayList<>();
    if (goal instanceof Operation operation) {
      add(operation, items);
    } else if (goal instanceof Requests requests) {
      for (Operation operation : requests.operations) {
        add(operation, items);
      }
    }
    return new Pendency(goal.endpoints()[0], !(goal instanceof Requests some) || some.all, items);
  }

  static Pendency of(Context context, String purpose) {
    return new Pendency(context.endpoint, true, List.of(new Item(context, "", purpose, List.of())));
  }

  /** In no particular order. */
  public static List<Unmatched> unmatchedAt(Endpoint endpoint) {
    List<Unmatched> messages = new ArrayList<>();
    endpoint.lock();
    try {
      for (Arrival arrival : endpoint.matcher.unexpected.all()) {
        messages.add(
            new Unmatched(
                arrival.sender().id,
                arrival.contextId,
                Protocol.source(arrival.envelope),
                Protocol.tag(arrival.envelope),
                arrival.total));
      }
    } finally {
      endpoint.unlock();
    }
    return messages;
  }

  private static void add(@Nullable Operation whole, List<Item> items) {
    if (whole == null || whole.isDone()) {
      return;
    }
    List<Transfer> transfers = new ArrayList<>();
    Endpoint endpoint = whole.endpoint;
    endpoint.lock();
    try {
      List<? extends Operation> candidates =
          whole instanceof Task ? unmatchedOperations(endpoint) : List.of(whole);
      for (Operation part : candidates) {
        if (!isPartOf(part, whole)) {
          continue;
        }
        if (part instanceof Matchable receive && receive.isPosted) {
          int source = Protocol.source(receive.wanted);
          int tag = Protocol.tag(receive.wanted);
          transfers.add(new Transfer(part.context, false, receive.contextId, source, tag));
        } else if (part instanceof Send send) {
          int tag = Protocol.tag(send.envelope);
          transfers.add(new Transfer(part.context, true, send.contextId, send.dest, tag));
        }
      }
      items.add(new Item(whole.context, whole.call, "", transfers));
    } finally {
      endpoint.unlock();
    }
  }

  private static List<Operation> unmatchedOperations(Endpoint endpoint) {
    List<Operation> operations = new ArrayList<>(endpoint.matcher.posted.all());
    operations.addAll(endpoint.sends.all());
    return operations;
  }

  private static boolean isPartOf(Operation part, Operation whole) {
    return part.equals(whole) || (part.listener instanceof Task task && isPartOf(task, whole));
  }
}
