package cohort.internal.io;

import static cohort.FileMode.CREATE;
import static cohort.FileMode.DELETE_ON_CLOSE;
import static cohort.FileMode.READ_WRITE;
import static cohort.FileMode.WRITE_ONLY;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Comm;
import cohort.DataRepresentation;
import cohort.Datatype;
import cohort.FileCounters;
import cohort.Info;
import cohort.Op;
import cohort.ParallelFile;
import cohort.Request;
import cohort.Status;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Collective writes touch their data and nothing else. */
class CollectiveFileTest {
  private static final int MIB = 1 << 20;
  static final Info FORCED = Info.of("romio_cb_write", "enable").with("romio_cb_read", "enable");

  @TempDir Path folder;

  static byte[] filled(int length, int value) {
    byte[] bytes = new byte[length];
    Arrays.fill(bytes, (byte) value);
    return bytes;
  }

  private static FileCounters total(Comm world, ParallelFile file) {
    FileCounters c = file.counters();
    long[] sums = {c.bytesRead(), c.bytesWritten(), c.bytesExchanged(), c.systemCalls()};
    world.allreduce(Buf.of(sums), Op.SUM);
    return new FileCounters(sums[0], sums[1], sums[2], sums[3]);
  }

  private ParallelFile scratch(Comm world, Info hints) {
    return world.openFile(folder.resolve("data"), hints, CREATE, READ_WRITE, DELETE_ON_CLOSE);
  }

  @OnEveryLayout
  void frontAndBackHolesCostNothing(Layout layout) {
    Info hints = FORCED.with("cb_nodes", "1").with("cb_buffer_size", "" + 16 * MIB);
    layout.run(
        4,
        world -> {
          byte[] mine = filled(MIB, 1 + world.rank());
          try (ParallelFile file = scratch(world, hints)) {
            file.writeAtAll(16L * MIB * world.rank(), Buf.of(mine));
            assertThat(total(world, file)).isEqualTo(new FileCounters(0, 4 * MIB, 3 * MIB, 4));
            assertThat(file.size()).isEqualTo(49 * MIB);
            byte[] back = new byte[MIB];
            file.readAtAll(16L * MIB * world.rank(), Buf.of(back));
            assertThat(Arrays.mismatch(back, mine)).isEqualTo(-1);
            assertThat(total(world, file).bytesRead()).isEqualTo(4 * MIB);
          }
          try (ParallelFile file = scratch(world, Info.EMPTY)) {
            file.writeAtAll(16L * MIB * (3 - world.rank()), Buf.of(mine));
            assertThat(total(world, file)).isEqualTo(new FileCounters(0, 4 * MIB, 0, 4));
          }
        });
  }

  @OnEveryLayout
  void tinyInterleavedPiecesTakeFewCalls(Layout layout) {
    layout.run(
        3,
        world -> {
          try (ParallelFile file = scratch(world, Info.EMPTY)) {
            file.setView(8L * world.rank(), Datatype.LONG, Datatype.LONG.resized(0, 24));
            file.writeAll(Buf.of(new long[10_000]));
            FileCounters total = total(world, file);
            assertThat(total.systemCalls()).isLessThan(20);
            assertThat(total.bytesRead()).isZero();
            assertThat(total.bytesWritten()).isEqualTo(240_000);
          }
        });
  }

  @Test
  void innerHolesAreRewrittenOnlyOnRequest() {
    Layout.MIXED.run(
        3,
        world -> {
          for (String choice : List.of("automatic", "enable")) {
            try (ParallelFile file = scratch(world, Info.of("romio_ds_write", choice))) {
              file.writeAtAll(0, Buf.of(filled(world.rank() == 0 ? 32_000 : 0, 9)));
              file.setView(8L * world.rank(), Datatype.LONG, Datatype.LONG.resized(0, 32));
              file.writeAll(Buf.of(new long[1000]));
              FileCounters total = total(world, file);
              assertThat(total.bytesRead() > 0).isEqualTo(choice.equals("enable"));
              assertThat(total.systemCalls() < 20).isEqualTo(choice.equals("enable"));
              file.setView(24, Datatype.BYTE, Datatype.LONG.resized(0, 32));
              byte[] holes = new byte[8000];
              file.readAll(Buf.of(holes));
              assertThat(holes).containsOnly(9);
            }
          }
        });
  }

