package cohort.internal.io;

import static cohort.FileMode.APPEND;
import static cohort.FileMode.CREATE;
import static cohort.FileMode.DELETE_ON_CLOSE;
import static cohort.FileMode.EXCLUSIVE;
import static cohort.FileMode.READ_ONLY;
import static cohort.FileMode.READ_WRITE;
import static cohort.FileMode.SEQUENTIAL;
import static cohort.FileMode.WRITE_ONLY;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.ArrayOrder;
import cohort.Buf;
import cohort.Comm;
import cohort.DataRepresentation;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.Info;
import cohort.Mpi;
import cohort.MpiException;
import cohort.ParallelFile;
import cohort.ParallelView;
import cohort.Request;
import cohort.Whence;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls on a file, one topic a test. */
class ParallelFileTest {
  @TempDir Path folder;

  private ParallelFile scratch(Comm world) {
    return world.openFile(folder.resolve("data"), CREATE, EXCLUSIVE, READ_WRITE, DELETE_ON_CLOSE);
  }

  private static int[] contents(ParallelFile file) {
    int[] all = new int[(int) file.size() / 4];
    file.readAt(0, Buf.of(all));
    return all;
  }

  @OnEveryLayout
  void modesAndSizes(Layout layout) {
    Path path = folder.resolve("a file");
    layout.run(
        3,
        world -> {
          assertFails(ErrorClass.NO_SUCH_FILE, () -> world.openFile(path, READ_ONLY), "a file");
          assertFails(ErrorClass.AMODE, () -> world.openFile(path, CREATE), "exactly one");
          assertFails(ErrorClass.BAD_FILE, () -> world.openFile(folder, READ_ONLY), "directory");
          assertFails(
              ErrorClass.NOT_SAME,
              () -> world.openFile(path, world.rank() == 1 ? READ_ONLY : READ_WRITE));
          assertFails(
              ErrorClass.INFO_VALUE,
              () -> world.openFile(path, Info.of("cb_nodes", "0"), READ_ONLY),
              "cb_nodes");
          ParallelFile file =
              world.openFile(path, Info.of("romio_cb_write", " Enable"), CREATE, WRITE_ONLY);
          assertThat(file.info().get("romio_cb_write")).hasValue("enable");
          file.writeAtAll(4L * world.rank(), Buf.of(new int[] {7}));
          assertFails(ErrorClass.ACCESS, () -> file.read(Buf.of(new int[1])), "WRITE_ONLY");
          file.preallocate(9000);
          assertThat(file.size()).isEqualTo(9000);
          file.preallocate(4);
          assertThat(file.size()).isEqualTo(9000);
          assertFails(ErrorClass.NO_SPACE, () -> file.preallocate(1L << 60));
          file.setSize(8);
          file.setSize(16);
          file.sync();
          file.free();
          assertFails(ErrorClass.FILE, file::size, "closed");
          assertFails(
              ErrorClass.FILE_EXISTS, () -> world.openFile(path, CREATE, EXCLUSIVE, READ_WRITE));
          ParallelFile again = world.openFile(path, READ_ONLY, APPEND, DELETE_ON_CLOSE);
          assertThat(List.of(again.position(), again.sharedPosition())).containsOnly(16L);
          assertThat(contents(again)).containsExactly(7, 7, 0, 0);
          assertFails(ErrorClass.READ_ONLY, () -> again.writeAll(Buf.EMPTY));
          again.free();
          assertFails(ErrorClass.NO_SUCH_FILE, () -> world.deleteFile(path));
        });
  }

