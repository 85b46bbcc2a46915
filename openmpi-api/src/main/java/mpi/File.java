package mpi;

import cohort.DataRepresentation;
import cohort.ErrorClass;
import cohort.FileMode;
import cohort.MpiException;
import cohort.ParallelFile;
import cohort.ParallelView;
import cohort.Whence;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file that a communicator's ranks have opened together. Its errors throw by default. */
public final class File extends NioTransfers {
  private static final Map<Integer, FileMode> MODES =
      Map.of(
          MPI.MODE_CREATE, FileMode.CREATE,
          MPI.MODE_RDONLY, FileMode.READ_ONLY,
          MPI.MODE_WRONLY, FileMode.WRITE_ONLY,
          MPI.MODE_RDWR, FileMode.READ_WRITE,
          MPI.MODE_DELETE_ON_CLOSE, FileMode.DELETE_ON_CLOSE,
          MPI.MODE_UNIQUE_OPEN, FileMode.UNIQUE_OPEN,
          MPI.MODE_EXCL, FileMode.EXCLUSIVE,
          MPI.MODE_APPEND, FileMode.APPEND,
          MPI.MODE_SEQUENTIAL, FileMode.SEQUENTIAL);

  private final ParallelFile file;
  private final int amode;
  private volatile FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");
  private volatile boolean closed;

  /** Opens a file with no hints. */
  public File(Comm comm, String filename, int amode) throws MPIException {
    this(comm, filename, amode, null);
  }

  /** Collectively opens a file ({@code MPI_File_open}). */
  public File(Comm comm, String filename, int amode, @Nullable Info info) throws MPIException {
    this.amode = amode;
    file =
        errors.call(
            () ->
                Errors.present(comm, ErrorClass.COMM, "the communicator")
                    .core()
                    .openFile(path(filename), Info.hints(info), modes(amode)));
  }

  private static Path path(String filename) {
    try {
      return Path.of(Errors.present(filename, ErrorClass.BAD_FILE, "the file name"));
    } catch (InvalidPathException e) {
      throw new MpiException(ErrorClass.BAD_FILE, String.valueOf(e.getMessage()), e);
    }
  }

  private static FileMode[] modes(int amode) {
    FileMode[] modes =
        MODES.entrySet().stream()
            .filter(mode -> (amode & mode.getKey()) != 0)
            .map(Map.Entry::getValue)
            .toArray(FileMode[]::new);
    if (modes.length != Integer.bitCount(amode)) {
      throw new MpiException(ErrorClass.AMODE, "the mode " + amode + " has unknown bits");
    }
    return modes;
  }

  private static Whence whence(int whence) {
    return switch (whence) {
      case MPI.SEEK_SET -> Whence.START;
      case MPI.SEEK_CUR -> Whence.CURRENT;
      case MPI.SEEK_END -> Whence.END;
      default ->
          throw new MpiException(
              ErrorClass.ARG, "whence is " + whence + ", but must be one of MPI's SEEK constants");
    };
  }

  private static DataRepresentation representation(String name) {
    return switch (String.valueOf(name)) {
      case "native", "NATIVE", "internal", "INTERNAL" -> DataRepresentation.NATIVE;
      case "external32", "EXTERNAL32" -> DataRepresentation.EXTERNAL32;
      default ->
          throw new MpiException(
              ErrorClass.UNSUPPORTED_DATAREP,
              "the representation is " + name + ", but must be native, internal or external32");
    };
  }

  @Override
  ParallelFile core() throws MPIException {
    Library.check();
    return Errors.live(closed ? null : file, ErrorClass.FILE, "the file");
  }

  /** Collectively closes the file, unless it is closed ({@code MPI_File_close}). */
  public void close() throws MPIException {
    Library.check();
    if (!closed) {
      closed = true;
      errors.run(file::free);
    }
  }

  /** Deletes a file ({@code MPI_File_delete}). */
  public static void delete(String filename) throws MPIException {
    throwing().run(() -> MPI.COMM_SELF.core().deleteFile(path(filename)));
  }

  /** As {@link #delete(String)}; no hint applies. */
  public static void delete(String filename, Info info) throws MPIException {
    delete(filename);
  }

  /** Collectively cuts or extends the file ({@code MPI_File_set_size}). */
  public void setSize(long size) throws MPIException {
    errors.run(() -> core().setSize(size));
  }

