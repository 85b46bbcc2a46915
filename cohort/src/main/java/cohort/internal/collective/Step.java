package cohort.internal.collective;

import org.jspecify.annotations.Nullable;

/**
 * One instruction of a {@link Schedule}. Sends and receives start in a numbered slot of the {@link
 * Kit}, and a later step waits for each.
 */
sealed interface Step {
  /**
   * Returns false if the step has to wait, and must then be taken again. As a virtual call, it
   * keeps the JIT from compiling all of the engine into one loop, and again for each new kind of
   * step.
   */
  boolean take(Run run, Kit kit);

  /**
   * Starts a send.
   *
   * @param withinGroup whether the peer is a rank of an intercommunicator's own group
   * @param derived whether the data rests on earlier steps, and so is no good once one has failed
   * @param replicas the slot of the packed copy that it shares with other sends, or -1
   */
  record Send(int slot, int peer, boolean withinGroup, Region data, boolean derived, int replicas)
      implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      run.send(this, kit);
      return true;
    }
  }

  /**
   * Starts a receive, though only when the run is about to wait: most messages have come by then,
   * and need no queue.
   *
   * @param operand if given, the data becomes {@code incoming op operand}, or the reverse
   */
  record Receive(
      int slot,
      int peer,
      boolean withinGroup,
      Region data,
      @Nullable Region operand,
      boolean incomingIsLeft)
      implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      return true;
    }
  }

  record AwaitSend(int slot) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      return run.awaitSend(kit.send(slot, run.arguments.context), kit);
    }
  }

  /** Waits for the receive that is the step at {@code index}. */
  record AwaitReceive(Receive receive, int index) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      return run.awaitReceive(this, kit);
    }
  }

  record ReleaseReplicas(int slot) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      kit.replicas(slot).release();
      return true;
    }
  }

  record Copy(Region from, Region to) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      run.work(this, kit);
      return true;
    }
  }

  record Combine(Region left, Region right, Region result) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      run.work(this, kit);
      return true;
    }
  }
}
