package cohort.internal.io;

import cohort.DataRepresentation;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.MpiException;
import cohort.ParallelView;
import cohort.internal.data.Plan;
import cohort.internal.data.Runs;
import org.jspecify.annotations.Nullable;

/**
 * A checked view, in the file's representation. A <em>position</em> counts the bytes that the view
 * shows, and an <em>offset</em> those of the file. Immutable.
 */
final class View {
  final ParallelView given;
  final long displacement;
  final Plan tile;
  final long elementBytes;
  final long runsPerTile;

  /** Null if the file stores values as memory does. */
  final @Nullable StoredTypes conversion;

  private final boolean tileAscends;

  @SuppressWarnings("ReferenceEquality") // The predefined representations are constants.
  View(ParallelView given, boolean writable) {
    this.given = given;
    displacement = Faults.notNegative(given.displacement(), "the displacement");
    DataRepresentation representation =
        Faults.present(
            given.representation(), ErrorClass.UNSUPPORTED_DATAREP, "the representation");
    conversion =
        representation == DataRepresentation.NATIVE ? null : new StoredTypes(representation);
    elementBytes =
        stored(Faults.present(given.elementType(), ErrorClass.TYPE, "the elementary type")).size();
    tile = Plan.of(stored(Faults.present(given.fileType(), ErrorClass.TYPE, "the file type")));
    runsPerTile = tile.runs();
    tileAscends = tile.ascends();
    if (elementBytes == 0) {
      throw new MpiException(ErrorClass.TYPE, "the elementary type is empty");
    }
    checkWhole("the file type", tile.size());
    if (tile.size() > 0 && (tile.trueLowerBound() < 0 || tile.extent() < 0)) {
      throw new MpiException(
          ErrorClass.TYPE, "the file type has a negative displacement or extent");
    }
    if (writable && !tileAscends) {
      throw new MpiException(
          ErrorClass.TYPE,
          "the file type's blocks overlap or descend, which only a read-only file allows; sort"
              + " them, and put the order in the buffer's type");
    }
  }

  Datatype stored(Datatype type) {
    return conversion == null ? type : conversion.of(type);
  }

  void checkWhole(String what, long bytes) {
    if (bytes % elementBytes != 0) {
      throw new MpiException(
          ErrorClass.TYPE,
          "%s has %d bytes, which is no multiple of the elementary type's %d"
              .formatted(what, bytes, elementBytes));
    }
  }

  boolean isEmpty() {
    return tile.size() == 0;
  }

  /** The position of an offset or a pointer of the user's. */
  long positionOfElement(long element) {
    return Math.multiplyExact(Faults.notNegative(element, "the offset"), elementBytes);
  }

  /** Whether each byte between two positions lies after the one before. */
  boolean ascends(long from, long to) {
    return tileAscends
        && (tile.extent() >= tile.trueExtent() || from / tile.size() == (to - 1) / tile.size());
  }

  /** The lowest offset of the tile that holds a position. */
  long tileStart(long position) {
    return tileOrigin(position) + tile.trueLowerBound();
  }

  /** The offset just past the tile that holds a position. Throws on overflow. */
  long tileEnd(long position) {
    return Math.addExact(tileOrigin(position), tile.trueUpperBound());
  }

  private long tileOrigin(long position) {
    return Math.addExact(displacement, Math.multiplyExact(position / tile.size(), tile.extent()));
  }

  /** The offset of an element. */
  long offsetOfElement(long element) {
    long position = positionOfElement(element);
    if (isEmpty()) {
      return displacement;
    }
    var _ = tileEnd(position);
    return displacement + new Runs().offsetOf(tile, position);
  }

  /** The first element that starts at or after an offset. */
  long elementFrom(long offset) {
    if (isEmpty() || offset <= displacement) {
      return 0;
    }
    long tiles = tile.extent() == 0 ? 1 : (offset - displacement) / tile.extent() + 1;
    long position =
        new Runs()
            .positionOf(tile, offset - displacement, 0, Math.multiplyExact(tiles, tile.size()));
    return Math.ceilDiv(position, elementBytes);
  }
}
