package cohort.internal.io;

import cohort.Datatype;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Views that share out a tile at random, with holes; some ranks get no room, or write nothing. */
final class RandomViews {
  final int displacement;
  final int extent;
  final int size;
  final int[] skips;
  final int[] counts;

  /** For each rank, the offsets of its bytes in a tile. */
  final int[][] owned;

  RandomViews(Random random, int ranks) {
    displacement = random.nextInt(5000);
    int longest = 1 << random.nextInt(10);
    List<Integer> owners = new ArrayList<>();
    for (int piece = random.nextInt(1, 14); piece > 0; piece--) {
      int owner = random.nextInt(ranks + 1);
      for (int i = random.nextInt(longest); i >= 0; i--) {
        owners.add(owner);
      }
    }
    extent = owners.size();
    int tiles = random.nextInt(2, 150);
    size = displacement + extent * (tiles + 1);
    owned = new int[ranks][];
    Arrays.setAll(
        owned, rank -> IntStream.range(0, extent).filter(i -> owners.get(i) == rank).toArray());
    skips = new int[ranks];
    counts = new int[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      skips[rank] = random.nextInt(owned[rank].length + 1);
      counts[rank] = random.nextInt(6) == 0 ? 0 : random.nextInt(owned[rank].length * tiles + 1);
    }
  }

  static byte value(int rank, int index) {
    return (byte) (1 + (rank * 37 + index) % 113);
  }

  boolean hasRoom(int rank) {
    return owned[rank].length > 0;
  }

  Datatype fileType(int rank) {
    long[] offsets = Arrays.stream(owned[rank]).asLongStream().toArray();
    return Datatype.BYTE.indexedBlock(1, offsets).resized(0, extent);
  }

  /** Where a byte of a rank's data belongs in the file. */
  int offset(int rank, int index) {
    int position = skips[rank] + index;
    int[] mine = owned[rank];
    return displacement + position / mine.length * extent + mine[position % mine.length];
  }

  /** What the file holds after all have written. */
  byte[] model(byte[] before) {
    byte[] file = Arrays.copyOf(before, size);
    int end = before.length;
    for (int rank = 0; rank < counts.length; rank++) {
      for (int i = 0; i < counts[rank]; i++) {
        file[offset(rank, i)] = value(rank, i);
        end = Math.max(end, offset(rank, i) + 1);
      }
    }
    return Arrays.copyOf(file, end);
  }
}
