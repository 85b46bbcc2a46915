package cohort.internal.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The temporaries of one {@link Span}, each made on first need and then kept. */
final class Workspace {
  /** Two tiles and their sources fit the first-level cache. */
  static final int TILE = 8192;

  private @Nullable Transfer transfer;
  final long[] word = new long[1];
  private @Nullable Object[] tiles = {};
  private @Nullable Span spare;
  private @Nullable Views views;

  Transfer transfer() {
    if (transfer == null) {
      transfer = new Transfer(views());
    }
    return transfer;
  }

  Views views() {
    if (views == null) {
      views = new Views();
    }
    return views;
  }

  /** The first or the second array of {@link #TILE} bytes of a kind. */
  @SuppressWarnings("EnumOrdinal") // The index lives only in this JVM.
  Object tile(Memory kind, int which) {
    int index = 2 * kind.ordinal() + which;
    if (index >= tiles.length) {
      tiles = Arrays.copyOf(tiles, index + 2);
    }
    Object tile = tiles[index];
    if (tile == null) {
      tile = newTile(kind);
      tiles[index] = tile;
    }
    return tile;
  }

  private static Object newTile(Memory kind) {
    int length = TILE / kind.width;
    return switch (kind) {
      case DOUBLES -> new double[length];
      case FLOATS -> new float[length];
      case LONGS -> new long[length];
      case INTS -> new int[length];
      case SHORTS -> new short[length];
      default -> new byte[length];
    };
  }

  /** A second span, to view an operand that comes without one. Its user clears it. */
  Span spare() {
    if (spare == null) {
      spare = new Span();
    }
    return spare;
  }
}
