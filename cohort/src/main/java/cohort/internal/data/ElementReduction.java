package cohort.internal.data;

/** A user's function on whole elements in their own layout, which overwrites its right operand. */
final class ElementReduction extends Reduction {
  private final Typed type;
  private final Operator.Function function;

  ElementReduction(Typed type, Operator.Function function, boolean commutative) {
    super(commutative, false);
    this.type = type;
    this.function = function;
  }

  /** Never streamed, so the ranges are the whole spans. */
  @Override
  void combine(
      Span left, long leftAt, Span right, long rightAt, Span result, long resultAt, long length) {
    Span in = hasLayout(left) ? left : temporaryCopy(left, length);
    boolean direct = hasLayout(result) && !result.startsWith(in);
    Span inout = direct ? result : temporaryCopy(right, length);
    if (direct && !(hasLayout(right) && result.startsWith(right))) {
      Span.copy(right, 0, result, 0, length);
    }
    function.apply(in.base, in.origin(), inout.base, inout.origin(), length / type.plan.size, type);
    if (!direct) {
      Span.copy(inout, 0, result, 0, length);
    }
  }

  private boolean hasLayout(Span span) {
    Plan plan = type.plan;
    return span.plan() == plan || (span.isDense() && plan.dense && plan.first == 0);
  }

  private Span temporaryCopy(Span source, long length) {
    Span copy = new Span();
    Scratch.lendOnce(copy, type.plan, length / type.plan.size);
    Span.copy(source, 0, copy, 0, length);
    return copy;
  }
}
