package cohort.internal.tools;

import cohort.Buf;
import cohort.internal.data.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The memory that one process's pending operations own. Thread-safe. */
final class Loans {
  /** What one operation owns. */
  static final class Loan {
    final String origin;
    private final List<Piece> pieces = new ArrayList<>();

    private Loan(String origin) {
      this.origin = origin;
    }
  }

  /** It has a checksum if it must stay as it is. */
  private record Piece(Loan loan, Buf buf, Span span, boolean written, Optional<Long> checksum) {}

  /** The pieces in one array, or in all native memory, by their first byte. */
  private static final class Shelf {
    final TreeMap<Long, Set<Piece>> pieces = new TreeMap<>();
    long longest;
  }

  // Apart, so that a read never looks at the many other reads of one buffer.
  private final IdentityHashMap<Object, Shelf> read = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Shelf> written = new IdentityHashMap<>();

  /** Where a pending operation began that owns some of this memory, if one does. */
  synchronized Optional<String> ownerOf(Usage usage) {
    return Stream.of(
            clashes(usage.read(), written),
            clashes(usage.written(), written),
            clashes(usage.written(), read))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** Buffers with gaps may interleave, so they certainly overlap only if they start together. */
  private static Optional<String> clashes(
      List<Buf> buffers, IdentityHashMap<Object, Shelf> shelves) {
    for (Buf buf : buffers) {
      Span span = Span.of(buf);
      Shelf shelf = shelves.get(span.addressSpace());
      if (shelf == null || span.bytes() == 0) {
        continue;
      }
      for (Set<Piece> pieces :
          shelf.pieces.subMap(span.low() - shelf.longest, span.high()).values()) {
        for (Piece piece : pieces) {
          Span other = piece.span;
          if ((span.isDense() && other.isDense())
              ? span.mayOverlap(other)
              : span.low() == other.low()) {
            return Optional.of(piece.loan.origin);
          }
        }
      }
    }
    return Optional.empty();
  }

  synchronized Loan lend(Usage usage, String origin) {
    Loan loan = new Loan(origin);
    List<Span> targets = usage.written().stream().map(Span::of).toList();
    usage
        .written()
        .forEach(buf -> shelve(new Piece(loan, buf, Span.of(buf), true, Optional.empty())));
    for (Buf buf : usage.read()) {
      Span span = Span.of(buf);
      boolean constant = targets.stream().noneMatch(span::mayOverlap);
      shelve(new Piece(loan, buf, span, false, constant ? checksum(buf) : Optional.empty()));
    }
    return loan;
  }

  private static Optional<Long> checksum(Buf buf) {
    return Contents.isReadable(buf)
        ? Optional.of(Contents.checksum(buf, buf.bytes()))
        : Optional.empty();
  }

  private void shelve(Piece piece) {
    Span span = piece.span;
    if (span.bytes() > 0) {
      Shelf shelf = shelvesOf(piece).computeIfAbsent(span.addressSpace(), _ -> new Shelf());
      shelf.longest = Math.max(shelf.longest, span.high() - span.low());
      if (shelf.pieces.computeIfAbsent(span.low(), _ -> new LinkedHashSet<>()).add(piece)) {
        piece.loan.pieces.add(piece);
      }
    }
  }

  private IdentityHashMap<Object, Shelf> shelvesOf(Piece piece) {
    return piece.written ? written : read;
  }

  /** Returns false if what the operation read has changed. A second call does nothing. */
  synchronized boolean end(Loan loan) {
    boolean intact = true;
    for (Piece piece : loan.pieces) {
      shelvesOf(piece)
          .computeIfPresent(piece.span.addressSpace(), (_, shelf) -> without(shelf, piece));
      intact &=
          piece.checksum.isEmpty()
              || checksum(piece.buf).or(piece::checksum).equals(piece.checksum);
    }
    loan.pieces.clear();
    return intact;
  }

  private static @Nullable Shelf without(Shelf shelf, Piece piece) {
    shelf.pieces.computeIfPresent(
        piece.span.low(), (_, pieces) -> pieces.remove(piece) && pieces.isEmpty() ? null : pieces);
    return shelf.pieces.isEmpty() ? null : shelf;
  }
}
