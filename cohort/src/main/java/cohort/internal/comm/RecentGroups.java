package cohort.internal.comm;

import cohort.internal.engine.Members;
import org.jspecify.annotations.Nullable;

/**
 * The members of one endpoint's latest communicators. Collectives keep their schedules by the
 * identity of a {@link Members}, so a communicator that takes over an equal one starts with them.
 *
 * <p>Needs no lock: a {@link Members} is immutable, and a lost store only costs a later match.
 */
final class RecentGroups {
  private static final int SLOT_BITS = 5;

  private final @Nullable Members[] slots = new Members[1 << SLOT_BITS];

  /** Members equal to these: the ones seen before, if they are still here. */
  Members share(Members members) {
    int slot = (members.asList().hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    Members known = slots[slot];
    if (known != null && known.asList().equals(members.asList())) {
      return known;
    }
    slots[slot] = members;
    return members;
  }
}
