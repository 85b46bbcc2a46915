package cohort;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the most even factors of a number, by branch and bound over its divisors. Handing out prime
 * factors greedily is not enough: it makes 72 into 12 by 6.
 */
final class Dims {
  /** No int has this many factors above 1, so further dimensions change nothing. */
  private static final int MOST_FACTORS = 32;

  private final int[] divisors;
  private final int[] factors;
  private int[] best = {};
  private int bestSpread = Integer.MAX_VALUE;

  private Dims(int product, int count) {
    divisors =
        IntStream.rangeClosed(1, (int) Math.sqrt(product))
            .filter(divisor -> product % divisor == 0)
            .flatMap(divisor -> IntStream.of(divisor, product / divisor))
            .distinct()
            .sorted()
            .toArray();
    factors = new int[Math.min(count, MOST_FACTORS)];
    search(0, product, product);
  }

  static int[] fill(int nodes, int[] given) {
    if (nodes < 1) {
      throw refusal(nodes, given, "there must be at least one node");
    }
    int rest = nodes;
    int open = 0;
    for (int size : given) {
      if (size < 0) {
        throw refusal(nodes, given, "a size is negative");
      } else if (size == 0) {
        open++;
      } else if (rest % size == 0) {
        rest /= size;
      } else {
        throw refusal(nodes, given, "the given sizes do not divide the nodes");
      }
    }
    if (open == 0 && rest != 1) {
      throw refusal(nodes, given, "the sizes hold fewer nodes; pass 0 for one to be filled in");
    }
    int[] found = new Dims(rest, open).best;
    int[] dims = given.clone();
    for (int i = 0, next = 0; i < dims.length; i++) {
      if (dims[i] == 0) {
        dims[i] = next < found.length ? found[next++] : 1;
      }
    }
    return dims;
  }

  /** Smaller factors come first, so that of equally even results the one with those stands. */
  private void search(int position, int rest, int limit) {
    int left = factors.length - position;
    if (rest == 1 || left == 0) {
      Arrays.fill(factors, position, factors.length, 1);
      keepIfBetter(rest);
      return;
    }
    for (int i = 0; i < divisors.length && divisors[i] <= limit; i++) {
      int factor = divisors[i];
      if (rest % factor != 0 || Math.pow(factor, left) < rest) {
        continue;
      }
      factors[position] = factor;
      // To do better, every later factor must be at least this; a larger factor only makes it
      // harder.
      int least = Math.max(1, factors[0] - bestSpread + 1);
      if (Math.pow(least, left - 1) * factor > rest) {
        return;
      }
      search(position + 1, rest / factor, factor);
    }
  }

  private void keepIfBetter(int rest) {
    int spread = factors.length == 0 ? 0 : factors[0] - factors[factors.length - 1];
    if (rest == 1 && spread < bestSpread) {
      bestSpread = spread;
      best = factors.clone();
    }
  }

  private static MpiException refusal(int nodes, int[] given, String reason) {
    return new MpiException(
        ErrorClass.DIMS,
        "createDims: %d nodes on %s: %s".formatted(nodes, Arrays.toString(given), reason));
  }
}
