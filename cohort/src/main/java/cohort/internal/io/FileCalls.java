package cohort.internal.io;

import cohort.ErrorClass;
import cohort.FileMode;
import cohort.Info;
import cohort.MpiException;
import cohort.ParallelFile;
import cohort.ParallelFiles;
import cohort.internal.comm.HandleCalls;
import cohort.internal.engine.Context;
import java.nio.file.Path;

/** A communicator's calls on files. */
public interface FileCalls extends ParallelFiles, HandleCalls {
  @Override
  default ParallelFile openFile(Path path, Info hints, FileMode... modes) {
    Context parent = context();
    parent.checkUsable("openFile");
    if (handle().isInter()) {
      throw parent.error(
          ErrorClass.COMM, "openFile", "this is an intercommunicator; merge it first");
    }
    Context own = parent.nextForHandle();
    try {
      return new OpenFile(
          Machinery.open(parent, new Ranks(own), path, hints, modes), handle().group());
    } catch (MpiException e) {
      if (e.errorClass() == ErrorClass.PROC_FAILED) {
        // Other ranks may have got their file, and must not wait for this one.
        own.revoke();
      }
      own.free();
      throw FileHandle.error(own, "openFile", path, e);
    }
  }

  @Override
  default void deleteFile(Path path) {
    try {
      Machinery.delete(path, true);
    } catch (MpiException e) {
      Context unhandled = context().withId(context().id);
      unhandled.setErrorHandler(null);
      throw FileHandle.error(unhandled, "deleteFile", path, e);
    }
  }
}
