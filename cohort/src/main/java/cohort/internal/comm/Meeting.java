package cohort.internal.comm;

import cohort.Buf;
import cohort.internal.collective.OnBehalf;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;

/**
 * Lets a group talk before it has a communicator, on a context that its members work out from what
 * they all passed. Later calls with the same arguments meet there again, and are told apart by
 * their order, so such a context is never freed: that would drop the next call's messages.
 */
final class Meeting {
  private Meeting() {}

  static Context open(CommHandle parent, long place, Members members) {
    return parent.among(ContextIds.of(place, members), members);
  }

  /** Collective over the members: their communicator, with an id that the first one picks. */
  static CommHandle create(CommHandle parent, String call, long place, Members members) {
    Context meeting = open(parent, place, members);
    long[] id = {ContextIds.fresh(meeting.endpoint.id)};
    try (var _ = new RevocationRelay(parent.context(), meeting)) {
      new OnBehalf(meeting, call).bcast(Buf.of(id), 0);
    }
    return parent.child(meeting.withId(id[0]), null);
  }
}
