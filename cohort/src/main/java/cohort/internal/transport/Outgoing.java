package cohort.internal.transport;

import cohort.internal.data.Span;
import org.jspecify.annotations.Nullable;

/** A reusable description of frames to send: a header, and the part of a payload that is left. */
public class Outgoing {
  public int kind;
  public long a;
  public long b;
  public long c;
  public long d;
  public final Span data = new Span();

  /** The payload still to send is the packed bytes of {@link #data} from here to {@link #end}. */
  public long position;

  public long end;

  /** Whether a link may leave the payload where it is, for the peer to read from there. */
  public boolean mayLend;

  /** Set by a link that has done so: the data must stay until it {@link Link#hasPassed} this. */
  public long lentUntil;

  /** Set when the same payload goes to several peers. */
  public @Nullable Replicas replicas;

  public final void setHeader(int kind, long a, long b, long c, long d) {
    this.kind = kind;
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
  }
}
