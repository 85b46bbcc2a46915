package cohort.internal.io;

import static cohort.FileMode.CREATE;
import static cohort.FileMode.WRITE_ONLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.ParallelFile;
import cohort.testing.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Native MPICH writes the same bytes to the same places. */
class MpichFilesTest {
  private static final int RANKS = 2;
  private static final int CASES = 12;

  /** For each file N, a rank reads its view and its share from the text file N.RANK. */
  private static final String WRITER =
      """
      #include <mpi.h>
      #include <stdio.h>
      #include <stdlib.h>
      int main(int argc, char **argv) {
        int rank;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
        for (int n = 0; n < atoi(argv[1]); n++) {
          char name[32];
          sprintf(name, "%d.%d", n, rank);
          FILE *text = fopen(name, "r");
          int start, extent, skip, count, owned;
          if (fscanf(text, "%d %d %d %d %d", &start, &extent, &skip, &count, &owned) != 5) return 1;
          int *offsets = malloc(sizeof(int) * (owned + 1));
          for (int i = 0; i < owned; i++) if (fscanf(text, "%d", &offsets[i]) != 1) return 1;
          char *data = malloc(count + 1);
          for (int i = 0; i < count; i++) data[i] = 1 + (rank * 37 + i) % 113;
          MPI_Datatype bytes, tile = MPI_BYTE;
          if (owned > 0) {
            MPI_Type_create_indexed_block(owned, 1, offsets, MPI_BYTE, &bytes);
            MPI_Type_create_resized(bytes, 0, extent, &tile);
            MPI_Type_commit(&tile);
          }
          MPI_File file;
          sprintf(name, "%d.mpich", n);
          MPI_File_open(MPI_COMM_WORLD, name, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
          MPI_File_set_view(file, start, MPI_BYTE, tile, "native", MPI_INFO_NULL);
          MPI_File_write_at_all(file, skip, data, count, MPI_BYTE, MPI_STATUS_IGNORE);
          MPI_File_close(&file);
        }
        return MPI_Finalize();
      }
      """;

  @Test
  void filesAreEqualWhereDataWasWritten(@TempDir Path folder) throws Exception {
    Commands commands = new Commands(folder);
    assumeTrue(
        commands.works("mpicc.mpich", "-E", "-include", "mpi.h", "-xc", "/dev/null"),
        "needs Debian's mpich, libmpich-dev and gcc");
    String loopback = "ip link set lo up && exec \"$@\"";
    assumeTrue(
        commands.works("unshare", "-rn", "sh", "-c", loopback, "-", "true"),
        "needs network namespaces");
    List<RandomViews> cases =
        IntStream.range(0, CASES).mapToObj(n -> new RandomViews(new Random(n), RANKS)).toList();
    Layout.MIXED.run(
        RANKS,
        world -> {
          for (int n = 0; n < CASES; n++) {
            write(world, cases.get(n), folder, n);
          }
        });
    Files.writeString(folder.resolve("writer.c"), WRITER);
    commands.check("mpicc.mpich", "writer.c", "-o", "writer");
    commands.check(
        "unshare",
        "-rn",
        "sh",
        "-c",
        loopback,
        "-",
        "mpiexec.mpich",
        "-hosts",
        "127.0.0.1",
        "-n",
        "" + RANKS,
        "./writer",
        "" + CASES);
    for (int n = 0; n < CASES; n++) {
      byte[] theirs = Files.readAllBytes(folder.resolve(n + ".mpich"));
      byte[] model = cases.get(n).model(new byte[0]);
      for (int i = 0; i < model.length; i++) {
        // MPICH may leave anything in a hole.
        theirs[i] = model[i] == 0 ? 0 : theirs[i];
      }
      assertThat(folder.resolve(n + ".cohort")).hasBinaryContent(theirs);
    }
  }

  private static void write(Comm world, RandomViews views, Path folder, int n) throws IOException {
    int rank = world.rank();
    int[] head = {
      views.displacement,
      views.extent,
      views.skips[rank],
      views.counts[rank],
      views.owned[rank].length
    };
    Files.write(
        folder.resolve(n + "." + rank),
        IntStream.concat(Arrays.stream(head), Arrays.stream(views.owned[rank]))
            .mapToObj(Integer::toString)
            .toList());
    byte[] data = new byte[views.counts[rank]];
    for (int i = 0; i < data.length; i++) {
      data[i] = RandomViews.value(rank, i);
    }
    try (ParallelFile file = world.openFile(folder.resolve(n + ".cohort"), CREATE, WRITE_ONLY)) {
      file.setView(views.displacement, Datatype.BYTE, views.fileType(rank));
      file.writeAtAll(views.skips[rank], Buf.of(data));
    }
  }
}
