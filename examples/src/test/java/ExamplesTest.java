import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cohort.Comm;
import cohort.Mpi;
import cohort.junit.MpiTest;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example has the right answer at any rank count, also with more ranks than work. */
class ExamplesTest {
  /** What each rank returns. */
  private static <T> List<T> on(int ranks, Function<Comm, T> program) {
    List<T> results =
        Collections.synchronizedList(new ArrayList<>(Collections.nCopies(ranks, null)));
    Mpi.runThreads(ranks, world -> results.set(world.rank(), program.apply(world)));
    return results;
  }

  @MpiTest(ranks = {1, 4, 7})
  void pi(Comm world) {
    assertThat(Pi.integrate(world)).isCloseTo(Math.PI, within(1e-11));
  }

  @MpiTest(ranks = {1, 3})
  void endpoints(Comm world) throws Exception {
    assertThat(Endpoints.countPrimes(world, 1 + 20 * world.rank(), 100_000)).isEqualTo(9592);
  }

  @Test
  void piUnderTheLauncher(@TempDir Path directory) throws Exception {
    assertThat(Launched.output(Path.of("Pi.java"), directory))
        .matches("pi is about 3[.,]1415926536 \\(ranks: 4\\)\n");
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 7, 13, 22})
  void heatIsTheSameToTheBit(int ranks) {
    Function<Comm, double[]> program = world -> Heat.simulate(world, 20, 50);
    assertThat(on(ranks, program).getFirst()).isEqualTo(on(1, program).getFirst());
  }

  @Test
  void heatSettlesWhereEachFreeCellIsTheMeanOfItsNeighbours(@TempDir Path directory)
      throws Exception {
    int side = 20;
    double[] plate = on(3, world -> Heat.simulate(world, side, 1500)).getFirst();
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        int i = y * side + x;
        double around =
            (x > 0 ? plate[i - 1] : 0)
                + (x < side - 1 ? plate[i + 1] : 0)
                + (y > 0 ? plate[i - side] : 0)
                + (y < side - 1 ? plate[i + side] : 0);
        assertThat(plate[i]).isPositive().isCloseTo(plate[i] == 1 ? 1 : around / 4, within(1e-6));
      }
    }
    Path file = directory.resolve("heat.png");
    Heat.draw(plate, side, file);
    BufferedImage image = ImageIO.read(file.toFile());
    assertThat(image.getRGB(6, 6)).as("a heater is white").isEqualTo(0xFFFFFFFF);
    assertThat(image.getRGB(19, 19) & 0xFFFFFF).as("a far corner is dark").isLessThan(0x200000);
  }

  @ParameterizedTest
  @CsvSource({"1, 31", "2, 31", "4, 31", "6, 31", "7, 31", "7, 5"})
  void conjugateGradient(int ranks, int side) {
    int serial = on(1, world -> ConjugateGradient.solve(world, side)).getFirst().iterations();
    for (ConjugateGradient.Result result :
        on(ranks, world -> ConjugateGradient.solve(world, side))) {
      // The stencil is exact for this solution, so only the solver's own error is left.
      assertThat(result.error()).isLessThan(1e-10);
      assertThat(result.iterations()).isCloseTo(serial, within(1));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 50000", "4, 50000", "7, 50000", "5, 3", "3, 0"})
  void sampleSort(int ranks, int keys) {
    int[] expected = on(1, world -> SampleSort.myKeys(world, keys)).getFirst();
    Arrays.sort(expected);
    List<int[]> parts = on(ranks, world -> SampleSort.sort(world, SampleSort.myKeys(world, keys)));
    assertThat(parts.stream().flatMapToInt(Arrays::stream).toArray()).isEqualTo(expected);
    assertThat(parts).allMatch(part -> part.length <= 1 + 1.1 * keys / ranks);
  }

  @ParameterizedTest
  @CsvSource({"4, 8000", "7, 8000", "13, 8"})
  void kMeans(int ranks, int points) {
    List<KMeans.Cluster> serial = clusters(1, points);
    assertThat(clusters(ranks, points))
        .zipSatisfy(
            serial,
            (got, expected) -> {
              assertThat(got.size()).isEqualTo(expected.size());
              assertThat(got.centre().distanceSquared(expected.centre())).isLessThan(1e-20);
            });
  }

  @Test
  void kMeansFindsTheTowns() {
    assertThat(
            clusters(3, 8000).stream()
                .map(KMeans.Cluster::centre)
                .sorted(Comparator.comparingDouble(KMeans.Point::x)))
        .zipSatisfy(
            KMeans.TOWNS, (got, town) -> assertThat(got.distanceSquared(town)).isLessThan(0.02));
  }

  private static List<KMeans.Cluster> clusters(int ranks, int points) {
    return on(ranks, world -> KMeans.cluster(world, KMeans.myPoints(world, points), 4)).getLast();
  }
}
