package cohort.internal.io;

import static cohort.FileMode.CREATE;
import static cohort.FileMode.DELETE_ON_CLOSE;
import static cohort.FileMode.READ_WRITE;
import static cohort.FileMode.WRITE_ONLY;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Info;
import cohort.ParallelFile;
import cohort.testing.Layout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fills a real file system: a tmpfs of 1 MiB, in a mount namespace of its own. */
final class FullDiskTest {
  private static final int PAGE = 4096;

  @Test
  void everyRankThrows(@TempDir Path folder) throws Exception {
    Commands commands = new Commands(folder);
    Files.createDirectory(folder.resolve("small"));
    String mount = "mount -t tmpfs -o size=1m tmpfs small && exec \"$@\"";
    assumeTrue(
        commands.works("unshare", "-rm", "sh", "-c", mount, "-", "true"), "needs mount namespaces");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    commands.check(
        "unshare",
        "-rm",
        "sh",
        "-c",
        mount,
        "-",
        java,
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"),
        FullDiskTest.class.getName());
  }

  public static void main(String[] args) {
    Info rounds = CollectiveFileTest.FORCED.with("cb_buffer_size", "" + 8 * PAGE);
    for (Layout layout : Layout.values()) {
      layout.run(
          3,
          world -> {
            // The disk fills in the first round, in a middle one, and in the last page.
            for (int freePages : new int[] {1, 20, 47}) {
              for (Info hints : List.of(Info.EMPTY, rounds, rounds.with("cb_nodes", "2"))) {
                for (int piece : new int[] {8, 16 * PAGE}) {
                  overfill(world, hints, piece, freePages, 1);
                }
              }
            }
          });
    }
    // Compiled code meets a fault in a mapping differently.
    Layout.THREADS.run(
        3,
        world -> {
          for (int piece : new int[] {8, 64}) {
            overfill(world, Info.EMPTY, piece, 47, 3000);
          }
        });
  }

  /** Writes 48 pages, of which the first is written so many times beforehand. */
  private static void overfill(Comm world, Info hints, int piece, int freePages, int warmUps) {
    Path path = Path.of("small/data");
    try (ParallelFile filler =
            world.openFile(Path.of("small/filler"), CREATE, WRITE_ONLY, DELETE_ON_CLOSE);
        ParallelFile file = world.openFile(path, hints, CREATE, READ_WRITE, DELETE_ON_CLOSE)) {
      filler.writeAll(Buf.of(new byte[world.rank() == 0 ? (256 - freePages) * PAGE : 0]));
      Datatype turn = Datatype.BYTE.contiguous(piece).resized(0, 3L * piece);
      file.setView((long) piece * world.rank(), Datatype.BYTE, turn);
      byte[] mine = CollectiveFileTest.filled(16 * PAGE, 1);
      for (int i = 1; i < warmUps; i++) {
        file.writeAt(0, Buf.of(mine, 0, 8 * PAGE));
      }
      String[] words = {path.toString(), "No space left"};
      for (int i = 0; i < Math.min(warmUps, 20); i++) {
        assertFails(ErrorClass.NO_SPACE, () -> file.writeAtAll(0, Buf.of(mine)), words);
      }
      assertFails(ErrorClass.NO_SPACE, file.iwriteAtAll(0, Buf.of(mine))::await, words);
      filler.setSize(0);
      file.writeAtAll(0, Buf.of(mine));
      byte[] back = new byte[mine.length];
      file.readAtAll(0, Buf.of(back));
      assertThat(Arrays.mismatch(back, mine)).isEqualTo(-1);
    }
    world.barrier();
  }
}
