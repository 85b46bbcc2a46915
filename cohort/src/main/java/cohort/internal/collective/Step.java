package cohort.internal.collective;

/**
 * One instruction of a {@link Schedule}. Sends and receives start in a numbered slot of the {@link
 * Kit}, and a later step waits for each.
 */
sealed interface Step {
  /**
   * Starts a send.
   *
   * @param withinGroup whether the peer is a rank of an intercommunicator's own group
   * @param derived whether the data rests on earlier steps, and so is no good once one has failed
   * @param replicas the slot of the packed copy that it shares with other sends, or -1
   */
  record Send(int slot, int peer, boolean withinGroup, Region data, boolean derived, int replicas)
      implements Step {}

  record Receive(int slot, int peer, boolean withinGroup, Region data) implements Step {}

  /** Stores {@code incoming op operand}, or the reverse, in the receive's data. */
  record ReceiveCombined(Receive receive, Region operand, boolean incomingIsLeft) implements Step {}

  record AwaitSend(int slot) implements Step {}

  record AwaitReceive(int slot) implements Step {}

  record ReleaseReplicas(int slot) implements Step {}

  record Copy(Region from, Region to) implements Step {}

  record Combine(Region left, Region right, Region result) implements Step {}
}