  /**
   * Another program's lock holds up the first round's write, and so shows how far the rest gets.
   */
  @Test
  void exchangeRunsOneBufferAheadOfWriting() {
    Info hints =
        FORCED
            .with("cb_nodes", "1")
            .with("cb_buffer_size", "4096")
            .with("romio_ds_write", "enable");
    Layout.MIXED.run(
        2,
        world -> {
          try (ParallelFile file = scratch(world, hints);
              FileChannel other = FileChannel.open(file.path(), StandardOpenOption.WRITE)) {
            if (world.rank() == 0) {
              file.writeAll(Buf.EMPTY);
              return;
            }
            Request write;
            try (var _ = other.lock(0, 1, false)) {
              write = file.iwriteAll(Buf.of(filled(40_960, 1)));
              while (file.counters().bytesExchanged() < 8192) {
                Thread.sleep(1);
              }
              Thread.sleep(50);
              assertThat(file.counters().bytesExchanged()).isEqualTo(8192);
              assertThat(file.size()).isZero();
            }
            write.await();
            assertThat(file.path()).hasBinaryContent(filled(40_960, 1));
          }
        });
  }

  /** Three ranks write their slots while the fourth writes its own through another handle. */
  @OnEveryLayout
  void theFourthSlotIsIntact(Layout layout) {
    Path path = folder.resolve("slots");
    layout.run(
        4,
        world -> {
          Comm part = world.split(world.rank() / 3, 0);
          for (int buffer : new int[] {0, 1, 7, 4096, 16 * MIB}) {
            Info hints =
                buffer == 0
                    ? Info.EMPTY
                    : FORCED.with("cb_buffer_size", "" + buffer).with("cb_nodes", "2");
            int slots = buffer == 1 || buffer == 7 ? 4 : 700;
            long base = buffer % 2 == 0 ? (4L << 30) + 5 : 0;
            for (boolean rival : new boolean[] {false, true}) {
              try (ParallelFile whole = world.openFile(path, CREATE, READ_WRITE, DELETE_ON_CLOSE);
                  ParallelFile file = part.openFile(path, hints, WRITE_ONLY, DELETE_ON_CLOSE)) {
                whole.writeAtAll(base, Buf.of(filled(world.rank() == 0 ? 12 * slots : 0, 9)));
                file.setView(
                    base + 3L * world.rank(),
                    Datatype.BYTE,
                    Datatype.BYTE.contiguous(3).resized(0, 12));
                world.barrier();
                if (world.rank() < 3) {
                  file.writeAll(Buf.of(filled(3 * slots, 1 + world.rank())));
                }
                for (int slot = 0; rival && world.rank() == 3 && slot < slots; slot++) {
                  file.write(Buf.of(filled(3, 4)));
                }
                world.barrier();
                byte[] found = new byte[12 * slots];
                byte[] expected = new byte[found.length];
                for (int i = 0; i < found.length; i++) {
                  expected[i] = (byte) (i % 12 < 9 || rival ? 1 + i % 12 / 3 : 9);
                }
                whole.readAtAll(base, Buf.of(found));
                assertThat(found).as("buffer %d", buffer).isEqualTo(expected);
                assertThat(file.counters().bytesRead()).isZero();
              }
              world.barrier();
            }
          }
        });
  }

