package cohort.internal.collective;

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

  record Receive(int slot, int peer, boolean withinGroup, Region data) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      run.receive(this, kit.receive(slot, run.arguments.context), kit);
      return true;
    }
  }

  /** Stores {@code incoming op operand}, or the reverse, in the receive's data. */
  record ReceiveCombined(Receive receive, Region operand, boolean incomingIsLeft) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      run.receiveCombined(this, kit);
      return true;
    }
  }

  record AwaitSend(int slot) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      return run.awaitSend(kit.send(slot, run.arguments.context));
    }
  }

  record AwaitReceive(int slot) implements Step {
    @Override
    public boolean take(Run run, Kit kit) {
      return run.awaitReceive(kit.receive(slot, run.arguments.context));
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
