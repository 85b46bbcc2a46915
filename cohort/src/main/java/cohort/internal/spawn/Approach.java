package cohort.internal.spawn;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.comm.Bridge;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Context;
import cohort.internal.job.Tether;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A leader's way to the other job, which it takes when the bridge first needs it. */
final class Approach implements UnaryOperator<byte[]> {
  private final Supplier<Tether> opener;
  private @Nullable Tether tether;

  private Approach(Supplier<Tether> opener) {
    this.opener = opener;
  }

  /** The opener runs at the leader alone, and what it throws is thrown on every rank. */
  static Approach to(Supplier<Tether> opener) {
    return new Approach(opener);
  }

  /** Collective over the side: the intercommunicator. */
  CommHandle bridge(CommHandle parent, Context side, String call, int leader) {
    try {
      return Bridge.build(parent, side, call, leader, this);
    } catch (RuntimeException e) {
      if (tether != null) {
        tether.cut();
      }
      throw e;
    }
  }

  Tether tether() {
    if (tether == null) {
      try {
        tether = opener.get();
      } catch (MpiException e) {
        throw e;
      } catch (RuntimeException e) {
        // The other ranks wait to hear how it went, and only an MpiException reaches them.
        throw new MpiException(ErrorClass.ARG, e.toString(), e);
      }
    }
    return tether;
  }

  @Override
  public byte[] apply(byte[] offer) {
    return tether().apply(offer);
  }
}