  @Test
  void pointersCountElementsOfTheView() {
    Mpi.runThreads(
        1,
        world -> {
          try (ParallelFile file = scratch(world)) {
            file.setView(4, Datatype.INT, Datatype.INT.vector(2, 1, 2).resized(0, 16));
            file.write(Buf.of(new int[] {1, 2}));
            file.iwrite(Buf.of(new int[] {3})).await();
            assertThat(file.byteOffset(file.position())).isEqualTo(28);
            file.seek(-2, Whence.END);
            int[] back = {9, 9, 9};
            assertThat(file.read(Buf.of(back)).count(Datatype.INT)).isEqualTo(2);
            assertThat(back).containsExactly(2, 3, 9);
            assertFails(ErrorClass.ARG, () -> file.seek(-9, Whence.CURRENT), "-5");
            assertFails(
                ErrorClass.ARG, () -> file.writeAt(Long.MAX_VALUE / 5, Buf.of(back)), "beyond");
            assertFails(ErrorClass.TYPE, () -> file.write(Buf.of(new byte[3])), "3 bytes");
            Datatype descending = Datatype.INT.indexedBlock(1, new long[] {3, 1});
            assertFails(
                ErrorClass.TYPE, () -> file.setView(0, Datatype.INT, descending), "descend");
            try (ParallelFile reader = world.openFile(file.path(), READ_ONLY)) {
              reader.setView(0, Datatype.INT, descending);
              reader.readAll(Buf.of(back, 0, 2));
              assertThat(back).containsExactly(2, 1, 9);
            }
          }
        });
  }

  @OnEveryLayout
  void oneRanksBadArgumentThrowsOnAll(Layout layout) {
    layout.run(
        3,
        world -> {
          try (ParallelFile file = scratch(world)) {
            List<MpiException> seen = new ArrayList<>();
            file.setErrorHandler((_, error) -> seen.add(error));
            long offset = world.rank() == 2 ? -7 : world.rank();
            Buf buf = Buf.of(new byte[1]);
            assertFails(ErrorClass.ARG, () -> file.writeAtAll(offset, buf), "-7", "data");
            assertFails(ErrorClass.ARG, file.ireadAtAll(offset, buf)::await, "-7", "data");
            assertThat(seen).hasSize(2);
          }
        });
  }

  @OnEveryLayout
  void theSharedPointerMovesWhileRankZeroComputes(Layout layout) {
    CountDownLatch written = new CountDownLatch(2);
    layout.run(
        3,
        world -> {
          try (ParallelFile file = scratch(world)) {
            file.setView(0, Datatype.INT, Datatype.INT);
            if (world.rank() == 0) {
              assertThat(written.await(30, TimeUnit.SECONDS)).isTrue();
            } else {
              for (int i = world.rank() - 1; i < 100; i += 4) {
                Request first = file.iwriteShared(Buf.of(new int[] {i}));
                file.writeShared(Buf.of(new int[] {i + 2}));
                first.await();
              }
              written.countDown();
            }
            file.writeOrderedBegin(Buf.of(new int[] {world.rank(), world.rank()}, 0, world.rank()));
            assertFails(ErrorClass.REQUEST, file::readAllEnd, "readAllBegin");
            assertFails(ErrorClass.REQUEST, () -> file.readAllBegin(Buf.EMPTY), "writeOrderedEnd");
            file.writeOrderedEnd();
            assertThat(file.sharedPosition()).isEqualTo(103);
            int[] all = contents(file);
            assertThat(Arrays.copyOf(all, 100))
                .containsExactlyInAnyOrder(IntStream.range(0, 100).toArray());
            assertThat(all).endsWith(1, 2, 2);
            file.seekShared(-2, Whence.END);
            assertThat(file.readOrdered(Buf.of(new int[1])).bytes())
                .isEqualTo(world.rank() < 2 ? 4 : 0);
          }
        });
  }

  @Test
  void aSequentialFileContinuesAtTheSharedPointer() throws IOException {
    Path path = folder.resolve("log");
    Layout.MIXED.run(
        2,
        world -> {
          try (ParallelFile file = world.openFile(path, CREATE, WRITE_ONLY, SEQUENTIAL)) {
            assertFails(ErrorClass.UNSUPPORTED_OPERATION, () -> file.writeAt(0, Buf.EMPTY));
            file.writeOrdered(Buf.of(new byte[] {5}));
            file.setView(
                ParallelView.CURRENT,
                Datatype.SHORT,
                Datatype.SHORT,
                DataRepresentation.EXTERNAL32);
            file.writeOrdered(Buf.of(new short[] {(short) (0x100 + world.rank())}));
          }
        });
    assertThat(Files.readAllBytes(path)).containsExactly(5, 5, 1, 0, 1, 1);
  }

