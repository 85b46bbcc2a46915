package cohort.internal.comm;

import cohort.Buf;
import cohort.Comm;
import cohort.Info;
import cohort.internal.collective.OnBehalf;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Every rank's colour and key, on both sides of an intercommunicator: what a split exchanges. */
final class Census {
  /**
   * The colour of a rank that joins no part. Odd, unlike the colours that {@link ContextIds} makes.
   */
  static final long NONE = -1;

  private final CommHandle parent;
  private final long color;

  /** A colour and a key for each rank. */
  private final long[] table;

  /** Where each side's ranks start in the table. */
  private final int localStart;

  private final int remoteStart;

  /** Collective. */
  Census(CommHandle parent, String call, long color, int key) {
    this.parent = parent;
    this.color = color;
    Context context = parent.context();
    if (CommHandle.isInter(context)) {
      boolean first = comesFirst(context);
      localStart = first ? 0 : context.targets.size();
      remoteStart = first ? context.members.size() : 0;
      Context both = bothSides(parent, first);
      try (var _ = new RevocationRelay(context, both)) {
        table = gather(both, call, color, key);
      } finally {
        both.free();
      }
    } else {
      localStart = 0;
      remoteStart = 0;
      table = gather(context, call, color, key);
    }
  }

  /** An order of an intercommunicator's sides that both agree on without a word. */
  static boolean comesFirst(Context context) {
    return context.members.get(0).compareTo(context.targets.get(0)) < 0;
  }

  /** The parent's next child, as an intracommunicator of both its sides. */
  static Context bothSides(CommHandle parent, boolean localFirst) {
    Context context = parent.context();
    List<EndpointId> all = new ArrayList<>(context.targets.asList());
    all.addAll(localFirst ? 0 : all.size(), context.members.asList());
    Context both = parent.among(context.nextId(), new Members(all));
    if (context.living != null) {
      Members first = localFirst ? context.members : context.targets;
      both.living = context.living.merged(localFirst, first.size());
    }
    return both;
  }

  private static long[] gather(Context all, String call, long color, int key) {
    long[] table = new long[2 * all.members.size()];
    // A collective leaves the slots of ranks that are known to be dead untouched.
    Arrays.fill(table, NONE);
    new OnBehalf(all, call).allgather(Buf.of(new long[] {color, key}), Buf.of(table));
    return table;
  }

  /** Whether all ranks passed the same colour. */
  boolean isUniform() {
    for (int i = 0; i < table.length; i += 2) {
      if (table[i] != color) {
        return false;
      }
    }
    return true;
  }

  long localColor(int rank) {
    return table[2 * (localStart + rank)];
  }

  long remoteColor(int rank) {
    return table[2 * (remoteStart + rank)];
  }

  /** The parent's next child: the communicator of this rank's colour. */
  Optional<Comm> part(Info knownHints) {
    Context context = parent.context();
    long id = Context.mix(context.nextId(), color);
    if (color == NONE) {
      return Optional.empty();
    }
    Members local = select(context.members, localStart);
    Members remote = CommHandle.isInter(context) ? select(context.targets, remoteStart) : local;
    return remote.size() == 0
        ? Optional.empty()
        : Optional.of(
            parent.child(parent.between(id, local, remote), null).startWithHints(knownHints));
  }

  private Members select(Members side, int start) {
    long[] keysAndRanks = new long[side.size()];
    int count = 0;
    for (int rank = 0; rank < side.size(); rank++) {
      int row = 2 * (start + rank);
      if (table[row] == color) {
        keysAndRanks[count++] = table[row + 1] << 32 | rank;
      }
    }
    Arrays.sort(keysAndRanks, 0, count);
    int[] ranks = new int[count];
    for (int i = 0; i < count; i++) {
      ranks[i] = (int) keysAndRanks[i];
    }
    return side.select(ranks);
  }
}