  /** Collectively reserves storage ({@code MPI_File_preallocate}). */
  public void preallocate(long size) throws MPIException {
    errors.run(() -> core().preallocate(size));
  }

  /** The size in bytes ({@code MPI_File_get_size}). */
  public long getSize() throws MPIException {
    return errors.call(() -> core().size());
  }

  /** The ranks that opened the file ({@code MPI_File_get_group}). */
  public Group getGroup() throws MPIException {
    return errors.call(() -> new Group(core().group()));
  }

  /** The mode that it was opened with ({@code MPI_File_get_amode}). */
  public int getAMode() throws MPIException {
    errors.run(this::core);
    return amode;
  }

  /** Collectively changes hints ({@code MPI_File_set_info}). */
  public void setInfo(Info info) throws MPIException {
    errors.run(() -> core().setInfo(Info.hints(info)));
  }

  /** The hints in force ({@code MPI_File_get_info}). */
  public Info getInfo() throws MPIException {
    return errors.call(() -> new Info(core().info()));
  }

  /** Sets a view with no hints. */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep)
      throws MPIException {
    setView(disp, etype, filetype, datarep, null);
  }

  /** Collectively sets a view, whose displacement is in bytes ({@code MPI_File_set_view}). */
  public void setView(
      long disp, Datatype etype, Datatype filetype, String datarep, @Nullable Info info)
      throws MPIException {
    errors.run(
        () -> {
          ParallelView wanted =
              new ParallelView(
                  disp == MPI.DISPLACEMENT_CURRENT ? ParallelView.CURRENT : disp,
                  Datatype.core(etype),
                  Datatype.core(filetype),
                  representation(datarep));
          core().setView(wanted, Info.hints(info));
          view = new FileView(file.view().displacement(), etype, filetype, datarep);
        });
  }

  /** The view ({@code MPI_File_get_view}). */
  public FileView getView() {
    return view;
  }

  /** Moves this rank's pointer ({@code MPI_File_seek}). */
  public void seek(long offset, int whence) throws MPIException {
    errors.run(() -> core().seek(offset, whence(whence)));
  }

  /** This rank's pointer ({@code MPI_File_get_position}). */
  public long getPosition() throws MPIException {
    return errors.call(() -> core().position());
  }

  /** The byte at an offset of the view ({@code MPI_File_get_byte_offset}). */
  public long getByteOffset(long offset) throws MPIException {
    return errors.call(() -> core().byteOffset(offset));
  }

  /** Collectively moves the shared pointer ({@code MPI_File_seek_shared}). */
  public void seekShared(long offset, int whence) throws MPIException {
    errors.run(() -> core().seekShared(offset, whence(whence)));
  }

  /** The shared pointer ({@code MPI_File_get_position_shared}). */
  public long getPositionShared() throws MPIException {
    return errors.call(() -> core().sharedPosition());
  }

  /** A type's extent in the file, in its base elements ({@code MPI_File_get_type_extent}). */
  public int getTypeExtent(Datatype type) throws MPIException {
    return errors.call(
        () -> Numbers.narrow(core().typeExtent(Datatype.core(type)) / type.base.bytes));
  }

  /** Collectively turns atomic mode on or off ({@code MPI_File_set_atomicity}). */
  public void setAtomicity(boolean atomicity) throws MPIException {
    errors.run(() -> core().setAtomic(atomicity));
  }

  /** Whether atomic mode is on ({@code MPI_File_get_atomicity}). */
  public boolean getAtomicity() throws MPIException {
    return errors.call(() -> core().isAtomic());
  }

  /** Collectively puts all writes on storage ({@code MPI_File_sync}). */
  public void sync() throws MPIException {
    errors.run(() -> core().sync());
  }

  /** Chooses what errors do ({@code MPI_File_set_errhandler}). */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    errors.setErrhandler(errhandler);
  }

  /** What errors do ({@code MPI_File_get_errhandler}). */
  public Errhandler getErrhandler() throws MPIException {
    return errors.getErrhandler();
  }

  /** Ends the job if errors are fatal, or else returns ({@code MPI_File_call_errhandler}). */
  public void callErrhandler(int errorCode) throws MPIException {
    errors.callErrhandler(errorCode);
  }
}
