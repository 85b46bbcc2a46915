package cohort.internal.tools;

import cohort.Comm;
import cohort.ParallelFile;
import cohort.Window;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Context;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Engine;
import cohort.internal.engine.Pendency;
import cohort.internal.engine.Pendency.Item;
import cohort.internal.engine.Pendency.Transfer;
import cohort.internal.engine.Pendency.Unmatched;
import cohort.internal.engine.Waits;
import cohort.internal.job.Standing;
import cohort.internal.job.Standing.Entry;
import cohort.internal.job.Standing.State;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts one process's waits into words. */
record Testimony(Engine engine, Numbering numbering) {
  private static final int MOST_TRANSFERS = 3;
  private static final int MOST_HINTS = 3;
  private static final int LONGEST_NAME = 100;

  private int rankOf(EndpointId id) {
    return numbering.rankOf(id);
  }

  /** A user's name for something, fit for one line. */
  static String tidy(String name) {
    return name.substring(0, Math.min(name.length(), LONGEST_NAME)).replaceAll("\\p{Cntrl}", " ");
  }

  /** The first send of a wait that only the check holds up, if there is one. */
  Optional<Item> unbuffered(Pendency pendency) {
    return pendency.items().stream()
        .filter(item -> engine.checked && Unbuffered.CALLS.contains(item.call()))
        .findFirst();
  }

  static String nameOf(Context context) {
    Object owner = context.owner();
    if (owner instanceof Forum forum) {
      return nameOf(forum.subject);
    } else if (owner != null && !(owner instanceof Comm)) {
      return owner instanceof Window
          ? "a window"
          : owner instanceof ParallelFile ? "a file" : "a session";
    }
    String name = owner instanceof CommHandle comm ? comm.label() : "";
    return name.isEmpty() ? "an unnamed communicator of " + context.members.size() : tidy(name);
  }

  Entry describe(Waits.Wait wait) {
    Pendency pendency = wait.pendency();
    Site site = Site.of(wait.thread());
    List<Transfer> direct =
        pendency.items().stream()
            .flatMap(item -> item.transfers().stream())
            .filter(transfer -> !transfer.isCollective())
            .toList();
    boolean single = direct.size() == 1 && peerOf(direct.getFirst()) >= 0;
    List<String> parts = new ArrayList<>();
    for (Item item : pendency.items()) {
      List<Transfer> own = item.transfers().stream().filter(each -> !each.isCollective()).toList();
      String on = "on " + nameOf(item.context());
      own.forEach(transfer -> parts.add(describe(transfer, single) + " " + on));
      if (!item.purpose().isEmpty()) {
        parts.add(item.purpose() + " " + on);
      } else if (own.isEmpty()) {
        parts.add(site.call().matches("(a?wait|get).*") ? "for " + item.call() + " " + on : on);
      }
    }
    String what = String.join("; ", parts.subList(0, Math.min(parts.size(), MOST_TRANSFERS)));
    if (parts.size() > MOST_TRANSFERS) {
      what += "; and " + (parts.size() - MOST_TRANSFERS) + " more";
    }
    return new Entry(
        rankOf(pendency.endpoint().id),
        unbuffered(pendency).isPresent() ? State.UNBUFFERED : State.WAITING,
        (site.call() + " " + what).strip() + ", at " + site.place(),
        single ? peerOf(direct.getFirst()) : Standing.NO_RANK,
        needs(pendency),
        hints(pendency.endpoint(), direct));
  }

  private int peerOf(Transfer transfer) {
    return transfer.peer() < 0
        ? Standing.NO_RANK
        : rankOf(transfer.context().targets.get(transfer.peer()));
  }

  private String describe(Transfer transfer, boolean single) {
    int rank = peerOf(transfer);
    String peer =
        transfer.peer() < 0
            ? "any rank"
            : single ? Standing.PEER : "rank " + (rank < 0 ? transfer.peer() : rank);
    return (transfer.sending() ? "to " : "from ")
        + peer
        + (rank >= 0 && rank != transfer.peer() ? " (there " + transfer.peer() + ")" : "")
        + (transfer.tag() == Comm.ANY_TAG ? " with any tag" : " with tag " + transfer.tag());
  }

  private List<BitSet> needs(Pendency pendency) {
    Set<BitSet> needs = new LinkedHashSet<>();
    BitSet anyOne = new BitSet();
    boolean known = true;
    for (Item item : pendency.items()) {
      known &= !item.transfers().isEmpty();
      for (Transfer transfer : item.transfers()) {
        BitSet able = able(transfer);
        known &= !able.isEmpty();
        needs.add(able);
        anyOne.or(able);
      }
    }
    return pendency.all() ? List.copyOf(needs) : known ? List.of(anyOne) : List.of();
  }

  /** The ranks that could match a transfer; none if that is not known. */
  private BitSet able(Transfer transfer) {
    Context context = transfer.context();
    BitSet ranks = new BitSet();
    boolean any = transfer.peer() < 0;
    for (EndpointId id :
        any ? context.targets.asList() : List.of(context.targets.get(transfer.peer()))) {
      if (rankOf(id) < 0) {
        return new BitSet();
      }
      if (!any || !id.equals(context.endpoint.id)) {
        ranks.set(rankOf(id));
      }
    }
    return ranks;
  }

  private List<String> hints(Endpoint endpoint, List<Transfer> transfers) {
    List<Transfer> receives =
        transfers.stream().filter(each -> !each.sending()).limit(MOST_TRANSFERS).toList();
    return Pendency.unmatchedAt(endpoint).stream()
        .filter(
            message ->
                (message.space() & Context.COLLECTIVE) == 0 && !Mailbox.owns(message.space()))
        .flatMap(message -> receives.stream().flatMap(receive -> hint(receive, message).stream()))
        .distinct()
        .limit(MOST_HINTS)
        .toList();
  }

  /** A message that differs from what a receive wants in just one respect. */
  private Optional<String> hint(Transfer receive, Unmatched message) {
    boolean space = message.space() == receive.space();
    boolean tag = receive.tag() == Comm.ANY_TAG || receive.tag() == message.tag();
    boolean source =
        receive.peer() < 0
            || receive.context().targets.get(receive.peer()).address().equals(message.sender());
    if ((space ? 0 : 1) + (tag ? 0 : 1) + (source ? 0 : 1) != 1) {
      return Optional.empty();
    }
    int sender = rankOf(message.sender());
    return Optional.of(
        "holds a message of %d bytes from rank %d with tag %d, but wants another %s"
            .formatted(
                message.bytes(),
                sender < 0 ? message.source() : sender,
                message.tag(),
                !tag ? "tag" : !source ? "source" : "communicator"));
  }
}
