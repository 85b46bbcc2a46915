package cohort.internal.collective;

import cohort.internal.engine.Members;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A schedule whose every region is one whole value, rewritten for registers so that a {@link
 * WordRun} can take it. It sends and receives exactly what the schedule does.
 */
final class WordProgram {
  static final int INPUT = 0;
  static final int RESULT = 1;

  /** Takes a message's word on its way into a combination. */
  private static final int INCOMING = 2;

  enum Kind {
    SEND,
    RECEIVE,
    COPY,
    COMBINE
  }

  /** Sends or copies {@code left}; receives, copies or combines into {@code target}. */
  record Instruction(Kind kind, int peer, int left, int right, int target, boolean derived) {}

  final Collective collective;
  final Members members;
  final int bytes;

  /** Null if the schedule cannot be rewritten. */
  final Instruction @Nullable [] instructions;

  private final Map<Region, Integer> scratchRegisters = new HashMap<>();
  private boolean fits = true;

  WordProgram(Collective collective, Members members, int bytes, Schedule schedule) {
    this.collective = collective;
    this.members = members;
    this.bytes = bytes;
    List<Instruction> list = new ArrayList<>();
    List<Step.Receive> unawaited = new ArrayList<>();
    for (Step step : schedule.steps) {
      translate(step, list, unawaited);
    }
    instructions = fits && unawaited.isEmpty() ? list.toArray(new Instruction[0]) : null;
  }

  int registers() {
    return INCOMING + 1 + scratchRegisters.size();
  }

  @SuppressWarnings("IfChainToSwitch") // A switch on types takes tens of milliseconds to link.
  private void translate(Step step, List<Instruction> list, List<Step.Receive> unawaited) {
    if (step instanceof Step.Send send) {
      list.add(
          new Instruction(Kind.SEND, send.peer(), register(send.data()), 0, 0, send.derived()));
    } else if (step instanceof Step.Receive receive) {
      unawaited.add(receive);
    } else if (step instanceof Step.AwaitReceive await) {
      receive(await.receive(), list, unawaited);
    } else if (step instanceof Step.Copy copy) {
      list.add(new Instruction(Kind.COPY, 0, register(copy.from()), 0, register(copy.to()), false));
    } else if (step instanceof Step.Combine combine) {
      list.add(combine(register(combine.left()), register(combine.right()), combine.result()));
    }
  }

  /** A receive happens where it is awaited, so those from one peer must be awaited in order. */
  private void receive(Step.Receive receive, List<Instruction> list, List<Step.Receive> unawaited) {
    int index = 0;
    for (; unawaited.get(index).slot() != receive.slot(); index++) {
      fits &= unawaited.get(index).peer() != receive.peer();
    }
    unawaited.remove(index);
    Region other = receive.operand();
    if (other != null) {
      int operand = register(other);
      list.add(new Instruction(Kind.RECEIVE, receive.peer(), 0, 0, INCOMING, false));
      list.add(
          receive.incomingIsLeft()
              ? combine(INCOMING, operand, receive.data())
              : combine(operand, INCOMING, receive.data()));
    } else {
      list.add(
          new Instruction(Kind.RECEIVE, receive.peer(), 0, 0, register(receive.data()), false));
    }
  }

  private Instruction combine(int left, int right, Region result) {
    return new Instruction(Kind.COMBINE, 0, left, right, register(result), false);
  }

  private int register(Region region) {
    fits &= region.bytes() == bytes;
    if (region.space() != Region.Space.SCRATCH) {
      return region.space() == Region.Space.SEND ? INPUT : RESULT;
    }
    for (Region other : scratchRegisters.keySet()) {
      fits &= other.equals(region) || !other.overlaps(region);
    }
    int fresh = registers();
    Integer known = scratchRegisters.putIfAbsent(region, fresh);
    return known != null ? known : fresh;
  }
}
