package cohort.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.nio.file.Path;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;

final class FileChecks extends Checks {
  private static final int SCRATCH =
      MPI.MODE_CREATE | MPI.MODE_EXCL | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE;

  private final String name;

  FileChecks() throws MPIException {
    long[] process = {ProcessHandle.current().pid()};
    WORLD.bcast(process, 1, MPI.LONG, 0);
    name = Path.of(System.getProperty("java.io.tmpdir"), "cohort-file-" + process[0]).toString();
  }

  public void viewsTakeBytesAndOffsetsTakeElements() throws MPIException {
    File file = new File(WORLD, name, SCRATCH);
    Datatype turn = Datatype.createResized(MPI.INT, 0, 4 * RANKS);
    file.setView(4L * rank, MPI.INT, turn, "external32");
    assertThat(file.getView().getDisp()).isEqualTo(4L * rank);
    assertThat(file.getTypeExtent(turn)).isEqualTo(RANKS);
    assertThat(file.writeAll(ints(rank, 10 + rank), 2, MPI.INT).getCount(MPI.INT)).isEqualTo(2);
    file.seek(-1, MPI.SEEK_CUR);
    IntBuffer back = MPI.newIntBuffer(4);
    assertThat(file.iReadAll(back, 4, MPI.INT).waitStatus().getCount(MPI.INT)).isEqualTo(1);
    assertThat(back.get(0)).isEqualTo(10 + rank);
    file.setView(0, MPI.BYTE, MPI.BYTE, "native");
    byte[] mine = new byte[4];
    file.readOrderedBegin(mine, 4, MPI.BYTE);
    file.readOrderedEnd(mine);
    assertThat(mine).containsExactly(0, 0, 0, rank);
    assertThat(file.getAMode()).isEqualTo(SCRATCH);
    file.close();
    assertFails(MPI.ERR_FILE, "file", file::getSize);
    assertFails(MPI.ERR_NO_SUCH_FILE, name, () -> File.delete(name));
  }

  public void nonblockingTransfersTakeArrays() throws MPIException {
    File file = new File(WORLD, name, SCRATCH);
    file.iWriteAt(4L * rank, ints(20 + rank), 1, MPI.INT).waitFor();
    int[] back = new int[1];
    file.iReadAtAll(4L * rank, back, 1, MPI.INT).waitFor();
    assertThat(back).containsExactly(20 + rank);
    file.close();
  }

  public void errorsOfFilesThrow() throws MPIException {
    assertFails(MPI.ERR_NO_SUCH_FILE, name, () -> new File(WORLD, name, MPI.MODE_RDONLY));
    assertFails(MPI.ERR_AMODE, "4096", () -> new File(WORLD, name, 4096));
    File file = new File(WORLD, name, SCRATCH);
    assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    assertFails(MPI.ERR_UNSUPPORTED_DATAREP, "odd", () -> file.setView(0, MPI.INT, MPI.INT, "odd"));
    file.close();
  }
}
