package cohort;

/**
 * The reads and writes of a {@link ParallelFile}.
 *
 * <p>Offsets and pointers count the view's elementary types, and a buffer must hold a whole number
 * of those. A pointer moves when the call starts, by all that was asked for. A {@link Status} tells
 * how much was moved: a read that meets the end of the file gives less, and leaves the rest of the
 * buffer alone. A write moves everything or throws.
 *
 * <p>A collective call that fails on one rank, even through a bad argument, throws on all. Its
 * nonblocking and split forms throw when they are waited for.
 *
 * <p>Nonblocking and split calls run on a thread of the file's, and own their buffer until they are
 * waited for. They cannot be cancelled. A file has one split call at a time.
 */
public interface FileTransfers {
  /** Reads at an offset ({@code MPI_File_read_at}). */
  Status readAt(long offset, Buf buf);

  /** Starts {@link #readAt} ({@code MPI_File_iread_at}). */
  Request ireadAt(long offset, Buf buf);

  /** Writes at an offset ({@code MPI_File_write_at}). */
  Status writeAt(long offset, Buf buf);

  /** Starts {@link #writeAt} ({@code MPI_File_iwrite_at}). */
  Request iwriteAt(long offset, Buf buf);

  /** Collectively reads at an offset ({@code MPI_File_read_at_all}). */
  Status readAtAll(long offset, Buf buf);

  /** Starts {@link #readAtAll} ({@code MPI_File_iread_at_all}). */
  Request ireadAtAll(long offset, Buf buf);

  /** Begins {@link #readAtAll} ({@code MPI_File_read_at_all_begin}). */
  void readAtAllBegin(long offset, Buf buf);

  /** Waits for what {@link #readAtAllBegin} began ({@code MPI_File_read_at_all_end}). */
  Status readAtAllEnd();

  /** Collectively writes at an offset ({@code MPI_File_write_at_all}). */
  Status writeAtAll(long offset, Buf buf);

  /** Starts {@link #writeAtAll} ({@code MPI_File_iwrite_at_all}). */
  Request iwriteAtAll(long offset, Buf buf);

  /** Begins {@link #writeAtAll} ({@code MPI_File_write_at_all_begin}). */
  void writeAtAllBegin(long offset, Buf buf);

  /** Waits for what {@link #writeAtAllBegin} began ({@code MPI_File_write_at_all_end}). */
  Status writeAtAllEnd();

  /** Reads at this rank's pointer, and moves it ({@code MPI_File_read}). */
  Status read(Buf buf);

  /** Starts {@link #read} ({@code MPI_File_iread}). */
  Request iread(Buf buf);

  /** Writes at this rank's pointer, and moves it ({@code MPI_File_write}). */
  Status write(Buf buf);

  /** Starts {@link #write} ({@code MPI_File_iwrite}). */
  Request iwrite(Buf buf);

  /** Collectively reads at this rank's pointer, and moves it ({@code MPI_File_read_all}). */
  Status readAll(Buf buf);

  /** Starts {@link #readAll} ({@code MPI_File_iread_all}). */
  Request ireadAll(Buf buf);

  /** Begins {@link #readAll} ({@code MPI_File_read_all_begin}). */
  void readAllBegin(Buf buf);

  /** Waits for what {@link #readAllBegin} began ({@code MPI_File_read_all_end}). */
  Status readAllEnd();

  /** Collectively writes at this rank's pointer, and moves it ({@code MPI_File_write_all}). */
  Status writeAll(Buf buf);

  /** Starts {@link #writeAll} ({@code MPI_File_iwrite_all}). */
  Request iwriteAll(Buf buf);

  /** Begins {@link #writeAll} ({@code MPI_File_write_all_begin}). */
  void writeAllBegin(Buf buf);

  /** Waits for what {@link #writeAllBegin} began ({@code MPI_File_write_all_end}). */
  Status writeAllEnd();

  /** Reads at the shared pointer, and moves it ({@code MPI_File_read_shared}). */
  Status readShared(Buf buf);

  /** Starts {@link #readShared} ({@code MPI_File_iread_shared}). */
  Request ireadShared(Buf buf);

  /** Writes at the shared pointer, and moves it ({@code MPI_File_write_shared}). */
  Status writeShared(Buf buf);

  /** Starts {@link #writeShared} ({@code MPI_File_iwrite_shared}). */
  Request iwriteShared(Buf buf);

  /**
   * Collectively reads at the shared pointer, in rank order, and moves it ({@code
   * MPI_File_read_ordered}).
   */
  Status readOrdered(Buf buf);

  /** Begins {@link #readOrdered} ({@code MPI_File_read_ordered_begin}). */
  void readOrderedBegin(Buf buf);

  /** Waits for what {@link #readOrderedBegin} began ({@code MPI_File_read_ordered_end}). */
  Status readOrderedEnd();

  /**
   * Collectively writes at the shared pointer, in rank order, and moves it ({@code
   * MPI_File_write_ordered}).
   */
  Status writeOrdered(Buf buf);

  /** Begins {@link #writeOrdered} ({@code MPI_File_write_ordered_begin}). */
  void writeOrderedBegin(Buf buf);

  /** Waits for what {@link #writeOrderedBegin} began ({@code MPI_File_write_ordered_end}). */
  Status writeOrderedEnd();
}
