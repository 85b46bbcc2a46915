import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import mpi.MPI;

/**
 * Times round trips of MPI.OBJECT messages between two ranks, in Cohort and in MPJ Express itself.
 * Arguments: CASE:SIZE... It prints each case's microseconds one way.
 */
public final class ObjectSpeed {
  private record Task(int id, String input, double weight) implements Serializable {}

  private record Node(int id, Node left, Node right) implements Serializable {}

  private ObjectSpeed() {}

  public static void main(String[] args) {
    for (String spec : MPI.Init(args)) {
      String[] fields = spec.split(":", -1);
      double seconds = time(message(fields[0], Integer.parseInt(fields[1])));
      if (MPI.COMM_WORLD.Rank() == 0) {
        System.out.printf(Locale.ROOT, "%s %.2f%n", spec, seconds * 1e6 / 2);
      }
    }
    MPI.Finalize();
  }

  private static Object[] message(String name, int size) {
    IntStream numbers = IntStream.range(0, size);
    return switch (name) {
      case "strings" -> numbers.mapToObj(i -> "word " + i).toArray(String[]::new);
      case "records" -> numbers.mapToObj(i -> new Task(i, "file " + i, i)).toArray(Task[]::new);
      case "rows" ->
          numbers
              .mapToObj(i -> IntStream.range(i, i + size).asDoubleStream().toArray())
              .toArray(double[][]::new);
      case "tree" -> new Object[] {tree(0, size)};
      case "map" -> {
        Map<String, List<Integer>> map = new HashMap<>();
        numbers.forEach(i -> map.put("key " + i, new ArrayList<>(List.of(i, 2 * i, 3 * i))));
        yield new Object[] {map};
      }
      default -> throw new IllegalArgumentException("unknown case " + name);
    };
  }

  private static Node tree(int id, int size) {
    return id < size ? new Node(id, tree(2 * id + 1, size), tree(2 * id + 2, size)) : null;
  }

  /** The median of the last rounds, whose length the first ones pick. */
  private static double time(Object[] sent) {
    Object[] received = sent.clone();
    Arrays.fill(received, null);
    List<Double> rounds = new ArrayList<>();
    int trips = 1;
    for (double spent = 0; spent < 3 || rounds.size() < 4; ) {
      double seconds = round(sent, received, trips);
      spent += seconds;
      rounds.add(seconds / trips);
      trips *= seconds < 0.01 ? 2 : 1;
    }
    if (!Arrays.deepEquals(sent, received)) {
      throw new IllegalStateException("what arrived is not what was sent");
    }
    List<Double> warm = rounds.stream().skip(rounds.size() * 2L / 3).sorted().toList();
    return warm.get(warm.size() / 2);
  }

  private static double round(Object[] sent, Object[] received, int trips) {
    int rank = MPI.COMM_WORLD.Rank();
    long start = System.nanoTime();
    for (int turn = 0; turn < 2 * trips; turn++) {
      if (turn % 2 == rank) {
        MPI.COMM_WORLD.Send(sent, 0, sent.length, MPI.OBJECT, 1 - rank, 0);
      } else {
        MPI.COMM_WORLD.Recv(received, 0, sent.length, MPI.OBJECT, 1 - rank, 0);
      }
    }
    double[] seconds = {(System.nanoTime() - start) / 1e9};
    MPI.COMM_WORLD.Bcast(seconds, 0, 1, MPI.DOUBLE, 0);
    return seconds[0];
  }
}
