package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.internal.transport.EndpointId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What its endpoint's {@link Faults} mean for one context. It is worked out once for each change.
 * Guarded by the endpoint's lock.
 *
 * <p>Its ranks are those of {@link #everyone}: on an intercommunicator both groups, in an order
 * that both know.
 */
public final class Standing {
  private static final Failure REVOKED =
      new Failure(ErrorClass.REVOKED, "the communicator has been revoked; shrink it", null);
  private static final Failure STILLBORN =
      new Failure(ErrorClass.PROC_FAILED, "a rank died before all had made this handle", null);
  private static final Failure SUPERSEDED =
      new Failure(ErrorClass.PROC_FAILED, "a rank died, and validateAll has ended the call", null);

  public final Members everyone;

  /** Where the context's members, and its targets, start. */
  public final int membersStart;

  public final int targetsStart;

  private final Context context;
  private final Faults faults;
  private final BitSet acknowledged = new BitSet();
  private final BitSet dead = new BitSet();
  private final List<Integer> inOrderOfDeath = new ArrayList<>();
  private int faultsSeen;
  private boolean revoked;
  private @Nullable Failure endsNewCollectives;
  private @Nullable Failure endsAllCollectives;
  private @Nullable Failure unacknowledged;

  @SuppressWarnings("ReferenceEquality") // An intracommunicator has one object in both roles.
  Standing(Context context) {
    this.context = context;
    faults = context.endpoint.faults();
    int order = context.members.get(0).compareTo(context.targets.get(0));
    membersStart = order > 0 ? context.targets.size() : 0;
    targetsStart = order < 0 ? context.members.size() : 0;
    if (context.members == context.targets) {
      everyone = context.members;
    } else {
      List<EndpointId> all = new ArrayList<>(context.members.asList());
      all.addAll(targetsStart, context.targets.asList());
      everyone = new Members(all);
    }
  }

  public boolean isRevoked() {
    refresh();
    return revoked;
  }

  public BitSet dead() {
    refresh();
    return (BitSet) dead.clone();
  }

  public List<Integer> inOrderOfDeath() {
    refresh();
    return List.copyOf(inOrderOfDeath);
  }

  public BitSet acknowledged() {
    refresh();
    return (BitSet) acknowledged.clone();
  }

  /** Acknowledges the first deaths, and returns how many are acknowledged now. */
  public int acknowledge(int count) {
    refresh();
    int before = acknowledged.cardinality();
    for (int i = 0; i < Math.min(count, inOrderOfDeath.size()); i++) {
      acknowledged.set(inOrderOfDeath.get(i));
    }
    if (acknowledged.cardinality() != before) {
      faults.changed();
      // Whoever waits next must not be told of a death that has been acknowledged.
      faults.judgePosted();
    }
    return acknowledged.cardinality();
  }

  /**
   * Has collectives go on without ranks that all survivors have agreed on, in a space that all have
   * agreed on too. With no new death, no collective has failed, and nothing changes.
   */
  public void excuse(BitSet agreed, long freshId) {
    Living living =
        new Living(
            Living.among(context.members.size(), membersStart, agreed),
            Living.among(context.targets.size(), targetsStart, agreed));
    Living before = context.living;
    if (before == null ? !agreed.isEmpty() : living.isFewerThan(before)) {
      faults.close(context.collectiveId);
      context.restartCollectives(living, freshId);
      faults.changed();
      faults.judgePosted();
    }
  }

  /** Why nothing can move in one of the context's spaces, or null. */
  @Nullable Failure obstacle(long space, boolean collective) {
    refresh();
    if (revoked) {
      return revocation();
    }
    boolean old = (space & Context.COLLECTIVE) != 0 && space != context.collectiveId;
    return old ? SUPERSEDED : collective ? endsAllCollectives : null;
  }

  /** Why no collective can start, or null. */
  @Nullable Failure refusalOfCollective() {
    refresh();
    return revoked ? revocation() : endsNewCollectives;
  }

  /** What stops a wait for any source, or null. */
  @Nullable Failure unacknowledged() {
    refresh();
    return unacknowledged;
  }

  private Failure revocation() {
    return context.servesHandle ? STILLBORN : REVOKED;
  }

  private void refresh() {
    if (faultsSeen != context.endpoint.faultCount) {
      faultsSeen = context.endpoint.faultCount;
      if (!revoked && faults.revocations.observe(context, everyone)) {
        revoked = true;
      }
      findTheDead();
    }
  }

  private void findTheDead() {
    TreeSet<Long> found = new TreeSet<>();
    for (int rank = 0; rank < everyone.size(); rank++) {
      long death = faults.deathOf(everyone.get(rank).process());
      if (death >= 0) {
        found.add(death << 32 | rank);
      }
    }
    inOrderOfDeath.clear();
    endsNewCollectives = null;
    endsAllCollectives = null;
    unacknowledged = null;
    for (long deathAndRank : found) {
      note((int) deathAndRank, (int) (deathAndRank >>> 32));
    }
  }

  private void note(int rank, int death) {
    dead.set(rank);
    inOrderOfDeath.add(rank);
    boolean isTarget = rank >= targetsStart && rank < targetsStart + context.targets.size();
    int known = rank - (isTarget ? targetsStart : membersStart);
    Living living = context.living;
    if (living != null
        && Arrays.binarySearch(isTarget ? living.targets : living.members, known) < 0) {
      acknowledged.set(rank);
    } else if (endsNewCollectives == null) {
      String side = membersStart == targetsStart ? "" : isTarget ? " remotely" : " in this group";
      endsNewCollectives = Failure.ofDeath(known, side);
      endsAllCollectives = faults.isPastGrace(death) ? endsNewCollectives : null;
    }
    if (unacknowledged == null && isTarget && !acknowledged.get(rank)) {
      unacknowledged = Failure.ofDeath(known, ", and may have been the sender; call ackFailed");
    }
  }
}
