package cohort.internal.data;

import org.jspecify.annotations.Nullable;

/** The temporaries of one {@link Span}, each made on first need and then kept. */
final class Workspace {
  /** Two tiles and their sources fit the first-level cache. */
  static final int TILE = 4096;

  private @Nullable Transfer transfer;
  private @Nullable Vectoriser vectoriser;
  final long[] word = new long[1];
  private byte[] leftTile = Span.NOTHING;
  private byte[] rightTile = Span.NOTHING;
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

  Vectoriser vectoriser() {
    if (vectoriser == null) {
      vectoriser = new Vectoriser(views());
    }
    return vectoriser;
  }

  byte[] leftTile() {
    if (leftTile.length == 0) {
      leftTile = new byte[TILE];
    }
    return leftTile;
  }

  byte[] rightTile() {
    if (rightTile.length == 0) {
      rightTile = new byte[TILE];
    }
    return rightTile;
  }

  /** A second span, to view an operand that comes without one. Its user clears it. */
  Span spare() {
    if (spare == null) {
      spare = new Span();
    }
    return spare;
  }
}
