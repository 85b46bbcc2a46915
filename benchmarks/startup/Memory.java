import cohort.Buf;
import cohort.Mpi;
import cohort.Op;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints a rank's mean PSS and RSS in MiB, after every rank has talked to every other. */
public final class Memory {
  private static final int BYTES = 1024;

  private Memory() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          Buf out = Buf.of(new byte[BYTES * world.size()]);
          Buf in = Buf.of(new byte[BYTES * world.size()]);
          for (int i = 0; i < 3; i++) {
            world.alltoall(out, in);
          }
          String usage = Files.readString(Path.of("/proc/self/smaps_rollup"));
          long[] kib = {field(usage, "Pss:"), field(usage, "Rss:")};
          world.allreduce(Buf.of(kib), Op.SUM);
          if (world.rank() == 0) {
            System.out.println(kib[0] / 1024 / world.size() + " " + kib[1] / 1024 / world.size());
          }
        });
  }

  private static long field(String usage, String name) {
    int start = usage.indexOf(name) + name.length();
    return Long.parseLong(usage.substring(start, usage.indexOf("kB", start)).strip());
  }
}
