import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Request;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/**
 * Lets heat spread from three heaters over a plate with cold edges, and draws the result. It shows
 * a halo exchange that overlaps with computing, and a gather of unequal parts.
 *
 * <pre>bin/mpirun -np 4 examples/Heat.java [heat.png]</pre>
 *
 * <p>Each rank owns a band of rows. A cell's next value needs its four neighbours, so a band has an
 * extra row above and below, its <em>halo</em>, with a copy of the next rank's outermost row.
 */
final class Heat {
  /** Round, and held at temperature 1. The plate's side is 1. */
  private record Heater(double x, double y, double radius) {}

  private static final Heater[] HEATERS = {
    new Heater(0.3, 0.3, 0.08), new Heater(0.7, 0.45, 0.05), new Heater(0.45, 0.75, 0.03)
  };
  private static final int TAG = 0;

  private final Comm world;
  private final int side;
  private final int first;
  private final int rows;
  private final int above;
  private final int below;

  /** The band's rows, inside a frame of one cell: halos above and below, and cold sides. */
  private double[][] now;

  private double[][] next;

  /** The least temperature of each cell: 1 under a heater, and 0 elsewhere. */
  private final double[][] floor;

  Heat(Comm world, int side) {
    this.world = world;
    this.side = side;
    int rank = world.rank();
    // With more ranks than rows, the last ones have no band.
    int bands = Math.min(world.size(), side);
    first = side * Math.min(rank, bands) / bands;
    rows = rank < bands ? side * (rank + 1) / bands - first : 0;
    // A message to or from PROC_NULL does nothing, so the edges need no special case.
    above = rank > 0 && rank < bands ? rank - 1 : Comm.PROC_NULL;
    below = rank + 1 < bands ? rank + 1 : Comm.PROC_NULL;
    floor = new double[rows + 2][side + 2];
    now = new double[rows + 2][side + 2];
    next = new double[rows + 2][side + 2];
    for (int row = 1; row <= rows; row++) {
      for (int column = 1; column <= side; column++) {
        floor[row][column] = isHeated((column - 0.5) / side, (first + row - 0.5) / side) ? 1 : 0;
      }
      now[row] = floor[row].clone();
    }
  }

  public static void main(String[] args) {
    Path file = Path.of(args.length > 0 ? args[0] : "heat.png");
    int side = 384;
    Mpi.run(
        world -> {
          double[] plate = simulate(world, side, 6000);
          if (world.rank() == 0) {
            draw(plate, side, file);
            System.out.println("wrote " + file);
          }
        });
  }

  /** Returns the whole plate, row after row, on rank 0. */
  static double[] simulate(Comm world, int side, int steps) {
    Heat band = new Heat(world, side);
    for (int step = 0; step < steps; step++) {
      band.step();
    }
    return band.gather();
  }

  void step() {
    // Start all four messages. A Buf names part of an array and copies nothing.
    Request[] halos = {
      world.irecv(row(0), above, TAG),
      world.irecv(row(rows + 1), below, TAG),
      world.isend(row(1), above, TAG),
      world.isend(row(rows), below, TAG)
    };
    // The inner rows need no halo, so work on them while the messages travel.
    for (int row = 2; row < rows; row++) {
      update(row);
    }
    Request.awaitAll(halos);
    if (rows > 0) {
      update(1);
      update(rows);
    }
    double[][] old = now;
    now = next;
    next = old;
  }

  private void update(int row) {
    double[] up = now[row - 1];
    double[] here = now[row];
    double[] down = now[row + 1];
    double[] least = floor[row];
    double[] result = next[row];
    // The JIT uses vector instructions only if the loop reads no array behind the index that it
    // writes. So each cell's left neighbour is first copied to that index.
    System.arraycopy(here, 0, result, 1, side);
    for (int i = 1; i < here.length - 1; i++) {
      double mean = 0.2 * (here[i] + result[i] + here[i + 1] + up[i] + down[i]);
      result[i] = Math.max(mean, least[i]);
    }
  }

  /** Where the band starts in the whole plate. */
  int start() {
    return first * side;
  }

  /** Takes the band's temperatures from a whole plate. */
  void load(double[] plate) {
    for (int row = 1; row <= rows; row++) {
      System.arraycopy(plate, start() + (row - 1) * side, now[row], 1, side);
    }
  }

  double[] band() {
    double[] band = new double[rows * side];
    for (int row = 1; row <= rows; row++) {
      System.arraycopy(now[row], 1, band, (row - 1) * side, side);
    }
    return band;
  }

  private double[] gather() {
    // Bands differ in height. This form of gatherv finds that out, and allocates the result.
    return world.gatherv(Buf.of(band()), 0).array(double[].class);
  }

  private Buf row(int row) {
    return Buf.of(now[row], 1, side);
  }

  private static boolean isHeated(double x, double y) {
    for (Heater heater : HEATERS) {
      if (Math.hypot(x - heater.x, y - heater.y) < heater.radius) {
        return true;
      }
    }
    return false;
  }

  /** Colours the plate as glowing iron: black, red, yellow, white. It needs no display. */
  static void draw(double[] plate, int side, Path file) throws IOException {
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < plate.length; i++) {
      int glow = (int) (3 * 255 * plate[i]);
      int red = Math.clamp(glow, 0, 255);
      int green = Math.clamp(glow - 255L, 0, 255);
      int blue = Math.clamp(glow - 510L, 0, 255);
      image.setRGB(i % side, i / side, red << 16 | green << 8 | blue);
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      ImageIO.write(image, "png", out);
    }
  }
}
