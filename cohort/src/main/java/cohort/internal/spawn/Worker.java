package cohort.internal.spawn;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.Mpi;
import cohort.MpiException;
import cohort.StandardCodec;
import cohort.internal.engine.Failure;
import cohort.internal.engine.Threads;
import java.io.IOException;
import java.io.Serializable;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Pool}'s tasks. Each comes as its serialized bytes, and null is the end. */
public final class Worker {
  /** What a task has returned or thrown. */
  @SuppressWarnings("serial") // A value that cannot be serialized is reported as a failure.
  record Reply(@Nullable Object value, @Nullable Throwable thrown) implements Serializable {}

  private Worker() {}

  /** What a spawned worker runs. */
  public static void main(String[] args) {
    Mpi.run(world -> serve(world.session().parent().orElseThrow(), 0));
  }

  /** Returns when the pool has been shut down, with the line to it disconnected. */
  static void serve(Comm line, int pool) {
    for (byte[] task; (task = line.recvObject(byte[].class, pool, 0)) != null; ) {
      line.sendObject(encode(run(task)), pool, 0);
    }
    Failure.unlessGone(line::disconnect);
  }

  private static Reply run(byte[] bytes) {
    try {
      Object task = new StandardCodec<Object>(Object.class).decode(bytes);
      if (task instanceof Callable<?> callable) {
        return new Reply(callable.call(), null);
      }
      ((Pool.Chore) task).work().run();
      return new Reply(null, null);
    } catch (Throwable thrown) {
      return new Reply(null, thrown);
    }
  }

  private static byte[] encode(Reply reply) {
    try {
      return new StandardCodec<Reply>(Reply.class).encode(reply);
    } catch (IOException | RuntimeException e) {
      String what =
          reply.thrown == null
              ? "the task's result"
              : "the task threw " + Threads.trace(reply.thrown) + "which";
      return encode(
          new Reply(null, new MpiException(ErrorClass.TYPE, what + " cannot be serialized: " + e)));
    }
  }
}
