package mpi;

import org.jspecify.annotations.Nullable;

/** A count that may exceed an {@code int} ({@code MPI_Count}). */
@SuppressWarnings({"rawtypes", "ComparableType"}) // Programs were compiled against the raw type.
public final class Count implements Comparable {
  private long count;

  /** A count with this value. */
  public Count(long count) {
    this.count = count;
  }

  /** The value. */
  public long getCount() {
    return count;
  }

  /** Changes the value. */
  public void setCount(long count) {
    this.count = count;
  }

  @Override
  public int compareTo(Object other) {
    return Long.compare(count, ((Count) other).count);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Count that && count == that.count;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(count);
  }
}
