package mpi;

import java.nio.Buffer;

/** The nonblocking calls of {@link File} as Open MPI declares them. See {@link NioOverloads}. */
abstract class NioTransfers extends TransferCalls {
  NioTransfers() throws MPIException {}

  public Request iReadAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return super.iReadAt(offset, buf, count, type);
  }

  public Request iWriteAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return super.iWriteAt(offset, buf, count, type);
  }

  public Request iReadAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return super.iReadAtAll(offset, buf, count, type);
  }

  public Request iWriteAtAll(long offset, Buffer buf, int count, Datatype type)
      throws MPIException {
    return super.iWriteAtAll(offset, buf, count, type);
  }

  public Request iRead(Buffer buf, int count, Datatype type) throws MPIException {
    return super.iRead(buf, count, type);
  }

  public Request iWrite(Buffer buf, int count, Datatype type) throws MPIException {
    return super.iWrite(buf, count, type);
  }

  public Request iReadAll(Buffer buf, int count, Datatype type) throws MPIException {
    return super.iReadAll(buf, count, type);
  }

  public Request iWriteAll(Buffer buf, int count, Datatype type) throws MPIException {
    return super.iWriteAll(buf, count, type);
  }

  public Request iReadShared(Buffer buf, int count, Datatype type) throws MPIException {
    return super.iReadShared(buf, count, type);
  }

  public Request iWriteShared(Buffer buf, int count, Datatype type) throws MPIException {
    return super.iWriteShared(buf, count, type);
  }
}