  @OnEveryLayout
  void randomViewsAndHintsMatchASerialModel(Layout layout) {
    layout.run(
        3,
        world -> {
          for (int seed = 0; seed < 25; seed++) {
            Random random = new Random(1000L * layout.name().length() + seed);
            RandomViews views = new RandomViews(random, world.size());
            Info hints = randomHints(random, views.size);
            try (ParallelFile file = scratch(world, hints)) {
              check(world, file, views, random, "seed " + seed + ", " + hints);
            }
          }
        });
  }

  private static Info randomHints(Random random, int size) {
    List<String> choices = List.of("automatic", "enable", "enable", "disable");
    Info hints = Info.of("cohort_mapping", "" + random.nextBoolean());
    for (String key : List.of("cb_write", "cb_read", "ds_write", "ds_read")) {
      hints = hints.with("romio_" + key, choices.get(random.nextInt(4)));
    }
    return hints
        .with("cb_nodes", "" + random.nextInt(1, 5))
        .with("cb_buffer_size", "" + (1 + size / random.nextInt(1, 12)))
        .with("cb_block_size", "" + random.nextInt(2) * (1 + size / random.nextInt(1, 20)));
  }

  private static void check(
      Comm world, ParallelFile file, RandomViews views, Random random, String as) {
    int rank = world.rank();
    int prefilled = random.nextInt(views.size);
    boolean collective = random.nextInt(4) > 0;
    file.writeAtAll(0, Buf.of(filled(rank == 0 ? prefilled : 0, -1)));
    file.setView(views.displacement, Datatype.BYTE, views.fileType(rank));
    int count = views.counts[rank];
    // Every second byte of the memory is the data.
    Datatype sparse = Datatype.BYTE.resized(0, 2);
    byte[] memory = new byte[2 * count];
    for (int i = 0; i < count; i++) {
      memory[2 * i] = RandomViews.value(rank, i);
    }
    Buf buf = Buf.of(memory, 0, count, sparse);
    long skip = views.skips[rank];
    Request write = collective ? file.iwriteAtAll(skip, buf) : file.iwriteAt(skip, buf);
    assertThat(write.await().bytes()).as(as).isEqualTo(count);
    world.barrier();

    byte[] model = views.model(filled(prefilled, -1));
    int asked = count + 50;
    byte[] expected = filled(asked, -2);
    int present = 0;
    while (views.hasRoom(rank) && present < asked && views.offset(rank, present) < model.length) {
      expected[present] = model[views.offset(rank, present)];
      present++;
    }
    byte[] back = filled(asked, -2);
    Status read = collective ? file.readAtAll(skip, Buf.of(back)) : file.readAt(skip, Buf.of(back));
    assertThat(read.bytes()).as(as).isEqualTo(present);
    assertThat(Arrays.mismatch(back, expected)).as(as).isEqualTo(-1);
    file.setView(0, Datatype.BYTE, Datatype.BYTE);
    byte[] whole = new byte[(int) file.size()];
    file.readAll(Buf.of(whole));
    assertThat(Arrays.mismatch(whole, model)).as(as).isEqualTo(-1);
  }

  @Test
  void manyIrregularPiecesSpanParcelsRoundsAndBatches() {
    Layout.MIXED.run(
        2,
        world -> {
          try (ParallelFile file = scratch(world, Info.of("cb_buffer_size", "1000000"))) {
            long[] lengths = world.rank() == 0 ? new long[] {1, 3} : new long[] {2, 2};
            long[] starts = world.rank() == 0 ? new long[] {0, 3} : new long[] {1, 6};
            Datatype tile = Datatype.LONG.indexed(lengths, starts).resized(0, 64);
            file.setView(0, Datatype.LONG, tile, DataRepresentation.EXTERNAL32);
            long[] mine = LongStream.range(0, 600_000 - 200_000 * world.rank()).toArray();
            file.writeAtAll(0, Buf.of(mine));
            long[] back = new long[mine.length];
            assertThat(file.readAtAll(0, Buf.of(back)).count(Datatype.LONG)).isEqualTo(mine.length);
            assertThat(Arrays.mismatch(back, mine)).isEqualTo(-1);
          }
        });
  }
}
