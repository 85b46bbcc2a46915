package cohort.internal.collective;

import cohort.internal.data.Plan;
import cohort.internal.data.Scratch;
import cohort.internal.data.Span;
import cohort.internal.engine.Combiner;
import cohort.internal.engine.Context;
import cohort.internal.engine.Receive;
import cohort.internal.engine.Send;
import cohort.internal.transport.Replicas;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a running schedule works with, each thing made on first use and then reused by later calls.
 */
final class Kit {
  /** More scratch memory than this is not kept between calls. */
  private static final long MOST_KEPT_BYTES = 64 << 20;

  /** The scratch memory, as bytes. */
  final Span scratch = new Span();

  /** The operands of a local step. */
  final Span left = new Span();

  final Span right = new Span();
  final Span result = new Span();

  private final Scratch memory = new Scratch();
  private @Nullable Send[] sends = {};
  private @Nullable Receive[] receives = {};
  private @Nullable Combiner[] combiners = {};
  private @Nullable Replicas[] replicas = {};

  void reserve(long bytes) {
    if (bytes > scratch.bytes()) {
      memory.lend(scratch, Plan.BYTES, bytes);
    }
  }

  void trim() {
    if (scratch.bytes() > MOST_KEPT_BYTES) {
      scratch.clear();
      memory.release();
    }
  }

  Send send(int slot, Context context) {
    if (slot >= sends.length) {
      sends = Arrays.copyOf(sends, 2 * slot + 1);
    }
    Send send = sends[slot];
    if (send == null) {
      send = new Send(context, "a collective");
      sends[slot] = send;
    }
    return send;
  }

  Receive receive(int slot, Context context) {
    if (slot >= receives.length) {
      receives = Arrays.copyOf(receives, 2 * slot + 1);
      combiners = Arrays.copyOf(combiners, receives.length);
    }
    Receive receive = receives[slot];
    if (receive == null) {
      receive = new Receive(context, "a collective");
      receives[slot] = receive;
    }
    return receive;
  }

  /** For the receive of that slot. */
  Combiner combiner(int slot) {
    Combiner combiner = combiners[slot];
    if (combiner == null) {
      combiner = new Combiner();
      combiners[slot] = combiner;
    }
    return combiner;
  }

  Replicas replicas(int slot) {
    if (slot >= replicas.length) {
      replicas = Arrays.copyOf(replicas, 2 * slot + 1);
    }
    Replicas shared = replicas[slot];
    if (shared == null) {
      shared = new Replicas();
      replicas[slot] = shared;
    }
    return shared;
  }
}
