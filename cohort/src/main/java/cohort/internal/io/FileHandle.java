package cohort.internal.io;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.ErrorHandler;
import cohort.MpiException;
import cohort.ParallelFile;
import cohort.Request;
import cohort.Status;
import cohort.internal.comm.ErrorCalls;
import cohort.internal.engine.Context;
import cohort.internal.engine.Failure;
import cohort.internal.io.Transfer.Form;
import cohort.internal.io.Transfer.Place;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a file's calls run: on which thread, in which order, and where their errors go. */
abstract class FileHandle implements ParallelFile, TransferCalls, ErrorCalls<ParallelFile> {
  private record Split(String call, Request request) {}

  final Machinery file;

  /** Carries no messages: it only takes errors to the user's handler. */
  private final Context context;

  private final String subject;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Held by the thread that is in a collective call. */
  private final ReentrantLock turn = new ReentrantLock();

  private final ReentrantLock splitting = new ReentrantLock();
  private @Nullable Split split;
  private volatile ErrorHandler<? super ParallelFile> errorHandler = ErrorHandler.THROW;

  FileHandle(Machinery file) {
    this.file = file;
    subject = file.storage.path + ": ";
    Context own = file.ranks.context();
    context = own.withId(own.id);
    context.setErrorHandler(this);
  }

  static MpiException error(Context context, String call, Path path, RuntimeException thrown) {
    MpiException fault = Faults.of(thrown);
    return context.error(
        fault.errorClass(), call, path + ": " + Failure.detailOf(fault), fault.getCause());
  }

  @Override
  public final Context context() {
    return context;
  }

  /** A local call on an open file. */
  final <T> T get(String call, Supplier<T> body) {
    try {
      if (closed.get()) {
        throw Faults.closed();
      }
      return body.get();
    } catch (RuntimeException e) {
      throw error(context, call, file.storage.path, e);
    }
  }

  final void run(String call, Runnable body) {
    var _ =
        get(
            call,
            () -> {
              body.run();
              return true;
            });
  }

  /** A collective call that no transfer of this rank may overlap. */
  final void collectively(String call, Runnable body) {
    run(
        call,
        () -> {
          file.independent.drain();
          file.collective.drain();
          turn.lock();
          try {
            body.run();
          } finally {
            turn.unlock();
          }
        });
  }

  private long execute(Transfer transfer, Form form) {
    if (!form.collective) {
      return transfer.run();
    }
    turn.lock();
    try {
      return transfer.run();
    } finally {
      turn.unlock();
    }
  }

  @Override
  public final Status perform(String call, Form form, Place place, long offset, Buf buf) {
    return get(
        call,
        () -> {
          Transfer transfer = new Transfer(file, form, place);
          transfer.prepare(offset, buf, null);
          if (form.collective) {
            file.collective.drain();
          }
          Status none = Status.EMPTY;
          return new Status(none.source(), none.tag(), execute(transfer, form), false);
        });
  }

  @Override
  public final Request start(String call, Form form, Place place, long offset, Buf buf) {
    return get(call, () -> launch(call, form, place, offset, buf));
  }

  private Request launch(String call, Form form, Place place, long offset, Buf buf) {
    Chore chore = new Chore(context, call, subject);
    Transfer transfer = new Transfer(file, form, place);
    transfer.prepare(offset, buf, chore);
    Lane lane = form.collective ? file.collective : file.independent;
    return lane.start(chore, () -> execute(transfer, form));
  }

  @Override
  public final void begin(String call, Form form, Place place, long offset, Buf buf) {
    run(
        call + "Begin",
        () -> {
          splitting.lock();
          try {
            if (split != null) {
              throw new MpiException(
                  ErrorClass.REQUEST, "another split call is running; call " + split.call + "End");
            }
            split = new Split(call, launch(call + "End", form, place, offset, buf));
          } finally {
            splitting.unlock();
          }
        });
  }

  @Override
  public final Status end(String call) {
    return get(call + "End", () -> takeSplit(call)).await();
  }

  private Request takeSplit(String call) {
    splitting.lock();
    try {
      Split begun = split;
      if (begun == null || !begun.call.equals(call)) {
        throw new MpiException(ErrorClass.REQUEST, call + "Begin has not been called");
      }
      split = null;
      return begun.request;
    } finally {
      splitting.unlock();
    }
  }

  @Override
  public final ErrorHandler<? super ParallelFile> errorHandler() {
    return errorHandler;
  }

  @Override
  public final void setErrorHandler(ErrorHandler<? super ParallelFile> handler) {
    errorHandler =
        get("setErrorHandler", () -> Faults.present(handler, ErrorClass.ARG, "the handler"));
  }

  @Override
  public final void free() {
    collectively(
        "free",
        () -> {
          if (closed.getAndSet(true)) {
            throw Faults.closed();
          }
          try {
            file.ranks.all(file::release);
          } finally {
            file.ranks.context().free();
          }
        });
  }

  @Override
  public final void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    try {
      if (file.collective.isBusy()) {
        var _ = file.collective.start(this::release);
      } else {
        release();
      }
    } catch (RuntimeException e) {
      throw error(context, "close", file.storage.path, e);
    }
  }

  private void release() {
    try {
      file.release();
    } finally {
      file.ranks.context().free();
    }
  }

  @Override
  public final String toString() {
    return "%s (rank %d of %d)".formatted(file.storage.path, file.ranks.rank, file.ranks.size);
  }
}
