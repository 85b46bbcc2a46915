package cohort.internal.spawn;

import cohort.Comm;
import cohort.ProcessFailedException;
import cohort.StandardCodec;
import cohort.TaskPool;
import cohort.internal.engine.Failure;
import cohort.internal.spawn.Worker.Reply;
import java.io.IOException;
import java.io.Serializable;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The class behind {@link TaskPool}: a thread for each worker, which waits for its replies. */
final class Pool extends ThreadPoolExecutor implements TaskPool {
  /** A runnable, marked as one, since its class may be a callable too. */
  @SuppressWarnings("serial") // One that cannot be serialized is refused.
  record Chore(Runnable work) implements Serializable {}

  /** Stands among the idle workers once all have died. */
  private static final int NONE_LEFT = Comm.PROC_NULL;

  private final AtomicInteger dead = new AtomicInteger();
  private final Comm line;
  private final BlockingQueue<Integer> idle = new LinkedBlockingQueue<>();

  /** The line has the workers on its other side or, if it has none, as its other ranks. */
  Pool(Comm line) {
    int workers = line.isInter() ? line.remoteSize() : line.size() - 1;
    super(workers, workers, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    this.line = line;
    setThreadFactory(Thread.ofPlatform().name("cohort-pool-", 0).daemon().factory());
    for (int rank = 0; idle.size() < workers; rank++) {
      if (line.isInter() || rank != line.rank()) {
        idle.add(rank);
      }
    }
  }

  @Override
  public int workers() {
    return getCorePoolSize();
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return new FutureTask<>(remote(task, task));
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    Callable<T> remote = remote(new Chore(task), task);
    return new FutureTask<>(
        () -> {
          remote.call();
          return result;
        });
  }

  @Override
  public void execute(Runnable task) {
    // A future is the local half of a task that has been submitted.
    if (task instanceof FutureTask) {
      super.execute(task);
      return;
    }
    Callable<Object> remote = remote(new Chore(task), task);
    super.execute(
        () -> {
          try {
            remote.call();
          } catch (Exception e) {
            throw e instanceof RuntimeException unchecked ? unchecked : new CompletionException(e);
          }
        });
  }

  @Override
  protected void terminated() {
    for (int worker : idle) {
      Failure.unlessGone(() -> line.sendObject(null, worker, 0));
    }
    Failure.unlessGone(line::disconnect);
  }

  /** A task whose worker dies runs again on another, for as long as there is one. */
  private byte[] runOnALivingWorker(byte[] task) throws InterruptedException {
    while (true) {
      int worker = idle.take();
      if (worker == NONE_LEFT) {
        idle.add(worker);
        throw new ProcessFailedException(false, "every worker of the pool has died", null);
      }
      boolean lives = true;
      try {

        line.sendObject(task, worker, 0);
        return line.recvObject(byte[].class, worker, 0);
      } catch (ProcessFailedException e) {

        lives = false;
      } finally {
        if (lives) {
          idle.add(worker);
        } else if (dead.incrementAndGet() == workers()) {
          idle.add(NONE_LEFT);
        }
      }
    }
  }

  /** The task is copied now, so that its author may go on changing what it refers to. */
  private <T> Callable<T> remote(Object parcel, Object task) {
    ClassLoader loader = task.getClass().getClassLoader();
    try {
      byte[] bytes = new StandardCodec<Object>(Object.class).encode(parcel);
      return () -> call(bytes, loader);
    } catch (IOException e) {
      throw new RejectedExecutionException(
          "the task cannot be serialized ("
              + e
              + "); make it a TaskPool.Task that captures only serializable values",
          e);
    }
  }

  @SuppressWarnings({
    "unchecked",
    "NullAway",
    "TypeParameterUnusedInFormals"
  }) // What the task gave.
  private <T> T call(byte[] task, @Nullable ClassLoader loader) throws Exception {
    byte[] bytes = runOnALivingWorker(task);
    Thread.currentThread().setContextClassLoader(loader);
    Reply reply = new StandardCodec<Reply>(Reply.class).decode(bytes);
    return switch (reply.thrown()) {
      case null -> (T) reply.value();
      case Exception exception -> throw exception;
      case Error error -> throw error;
      case Throwable other -> throw new ExecutionException(other);
    };
  }
}
