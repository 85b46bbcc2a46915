import java.util.function.IntFunction;

/**
 * What the cases need of an interface, whose requests have type R. A JVM loads one subclass, so the
 * JIT inlines these. Messages go to or come from the shape's peer, and hold one block.
 */
abstract class Calls<R> {
  final Shape shape;
  final IntFunction<R[]> newRequests;

  Calls(Shape shape, IntFunction<R[]> newRequests) {
    this.shape = shape;
    this.newRequests = newRequests;
  }

  abstract double max(double value) throws Exception;

  abstract double sum(double value) throws Exception;

  abstract void send(int block, int tag) throws Exception;

  abstract void recv(int block, int tag) throws Exception;

  abstract R isend(int block, int tag) throws Exception;

  abstract R irecv(int block, int tag, boolean anySource) throws Exception;

  abstract void waitAll(R[] requests) throws Exception;

  abstract void waitAny(R[] requests) throws Exception;

  /** Returns how many it completed. */
  abstract int waitSome(R[] requests) throws Exception;

  /** Makes a datatype of these runs of doubles, and gives a send and a receive of it. */
  abstract Step[] typed(int[] lengths, int[] starts) throws Exception;

  /**
   * A step that is one call or little more, in the shape's form.
   *
   * @throws UnsupportedOperationException if the interface lacks the call
   */
  abstract Step call(String name, int root) throws Exception;
}