  @OnEveryLayout
  void atomicTransfersDoNotMingle(Layout layout) {
    layout.run(
        3,
        world -> {
          try (ParallelFile file = scratch(world)) {
            file.setSize(8 * 300);
            file.setView(0, Datatype.INT, Datatype.INT.resized(0, 8));
            file.setAtomic(true);
            int[] values = new int[layout == Layout.THREADS ? 300 : 60];
            for (int i = 0; i < 100; i++) {
              Arrays.fill(values, 3 * i + world.rank());
              file.writeAt(0, Buf.of(values));
              file.readAt(0, Buf.of(values));
              assertThat(values).containsOnly(values[0]);
            }
          }
        });
  }

  /** Rank 0 makes no MPI call until rank 1, which needs its data, is done. */
  @OnEveryLayout
  void nonblockingCallsRunBesideTheProgramEvenFromConfinedMemory(Layout layout) {
    CountDownLatch done = new CountDownLatch(1);
    layout.run(
        2,
        world -> {
          try (ParallelFile file = scratch(world);
              Arena arena = Arena.ofConfined()) {
            file.setView(
                new ParallelView(
                    8L * world.rank(),
                    Datatype.BYTE,
                    Datatype.LONG.resized(0, 16),
                    DataRepresentation.NATIVE),
                CollectiveFileTest.FORCED);
            MemorySegment mine = arena.allocate(800_000).fill((byte) (1 + world.rank()));
            MemorySegment back = arena.allocate(800_000);
            Request write = file.iwriteAtAll(0, Buf.of(mine));
            Request read = file.ireadAtAll(0, Buf.of(back));
            if (world.rank() == 0) {
              assertThat(done.await(30, TimeUnit.SECONDS)).isTrue();
            }
            Request.awaitAll(write, read);
            done.countDown();
            assertThat(back.mismatch(mine)).isEqualTo(-1);
            file.writeAt(0, Buf.of(mine.fill((byte) 7), 0, 8));
            file.readAt(0, Buf.of(back, 0, 8));
            assertThat(back.asSlice(6, 3).toArray(ValueLayout.JAVA_BYTE))
                .containsExactly(7, 7, 1 + world.rank());
          }
        });
  }

  /** Only rank 0's buffers are too long to copy. */
  @OnEveryLayout
  void longConfinedBuffersMoveWithoutACopy(Layout layout) {
    layout.run(
        2,
        world -> {
          long bytes = world.rank() == 0 ? 5 << 20 : 800;
          try (ParallelFile file = scratch(world);
              Arena arena = Arena.ofConfined()) {
            for (DataRepresentation form :
                List.of(DataRepresentation.NATIVE, DataRepresentation.EXTERNAL32)) {
              file.setView(
                  new ParallelView((5L << 20) * world.rank(), Datatype.BYTE, Datatype.BYTE, form),
                  CollectiveFileTest.FORCED);
              MemorySegment mine = arena.allocate(bytes, 8).fill((byte) (1 + world.rank()));
              mine.set(ValueLayout.JAVA_INT, bytes - 4, form.hashCode());
              Buf data = Buf.of(mine, Datatype.INT);
              assertThat(file.iwriteAtAll(0, data).await().bytes()).isEqualTo(bytes);
              MemorySegment back = arena.allocate(bytes, 8);
              Request read = file.ireadAt(0, Buf.of(back, Datatype.INT));
              assertThat(back.mismatch(mine) < 0).isEqualTo(world.rank() == 0);
              assertThat(read.await().bytes()).isEqualTo(bytes);
              file.readAtAllBegin(0, Buf.of(back.fill((byte) 0), Datatype.INT));
              assertThat(file.readAtAllEnd().bytes()).isEqualTo(bytes);
              assertThat(back.mismatch(mine)).isEqualTo(-1);
            }
          }
        });
  }

