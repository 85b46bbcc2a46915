package cohort.internal.job.launch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Merges many writers' bytes into one file or terminal, by whole lines.
 *
 * <p>A line that stays unfinished, such as a prompt, or that is too long to hold, is shown as far
 * as it goes. It is then <em>open</em>, and other writers wait for its end. If they have waited too
 * long for a line that hardly grows, a newline is put in. No other byte is ever added.
 */
public final class LineMerger {
  private static final int SHOW_MILLIS = 100;
  private static final int HOLD_BYTES = 1 << 20;
  private static final int GROWTH_BYTES = 4096;

  private final long patienceMillis;
  private final Set<Source> pending = new LinkedHashSet<>();
  private @Nullable Source open;
  private long openGrewAt;
  private boolean timerRuns;

  /** Others wait so long for an open line. */
  public LineMerger(long patienceMillis) {
    this.patienceMillis = patienceMillis;
  }

  /** One writer's stream. All its state is guarded by the merger. */
  public final class Source {
    private final OutputStream out;
    private final byte[] prefix;
    private byte[] held = new byte[0];
    private int length;
    private int wholeLines;
    private long heldSince;
    private boolean ended;

    private Source(OutputStream out, byte[] prefix) {
      this.out = out;
      this.prefix = prefix;
    }

    /** Takes the next bytes, or none at the end. Blocks while too much is held. */
    public void write(byte[] bytes) throws IOException {
      accept(this, bytes);
    }

    private void append(byte[] bytes) {
      if (length == 0) {
        heldSince = Threads.nowMillis();
      }
      if (length + bytes.length > held.length) {
        held = Arrays.copyOf(held, 2 * (length + bytes.length));
      }
      System.arraycopy(bytes, 0, held, length, bytes.length);
      int end = bytes.length;
      while (end > 0 && bytes[end - 1] != '\n') {
        end--;
      }
      wholeLines = end > 0 ? length + end : wholeLines;
      length += bytes.length;
      ended = bytes.length == 0;
    }

    private void writeOut(int end, boolean midLine) throws IOException {
      if (prefix.length == 0) {
        out.write(held, 0, end);
      } else {
        ByteArrayOutputStream tagged = new ByteArrayOutputStream();
        for (int at = 0; at < end; at++) {
          if (at == 0 ? !midLine : held[at - 1] == '\n') {
            tagged.writeBytes(prefix);
          }
          tagged.write(held[at]);
        }
        tagged.writeTo(out);
      }
      length -= end;
      System.arraycopy(held, end, held, 0, length);
      wholeLines = 0;
      heldSince = Threads.nowMillis();
    }
  }

  /** A new writer, whose lines go to {@code out} with the prefix before each. */
  public Source add(OutputStream out, byte[] prefix) {
    return new Source(out, prefix);
  }

  /** Writes all that is held, as if every writer so far had ended. */
  public synchronized void flush() throws IOException {
    if (open != null) {
      open.ended = true;
    }
    for (Source source : pending) {
      source.ended = true;
    }
    writeWhatIsDue();
  }

  private synchronized void accept(Source source, byte[] bytes) throws IOException {
    source.append(bytes);
    pending.add(source);
    writeWhatIsDue();
    if (!pending.isEmpty() && !timerRuns) {
      timerRuns = true;
      Threads.start("lines", this::writeWhenDue);
    }
    try {
      while (source.length >= HOLD_BYTES) {
        wait(SHOW_MILLIS);
        writeWhatIsDue();
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  private synchronized void writeWhenDue() throws InterruptedException {
    try {
      while (!pending.isEmpty()) {
        wait(SHOW_MILLIS / 2);
        writeWhatIsDue();
      }
      timerRuns = false;
    } catch (IOException e) {
      // The bytes are still held, so the next write or flush meets the same error and reports it.
    }
  }

  private void writeWhatIsDue() throws IOException {
    if (open != null) {
      emit(open, open.wholeLines > 0 ? open.wholeLines : open.length);
    }
    for (Source source : pending) {
      if (mayWrite(source)) {
        emit(source, source.wholeLines);
      }
    }
    for (Source source : pending) {
      boolean waited = Threads.nowMillis() - source.heldSince >= SHOW_MILLIS;
      if ((waited || source.ended || source.length >= HOLD_BYTES) && mayWrite(source)) {
        emit(source, source.length);
      }
    }
    for (var sources = pending.iterator(); sources.hasNext(); ) {
      if (sources.next().length == 0) {
        sources.remove();
      }
    }
  }

  private boolean mayWrite(Source source) {
    return open == null
        || open.ended
        || Threads.nowMillis() - Math.max(source.heldSince, openGrewAt) >= patienceMillis;
  }

  private void emit(Source source, int end) throws IOException {
    if (end == 0) {
      return;
    }
    boolean continues = source.equals(open);
    if (open != null && !continues) {
      open.out.write('\n');
    }
    open = source.held[end - 1] == '\n' ? null : source;
    source.writeOut(end, continues);
    if (!continues || end >= GROWTH_BYTES) {
      openGrewAt = Threads.nowMillis();
    }
    if (open == null) {
      notifyAll();
    }
  }
}
