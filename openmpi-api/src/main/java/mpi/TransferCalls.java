package mpi;

import cohort.ParallelFile;

/** The reads and writes of a {@link File}. */
abstract class TransferCalls {
  /** Holds the error handler, which the file's requests share. */
  final Handle errors = throwing();

  TransferCalls() throws MPIException {}

  abstract ParallelFile core() throws MPIException;

  static Handle throwing() throws MPIException {
    Handle handle = new Handle() {};
    handle.bind(MPI.COMM_SELF.toCohort());
    handle.setErrhandler(MPI.ERRORS_RETURN);
    return handle;
  }

  private Status status(Errors.Query<cohort.Status> transfer) throws MPIException {
    return new Status(errors.call(transfer));
  }

  /** {@code MPI_File_read_at}: see {@link ParallelFile#readAt}. */
  public Status readAt(long offset, Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().readAt(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iread_at}: see {@link ParallelFile#ireadAt}. */
  public Request iReadAt(long offset, Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().ireadAt(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write_at}: see {@link ParallelFile#writeAt}. */
  public Status writeAt(long offset, Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().writeAt(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iwrite_at}: see {@link ParallelFile#iwriteAt}. */
  public Request iWriteAt(long offset, Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().iwriteAt(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_at_all}: see {@link ParallelFile#readAtAll}. */
  public Status readAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().readAtAll(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iread_at_all}: see {@link ParallelFile#ireadAtAll}. */
  public Request iReadAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().ireadAtAll(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_at_all_begin}: see {@link ParallelFile#readAtAllBegin}. */
  public void readAtAllBegin(long offset, Object buf, int count, Datatype type)
      throws MPIException {
    errors.run(() -> core().readAtAllBegin(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_at_all_end}: see {@link ParallelFile#readAtAllEnd}. */
  public Status readAtAllEnd(Object buf) throws MPIException {
    return status(() -> core().readAtAllEnd());
  }

  /** {@code MPI_File_write_at_all}: see {@link ParallelFile#writeAtAll}. */
  public Status writeAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().writeAtAll(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iwrite_at_all}: see {@link ParallelFile#iwriteAtAll}. */
  public Request iWriteAtAll(long offset, Object buf, int count, Datatype type)
      throws MPIException {
    return errors.start(() -> core().iwriteAtAll(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write_at_all_begin}: see {@link ParallelFile#writeAtAllBegin}. */
  public void writeAtAllBegin(long offset, Object buf, int count, Datatype type)
      throws MPIException {
    errors.run(() -> core().writeAtAllBegin(offset, Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write_at_all_end}: see {@link ParallelFile#writeAtAllEnd}. */
  public Status writeAtAllEnd(Object buf) throws MPIException {
    return status(() -> core().writeAtAllEnd());
  }

  /** {@code MPI_File_read}: see {@link ParallelFile#read}. */
  public Status read(Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().read(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iread}: see {@link ParallelFile#iread}. */
  public Request iRead(Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().iread(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write}: see {@link ParallelFile#write}. */
  public Status write(Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().write(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iwrite}: see {@link ParallelFile#iwrite}. */
  public Request iWrite(Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().iwrite(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_all}: see {@link ParallelFile#readAll}. */
  public Status readAll(Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().readAll(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iread_all}: see {@link ParallelFile#ireadAll}. */
  public Request iReadAll(Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().ireadAll(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_all_begin}: see {@link ParallelFile#readAllBegin}. */
  public void readAllBegin(Object buf, int count, Datatype type) throws MPIException {
    errors.run(() -> core().readAllBegin(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_all_end}: see {@link ParallelFile#readAllEnd}. */
  public Status readAllEnd(Object buf) throws MPIException {
    return status(() -> core().readAllEnd());
  }

  /** {@code MPI_File_write_all}: see {@link ParallelFile#writeAll}. */
  public Status writeAll(Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().writeAll(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iwrite_all}: see {@link ParallelFile#iwriteAll}. */
  public Request iWriteAll(Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().iwriteAll(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write_all_begin}: see {@link ParallelFile#writeAllBegin}. */
  public void writeAllBegin(Object buf, int count, Datatype type) throws MPIException {
    errors.run(() -> core().writeAllBegin(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write_all_end}: see {@link ParallelFile#writeAllEnd}. */
  public Status writeAllEnd(Object buf) throws MPIException {
    return status(() -> core().writeAllEnd());
  }

  /** {@code MPI_File_read_shared}: see {@link ParallelFile#readShared}. */
  public Status readShared(Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().readShared(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iread_shared}: see {@link ParallelFile#ireadShared}. */
  public Request iReadShared(Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().ireadShared(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write_shared}: see {@link ParallelFile#writeShared}. */
  public Status writeShared(Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().writeShared(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_iwrite_shared}: see {@link ParallelFile#iwriteShared}. */
  public Request iWriteShared(Object buf, int count, Datatype type) throws MPIException {
    return errors.start(() -> core().iwriteShared(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_ordered}: see {@link ParallelFile#readOrdered}. */
  public Status readOrdered(Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().readOrdered(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_ordered_begin}: see {@link ParallelFile#readOrderedBegin}. */
  public void readOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
    errors.run(() -> core().readOrderedBegin(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_read_ordered_end}: see {@link ParallelFile#readOrderedEnd}. */
  public Status readOrderedEnd(Object buf) throws MPIException {
    return status(() -> core().readOrderedEnd());
  }

  /** {@code MPI_File_write_ordered}: see {@link ParallelFile#writeOrdered}. */
  public Status writeOrdered(Object buf, int count, Datatype type) throws MPIException {
    return status(() -> core().writeOrdered(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write_ordered_begin}: see {@link ParallelFile#writeOrderedBegin}. */
  public void writeOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
    errors.run(() -> core().writeOrderedBegin(Buffers.of(buf, count, type)));
  }

  /** {@code MPI_File_write_ordered_end}: see {@link ParallelFile#writeOrderedEnd}. */
  public Status writeOrderedEnd(Object buf) throws MPIException {
    return status(() -> core().writeOrderedEnd());
  }
}
