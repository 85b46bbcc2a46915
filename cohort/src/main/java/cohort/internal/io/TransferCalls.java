package cohort.internal.io;

import cohort.Buf;
import cohort.FileTransfers;
import cohort.Request;
import cohort.Status;
import cohort.internal.io.Transfer.Form;
import cohort.internal.io.Transfer.Place;

/** Spells each of the standard's reads and writes as a form, a place and a way to wait. */
interface TransferCalls extends FileTransfers {
  Status perform(String call, Form form, Place place, long offset, Buf buf);

  Request start(String call, Form form, Place place, long offset, Buf buf);

  void begin(String call, Form form, Place place, long offset, Buf buf);

  Status end(String call);

  @Override
  default Status readAt(long offset, Buf buf) {
    return perform("readAt", Form.READ, Place.OFFSET, offset, buf);
  }

  @Override
  default Request ireadAt(long offset, Buf buf) {
    return start("ireadAt", Form.READ, Place.OFFSET, offset, buf);
  }

  @Override
  default Status writeAt(long offset, Buf buf) {
    return perform("writeAt", Form.WRITE, Place.OFFSET, offset, buf);
  }

  @Override
  default Request iwriteAt(long offset, Buf buf) {
    return start("iwriteAt", Form.WRITE, Place.OFFSET, offset, buf);
  }

  @Override
  default Status readAtAll(long offset, Buf buf) {
    return perform("readAtAll", Form.READ_ALL, Place.OFFSET, offset, buf);
  }

  @Override
  default Request ireadAtAll(long offset, Buf buf) {
    return start("ireadAtAll", Form.READ_ALL, Place.OFFSET, offset, buf);
  }

  @Override
  default void readAtAllBegin(long offset, Buf buf) {
    begin("readAtAll", Form.READ_ALL, Place.OFFSET, offset, buf);
  }

  @Override
  default Status readAtAllEnd() {
    return end("readAtAll");
  }

  @Override
  default Status writeAtAll(long offset, Buf buf) {
    return perform("writeAtAll", Form.WRITE_ALL, Place.OFFSET, offset, buf);
  }

  @Override
  default Request iwriteAtAll(long offset, Buf buf) {
    return start("iwriteAtAll", Form.WRITE_ALL, Place.OFFSET, offset, buf);
  }

  @Override
  default void writeAtAllBegin(long offset, Buf buf) {
    begin("writeAtAll", Form.WRITE_ALL, Place.OFFSET, offset, buf);
  }

  @Override
  default Status writeAtAllEnd() {
    return end("writeAtAll");
  }

  @Override
  default Status read(Buf buf) {
    return perform("read", Form.READ, Place.POINTER, 0, buf);
  }

  @Override
  default Request iread(Buf buf) {
    return start("iread", Form.READ, Place.POINTER, 0, buf);
  }

  @Override
  default Status write(Buf buf) {
    return perform("write", Form.WRITE, Place.POINTER, 0, buf);
  }

  @Override
  default Request iwrite(Buf buf) {
    return start("iwrite", Form.WRITE, Place.POINTER, 0, buf);
  }

  @Override
  default Status readAll(Buf buf) {
    return perform("readAll", Form.READ_ALL, Place.POINTER, 0, buf);
  }

  @Override
  default Request ireadAll(Buf buf) {
    return start("ireadAll", Form.READ_ALL, Place.POINTER, 0, buf);
  }

  @Override
  default void readAllBegin(Buf buf) {
    begin("readAll", Form.READ_ALL, Place.POINTER, 0, buf);
  }

  @Override
  default Status readAllEnd() {
    return end("readAll");
  }

  @Override
  default Status writeAll(Buf buf) {
    return perform("writeAll", Form.WRITE_ALL, Place.POINTER, 0, buf);
  }

  @Override
  default Request iwriteAll(Buf buf) {
    return start("iwriteAll", Form.WRITE_ALL, Place.POINTER, 0, buf);
  }

  @Override
  default void writeAllBegin(Buf buf) {
    begin("writeAll", Form.WRITE_ALL, Place.POINTER, 0, buf);
  }

  @Override
  default Status writeAllEnd() {
    return end("writeAll");
  }

  @Override
  default Status readShared(Buf buf) {
    return perform("readShared", Form.READ, Place.SHARED, 0, buf);
  }

  @Override
  default Request ireadShared(Buf buf) {
    return start("ireadShared", Form.READ, Place.SHARED, 0, buf);
  }

  @Override
  default Status writeShared(Buf buf) {
    return perform("writeShared", Form.WRITE, Place.SHARED, 0, buf);
  }

  @Override
  default Request iwriteShared(Buf buf) {
    return start("iwriteShared", Form.WRITE, Place.SHARED, 0, buf);
  }

  @Override
  default Status readOrdered(Buf buf) {
    return perform("readOrdered", Form.READ_ALL, Place.ORDERED, 0, buf);
  }

  @Override
  default void readOrderedBegin(Buf buf) {
    begin("readOrdered", Form.READ_ALL, Place.ORDERED, 0, buf);
  }

  @Override
  default Status readOrderedEnd() {
    return end("readOrdered");
  }

  @Override
  default Status writeOrdered(Buf buf) {
    return perform("writeOrdered", Form.WRITE_ALL, Place.ORDERED, 0, buf);
  }

  @Override
  default void writeOrderedBegin(Buf buf) {
    begin("writeOrdered", Form.WRITE_ALL, Place.ORDERED, 0, buf);
  }

  @Override
  default Status writeOrderedEnd() {
    return end("writeOrdered");
  }
}