  @OnEveryLayout
  void closeWaitsForNobodyAndTheLastRankDeletes(Layout layout) {
    CountDownLatch closed = new CountDownLatch(1);
    layout.run(
        2,
        world -> {
          try (ParallelFile file = scratch(world)) {
            if (world.rank() == 1) {
              assertThat(closed.await(30, TimeUnit.SECONDS)).isTrue();
              file.writeShared(Buf.of(new int[] {4}));
              assertThat(file.path()).hasSize(4);
            }
          }
          closed.countDown();
          world.barrier();
          assertThat(folder).isEmptyDirectory();
        });
  }

  @OnEveryLayout
  void anInterruptedThreadKeepsTheFileOpen(Layout layout) {
    layout.run(
        2,
        world -> {
          try (ParallelFile file = scratch(world)) {
            file.setView(4L * world.rank(), Datatype.INT, Datatype.INT.resized(0, 8));
            Thread.currentThread().interrupt();
            file.writeAll(Buf.of(new int[500]));
            file.write(Buf.of(new int[] {6}));
            file.sync();
            assertThat(Thread.interrupted()).isTrue();
            int[] back = new int[501];
            file.readAt(0, Buf.of(back));
            assertThat(back).endsWith(0, 6);
          }
        });
  }

  /** Stores a double as a float. */
  private record Narrow() implements DataRepresentation {
    @Override
    public long extent(Datatype type) {
      return Math.min(4, type.size());
    }

    @Override
    public void encode(Datatype type, MemorySegment values, MemorySegment stored) {
      if (type.size() < 4) {
        throw new IllegalStateException("too short");
      }
      ByteBuffer from = values.asByteBuffer().order(ByteOrder.nativeOrder());
      for (ByteBuffer to = stored.asByteBuffer(); to.hasRemaining(); ) {
        to.putFloat(type.size() == 8 ? (float) from.getDouble() : (float) from.getInt());
      }
    }

    @Override
    public void decode(Datatype type, MemorySegment stored, MemorySegment values) {
      ByteBuffer to = values.asByteBuffer().order(ByteOrder.nativeOrder());
      for (ByteBuffer from = stored.asByteBuffer(); from.hasRemaining(); ) {
        var _ = type.size() == 8 ? to.putDouble(from.getFloat()) : to.putInt((int) from.getFloat());
      }
    }
  }

  @OnEveryLayout
  void aUsersRepresentationScalesTheView(Layout layout) {
    layout.run(
        2,
        world -> {
          try (ParallelFile file = scratch(world)) {
            Datatype pair = Datatype.DOUBLE_INT;
            Datatype column =
                pair.subarray(
                    new long[] {2}, new long[] {1}, new long[] {world.rank()}, ArrayOrder.C);
            file.setView(0, pair, column, new Narrow());
            assertThat(file.typeExtent(column)).isEqualTo(16);
            ByteBuffer mine = ByteBuffer.allocate(32).order(ByteOrder.nativeOrder());
            mine.putDouble(0, 0.5).putInt(8, world.rank()).putDouble(16, 2.5).putInt(24, 8);
            assertThat(file.writeAll(Buf.of(mine, pair)).count(pair)).isEqualTo(2);
            assertThat(ByteBuffer.wrap(Files.readAllBytes(file.path())).getFloat(12)).isEqualTo(1);
            ByteBuffer back = ByteBuffer.allocate(48).order(ByteOrder.nativeOrder());
            assertThat(file.readAtAll(0, Buf.of(back, pair)).count(pair)).isEqualTo(2);
            assertThat(back.limit(32)).isEqualTo(mine);
            Buf bad = Buf.of(new short[4 * world.rank()]);
            assertFails(ErrorClass.CONVERSION, () -> file.writeAll(bad), "too short");
          }
        });
  }
}
