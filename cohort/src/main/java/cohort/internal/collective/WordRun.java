package cohort.internal.collective;

import cohort.Buf;
import cohort.MpiException;
import cohort.internal.collective.WordProgram.Instruction;
import cohort.internal.collective.WordProgram.Kind;
import cohort.internal.data.Plan;
import cohort.internal.data.Reduction;
import cohort.internal.data.Span;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Receive;
import cohort.internal.engine.Send;
import cohort.internal.engine.WordMessages;
import cohort.internal.transport.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link WordProgram} on the caller's thread, with no task and no spans. Failures spread as
 * they do in a {@link Run}. Borrowed through its {@link #receive}.
 */
final class WordRun {
  final Receive receive;
  private final Workshop workshop;
  private final Span cell = Span.of(Buf.of(new long[1]));
  private final List<Send> unsent = new ArrayList<>();
  private long[] registers = {};
  private @Nullable MpiException failure;
  private boolean locked;
  private long space;

  WordRun(Context context, Workshop workshop) {
    this.workshop = workshop;
    receive = new Receive(context, "a collective");
  }

  /** Returns the result's bits. The caller holds the endpoint's lock, which this releases. */
  long run(
      Context context,
      String call,
      WordProgram program,
      long input,
      @Nullable Reduction reduction) {
    if (registers.length < program.registers()) {
      registers = new long[program.registers()];
    }
    long[] values = registers;
    values[WordProgram.INPUT] = input;
    int tag = Tags.next(context);
    space = context.collectiveId;
    locked = true;
    context.inCollective = true;
    try {
      for (Instruction step : Objects.requireNonNull(program.instructions)) {
        if (step.kind() == Kind.SEND) {
          int bytes = failure != null && step.derived() ? 0 : program.bytes;
          send(context, call, step.peer(), tag, values[step.left()], bytes);
        } else if (step.kind() == Kind.RECEIVE) {
          values[step.target()] = receive(context, call, step.peer(), tag, program.bytes);
        } else if (step.kind() == Kind.COPY || reduction == null) {
          values[step.target()] = values[step.left()];
        } else {
          values[step.target()] =
              reduction.combineValues(values[step.left()], values[step.right()]);
        }
      }
      if (failure != null && space == context.collectiveId) {
        context.abandonCollective(tag);
      }
    } finally {
      context.inCollective = false;
      if (locked) {
        context.endpoint.unlock();
      }
    }
    long result = values[WordProgram.RESULT];
    if (failure != null || !unsent.isEmpty()) {
      finishSlowly();
    }
    receive.giveBack();
    return result;
  }

  private void send(Context context, String call, int dest, int tag, long word, int bytes) {
    workshop.messagesSent++;
    workshop.bytesSent += bytes;
    if (!WordMessages.trySend(context, space, dest, tag, word, bytes)) {
      Send send = new Send(context, call);
      send.data.set(Span.of(Buf.of(new long[] {word})), 0, bytes, Plan.BYTES);
      send.address(space, dest, tag, false);
      send.startLocked();
      unsent.add(send);
    }
  }

  private long receive(Context context, String call, int source, int tag, int bytes) {
    Frame frame = WordMessages.peek(context, space, source, tag, bytes, true);
    if (frame == null) {
      return await(context, call, source, tag, bytes);
    }
    long word = frame.word;
    WordMessages.consume(context, source, bytes);
    return word;
  }

  private long await(Context context, String call, int source, int tag, int bytes) {
    receive.reuseFor(context, call);
    receive.data.set(cell, 0, bytes, Plan.BYTES);
    receive.expect(space, source, tag);
    locked = false;
    try {
      receive.runAndUnlock();
      if (receive.receivedBytes() != bytes && failure == null) {
        Failure why = Run.shortMessage(receive);
        failure = context.error(why.errorClass(), call, why.detail());
      }
    } catch (MpiException e) {
      if (!receive.isDone()) {
        throw e;
      }
      failure = failure != null ? failure : e;
    }
    context.endpoint.lock();
    locked = true;
    return cell.packWord();
  }

  /** If it throws, this run is not given back. */
  private void finishSlowly() {
    for (Send send : unsent) {
      send.finish();
    }
    unsent.clear();
    if (failure != null) {
      throw failure;
    }
  }
}
