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

  final Members members;
  final int bytes;

  /** Null if the schedule cannot be rewritten. */
  final Instruction @Nullable [] instructions;

  private final Map<Region, Integer> scratchRegisters = new HashMap<>();
  private boolean fits = true;

  WordProgram(Members members, int bytes, Schedule schedule) {
    this.members = members;
    this.bytes = bytes;
    List<Instruction> list = new ArrayList<>();
    List<Step> unawaited = new ArrayList<>();
    for (Step step : schedule.steps) {
      translate(step, list, unawaited);
    }
    instructions = fits && unawaited.isEmpty() ? list.toArray(new Instruction[0]) : null;
  }

  int registers() {
    return INCOMING + 1 + scratchRegisters.size();
  }

  @SuppressWarnings("IfChainToSwitch") // A switch on types takes tens of milliseconds to link.
  private void translate(Step step, List<Instruction> list, List<Step> unawaited) {
    if (step instanceof Step.Send send) {
      list.add(
          new Instruction(Kind.SEND, send.peer(), register(send.data()), 0, 0, send.derived()));
    } else if (step instanceof Step.Receive || step instanceof Step.ReceiveCombined) {
      unawaited.add(step);
    } else if (step instanceof Step.AwaitReceive await) {
      receive(await.slot(), list, unawaited);
    } else if (step instanceof Step.Copy copy) {
      list.add(new Instruction(Kind.COPY, 0, register(copy.from()), 0, register(copy.to()), false));
    } else if (step instanceof Step.Combine combine) {
      list.add(combine(register(combine.left()), register(combine.right()), combine.result()));
    }
  }

  /** A receive happens where it is awaited, so those from one peer must be awaited in order. */
  private void receive(int slot, List<Instruction> list, List<Step> unawaited) {
    int index = 0;
    while (receiveOf(unawaited.get(index)).slot() != slot) {
      index++;
    }
    Step step = unawaited.remove(index);
    Step.Receive receive = receiveOf(step);
    for (Step earlier : unawaited.subList(0, index)) {
      fits &= receiveOf(earlier).peer() != receive.peer();
    }
    if (step instanceof Step.ReceiveCombined combined) {
      int operand = register(combined.operand());
      list.add(new Instruction(Kind.RECEIVE, receive.peer(), 0, 0, INCOMING, false));
      list.add(
          combined.incomingIsLeft()
              ? combine(INCOMING, operand, receive.data())
              : combine(operand, INCOMING, receive.data()));
    } else {
      list.add(
          new Instruction(Kind.RECEIVE, receive.peer(), 0, 0, register(receive.data()), false));
    }
  }

  private static Step.Receive receiveOf(Step step) {
    return step instanceof Step.ReceiveCombined combined ? combined.receive() : (Step.Receive) step;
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
