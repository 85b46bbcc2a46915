import mpi.*;

/**
 * The collective-write cases of {@link Yardstick}: ranks take turns block by block; "holes" leaves
 * one turn empty.
 */
public final class IoYardstick {
  static final int BYTES_PER_RANK = 1 << 20;

  public static void main(String[] args) throws MPIException {
    Yardstick.report(args, IoYardstick::run);
  }

  static double run(String name, int bytes, boolean heap) throws MPIException {
    int rank = Yardstick.rank, turns = Yardstick.size + (name.equals("holes") ? 1 : 0);
    Yardstick.Data data = Yardstick.Data.of(BYTES_PER_RANK, heap, false);
    int mode = MPI.MODE_CREATE | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE;
    File file = new File(MPI.COMM_WORLD, "yardstick.tmp", mode);
    Datatype view =
        Datatype.createResized(Datatype.createContiguous(bytes, MPI.BYTE), 0, bytes * turns);
    view.commit();
    file.setView((long) rank * bytes, MPI.BYTE, view, "native");
    double seconds =
        Yardstick.time(() -> file.writeAtAll(0, data.buffer(), BYTES_PER_RANK, MPI.BYTE));
    file.sync();
    MPI.COMM_WORLD.barrier();
    byte[] stored = contents();
    data.expect(BYTES_PER_RANK, i -> stored[(i / bytes * turns + rank) * bytes + i % bytes]);
    MPI.COMM_WORLD.barrier();
    file.close();
    MPI.COMM_WORLD.barrier();
    return seconds;
  }

  static byte[] contents() {
    try {
      return java.nio.file.Files.readAllBytes(java.nio.file.Path.of("yardstick.tmp"));
    } catch (java.io.IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
  }
}
