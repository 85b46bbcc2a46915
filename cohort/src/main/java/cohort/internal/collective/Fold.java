package cohort.internal.collective;

/** Combines operands in rank order, for the algorithms in which one rank takes in many. */
final class Fold {
  private Fold() {}

  /** Up to here, it is cheaper to let all operands land than to receive them one after another. */
  static final long SHORT_BYTES = 1024;

  private static final int AHEAD = ScheduleWriter.WINDOW / 2 - 1;

  /**
   * Combines two or more operands that are all here. It overwrites {@code spare}, which may be the
   * first operand.
   */
  static void landed(Team team, Region[] operands, Region spare, Region out) {
    Region sofar = operands[0];
    for (int i = 1; i < operands.length; i++) {
      Region result = i == operands.length - 1 ? out : spare;
      team.combine(sofar, operands[i], result);
      sofar = result;
    }
  }

  /**
   * Combines this rank's operand with one from each other member, taken downwards round the ring
   * and straight from the transport.
   *
   * @param blocks what to send each member meanwhile, or none
   */
  static void fromAll(Team team, Region own, Region out, Region[] blocks) {
    // The ranks above this one are a second run, unless the order is free.
    boolean twoRuns = !team.isCommutative() && team.me < team.size - 1;
    Region upper = twoRuns ? team.scratch(own.bytes()) : out;
    Region lower = own;
    int sent = 1;
    for (int distance = 1; distance < team.size; distance++) {
      for (; sent < Math.min(blocks.length, distance + AHEAD); sent++) {
        team.send(team.wrap(team.me + sent), blocks[team.wrap(team.me + sent)]);
      }
      int source = team.wrap(team.me - distance);
      if (!twoRuns || source < team.me) {
        team.receiveLeft(source, lower, out);
        lower = out;
      } else if (source == team.size - 1) {
        team.receive(source, upper);
      } else {
        team.receiveLeft(source, upper, upper);
      }
    }
    if (twoRuns) {
      team.combine(lower, upper, out);
    }
  }
}
