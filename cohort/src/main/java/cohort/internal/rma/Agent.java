package cohort.internal.rma;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import cohort.internal.engine.Knocks;
import cohort.internal.engine.Receive;
import cohort.internal.engine.Send;
import cohort.internal.engine.Task;
import cohort.internal.engine.Watch;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Carries out, at a target, the orders of origins that cannot reach its part or its lock words
 * themselves. It runs on whichever thread makes progress, under the endpoint's lock.
 */
final class Agent implements Knocks.Server {
  /** The answers to STILLNESS other than a wait's number. */
  static final long MOVING = -1;

  private static final long[] NOTHING = {};
  private static final String CALL = "serving a window";

  final Exposure memory;

  /** Whether this rank has closed the window. */
  volatile boolean closed;

  private final Context context;
  private final Region region;
  private final long ownWord;
  private final Thread creator = Thread.currentThread();
  private final Map<Integer, Desk> desks = new HashMap<>();
  private final Pieces pieces = new Pieces();
  private final Span data = new Span();

  Agent(Context context, Region region, long ownWord, Exposure memory) {
    this.context = context;
    this.region = region;
    this.ownWord = ownWord;
    this.memory = memory;
  }

  @Override
  public void knocked(int source, long words) {
    Desk desk = desks.computeIfAbsent(source, Desk::new);
    desk.lengths.add((int) words);
    if (desk.isDone()) {
      desk.startLocked();
    }
  }

  /** Those who may hold a word that this rank keeps: by their marks, or by this agent's books. */
  private long[] holders(int word) {
    BitSet found = new BitSet();
    region.addMarked(word, found);
    long locks =
        word != LockWords.WINDOW
            ? -1
            : LockMode.SHARED.field | LockMode.EXCLUSIVE.field | LockMode.GATE;
    for (Desk desk : desks.values()) {
      if ((desk.added[word == LockWords.WINDOW ? 0 : 1] & locks) != 0) {
        found.set(desk.origin);
      }
    }
    return found.toLongArray();
  }

  private enum Stage {
    IDLE,
    ORDERED,
    FILLED
  }

  /** Serves one origin's orders one at a time, which keeps its accumulates in order. */
  private final class Desk extends Task {
    final int origin;
    final ArrayDeque<Integer> lengths = new ArrayDeque<>();

    /** All that the origin has added to the window's lock word and to this part's. */
    final long[] added = new long[2];

    private final Receive receive = new Receive(Agent.this.context, CALL);
    private final Send reply = new Send(Agent.this.context, CALL);
    private long[] order = NOTHING;
    private Stage stage = Stage.IDLE;
    private int status;

    Desk(int origin) {
      super(Agent.this.context, CALL);
      this.origin = origin;
      reply.promised = true;
    }

    @Override
    protected void rewind() {}

    @Override
    protected boolean advance() {
      if (stage == Stage.IDLE) {
        return takeNext();
      }
      reply.data.clear();
      if (stage == Stage.ORDERED && receive.failure() != null) {
        // The origin has died, and half an order must not be carried out.
        stage = Stage.IDLE;
        return takeNext();
      }
      if (stage == Stage.ORDERED) {
        status = tryOrder();
        if (order[Orders.KIND] == Orders.LONG_PUT) {
          // A refused put's data is still taken, into no memory.
          stage = Stage.FILLED;
          receive(Orders.DATA_TAG);
          return false;
        }
      } else if (status == Orders.DONE && receive.failure() != null) {
        status = ErrorClass.BUFFER.code();
      }
      stage = Stage.IDLE;
      reply.address(Orders.replyId(context.id), origin, status, false);
      run(reply);
      return false;
    }

    private boolean takeNext() {
      receive.data.clear();
      reply.data.clear();
      order = lengths.isEmpty() ? NOTHING : new long[lengths.remove()];
      if (order.length == 0) {
        return true;
      }
      Orders.view(receive.data, order, 0, 8L * order.length);
      stage = Stage.ORDERED;
      receive(Orders.ORDER_TAG);
      return false;
    }

    private void receive(int tag) {
      receive.expect(context.id, origin, tag);
      run(receive);
    }

    private int tryOrder() {
      receive.data.clear();
      pieces.read(order, Orders.HEADER, (int) order[Orders.ROWS]);
      if (!pieces.areWithin(memory)) {
        return ErrorClass.RMA_RANGE.code();
      }
      try {
        carryOut((int) order[Orders.KIND], order[Orders.FIRST]);
        return Orders.DONE;
      } catch (MpiException e) {
        return e.errorClass().code();
      } catch (IllegalStateException closedArena) {
        return ErrorClass.BUFFER.code();
      }
    }

    private void carryOut(int kind, long first) {
      switch (kind) {
        case Orders.PUT ->
            pieces.copy(memory, Orders.view(data, order, Orders.dataAt(order), first), false);
        case Orders.GET -> pieces.copy(memory, room(first), true);
        case Orders.UPDATE, Orders.FETCH -> {
          Update update = Update.decode(order[Orders.SECOND], order[Orders.THIRD]);
          Span operands = Orders.view(data, order, Orders.dataAt(order), first);
          Span result = kind == Orders.FETCH ? room(first) : null;
          memory.exclusively(() -> pieces.update(update, memory, operands, result, (int) first));
        }
        case Orders.LONG_PUT -> pieces.viewFirst(memory, receive.data);
        case Orders.LONG_GET -> pieces.viewFirst(memory, reply.data);
        case Orders.LOCK ->
            answer(addUnless((int) first, order[Orders.SECOND], order[Orders.THIRD]));
        case Orders.HOLDERS -> answer(holders((int) first));
        case Orders.STILLNESS ->
            answer(closed ? 0 : Watch.waitNumber(endpoint, creator).orElse(MOVING));
        default -> {} // CHECK has had its check.
      }
    }

    private long addUnless(int word, long obstacles, long delta) {
      boolean whole = word == LockWords.WINDOW;
      long seen = region.addUnless(whole ? Region.WINDOW_WORD : ownWord, obstacles, delta);
      added[whole ? 0 : 1] += (seen & obstacles) == 0 ? delta : 0;
      return seen;
    }

    private Span room(long bytes) {
      return Orders.view(reply.data, new long[Orders.words(bytes)], 0, bytes);
    }

    private void answer(long... words) {
      Orders.view(reply.data, words, 0, 8L * words.length);
    }
  }
}
