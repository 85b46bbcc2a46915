import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/**
 * Finds clusters among points that are spread over the ranks. It shows both ways to reduce: objects
 * with a lambda, where convenience counts, and an array in place, where speed does.
 *
 * <pre>bin/mpirun -np 4 examples/KMeans.java</pre>
 */
final class KMeans {
  record Point(double x, double y) implements Serializable {
    double distanceSquared(Point other) {
      return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
    }
  }

  record Cluster(Point centre, long size) {}

  /** The made-up points lie around these, which the program should find again. */
  static final List<Point> TOWNS =
      List.of(new Point(-8, 0), new Point(0, 7), new Point(2, -6), new Point(9, 2));

  private KMeans() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          List<Cluster> clusters = cluster(world, myPoints(world, 400_000), TOWNS.size());
          if (world.rank() == 0) {
            for (Cluster each : clusters) {
              System.out.printf(
                  "%d points around (%.2f, %.2f)%n", each.size, each.centre.x, each.centre.y);
            }
          }
        });
  }

  /** This rank's share of the points. Each follows from its number alone, whoever makes it. */
  static List<Point> myPoints(Comm world, int total) {
    return IntStream.iterate(world.rank(), i -> i < total, i -> i + world.size())
        .mapToObj(KMeans::point)
        .toList();
  }

  private static Point point(int number) {
    SplittableRandom random = new SplittableRandom(number);
    Point town = TOWNS.get(number % TOWNS.size());
    return new Point(random.nextGaussian(town.x, 1.5), random.nextGaussian(town.y, 1.5));
  }

  /** Lloyd's algorithm. Every rank gets the same clusters. */
  static List<Cluster> cluster(Comm world, List<Point> points, int k) {
    List<Point> centres = farApart(world, points, k);
    int[] owners = new int[points.size()];
    Arrays.fill(owners, -1);
    while (true) {
      // For each cluster the sum of x, the sum of y and the count; and last, how many points moved.
      double[] sums = new double[3 * k + 1];
      for (int i = 0; i < owners.length; i++) {
        Point point = points.get(i);
        int owner = nearest(centres, point);
        sums[3 * owner] += point.x;
        sums[3 * owner + 1] += point.y;
        sums[3 * owner + 2]++;
        sums[3 * k] += owner == owners[i] ? 0 : 1;
        owners[i] = owner;
      }
      // One collective for all of them: each costs a round of messages, however short it is.
      world.allreduce(Buf.of(sums), Op.SUM);
      List<Cluster> clusters = new ArrayList<>();
      for (int c = 0; c < k; c++) {
        double size = sums[3 * c + 2];
        if (size > 0) {
          centres.set(c, new Point(sums[3 * c] / size, sums[3 * c + 1] / size));
        }
        clusters.add(new Cluster(centres.get(c), (long) size));
      }
      if (sums[3 * k] == 0) {
        return clusters;
      }
    }
  }

  /**
   * Where to start: the leftmost point, and then each time the point farthest from those so far.
   */
  private static List<Point> farApart(Comm world, List<Point> points, int k) {
    List<Point> centres = new ArrayList<>();
    centres.add(best(world, points, Comparator.comparingDouble(point -> -point.x)));
    Comparator<Point> remoteness =
        Comparator.comparingDouble(
            point -> point.distanceSquared(centres.get(nearest(centres, point))));
    while (centres.size() < k) {
      centres.add(best(world, points, remoteness));
    }
    return centres;
  }

  /** The greatest of all ranks' points. A rank that has none offers null. */
  private static Point best(Comm world, List<Point> points, Comparator<Point> order) {
    Point mine = points.stream().max(order).orElse(null);
    return world.allreduceObjects(
        mine, Point.class, BinaryOperator.maxBy(Comparator.nullsFirst(order)));
  }

  private static int nearest(List<Point> centres, Point point) {
    int nearest = 0;
    for (int c = 1; c < centres.size(); c++) {
      if (point.distanceSquared(centres.get(c)) < point.distanceSquared(centres.get(nearest))) {
        nearest = c;
      }
    }
    return nearest;
  }
}
