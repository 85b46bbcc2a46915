package cohort.internal.engine;

import cohort.ErrorClass;
import cohort.Request;
import cohort.SendBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Accounts for the copies that buffered sends have under way. Guarded by its endpoint's lock. */
public final class BufferedSends implements Operation.Listener {
  private static final long DETACHED = -1;

  private final @Nullable BufferedSends outer;

  /** Each copy with its serial number, oldest first. */
  private final SequencedMap<Send, Long> copies = new LinkedHashMap<>();

  private final List<Flush> flushes = new ArrayList<>();
  private volatile long capacity = DETACHED;
  private long used;
  private long serial;

  /** The outer buffer serves while this one is not attached. */
  public BufferedSends(@Nullable BufferedSends outer) {
    this.outer = outer;
  }

  BufferedSends inUse() {
    return capacity != DETACHED || outer == null ? this : outer.inUse();
  }

  /** Null if there is room for a message, and otherwise why not. */
  @Nullable String refusal(long bytes) {
    if (capacity == DETACHED || bytes <= capacity - used) {
      return null;
    }
    return "the message has %d bytes, but only %d of the attached buffer's %d are free"
        .formatted(bytes, capacity - used, capacity);
  }

  void start(Send copy) {
    used += copy.data.bytes();
    copies.put(copy, serial++);
    copy.listener = this;
    copy.startLocked();
  }

  @Override
  public void completed(Operation operation) {
    Send copy = (Send) operation;
    used -= copy.data.bytes();
    copies.remove(copy);
    flushes.removeIf(Flush::completeIfDrained);
  }

  /** The user's view, whose errors go to the given context. */
  public SendBuffer handle(Context context) {
    return new SendBuffer() {
      @Override
      public void attach(long bytes) {
        if (bytes < 0) {
          throw context.error(ErrorClass.BUFFER, "attach", "the capacity is " + bytes);
        }
        if (capacity != DETACHED) {
          throw context.error(ErrorClass.BUFFER, "attach", "a buffer is attached already");
        }
        capacity = bytes;
      }

      @Override
      public long detach() {
        long attached = capacity;
        flush();
        capacity = DETACHED;
        return Math.max(attached, 0);
      }

      @Override
      public Request iflush() {
        return new Flush(context).launch();
      }
    };
  }

  private final class Flush extends Operation {
    private long until;

    Flush(Context context) {
      super(context, "flush");
    }

    @Override
    protected void begin() {
      until = serial;
      if (!completeIfDrained()) {
        flushes.add(this);
      }
    }

    boolean completeIfDrained() {
      boolean drained = copies.isEmpty() || copies.firstEntry().getValue() >= until;
      if (drained) {
        complete();
      }
      return drained;
    }
  }
}
