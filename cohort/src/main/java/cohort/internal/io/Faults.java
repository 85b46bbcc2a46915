package cohort.internal.io;

import cohort.ErrorClass;
import cohort.MpiException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/**
 * This layer's exceptions. They give only the cause; the call, the rank and the path are added
 * once, where they leave the layer.
 */
final class Faults {
  private Faults() {}

  static <T> T present(@Nullable T value, ErrorClass errorClass, String what) {
    if (value == null) {
      throw new MpiException(errorClass, what + " is null");
    }
    return value;
  }

  static long notNegative(long value, String what) {
    if (value < 0) {
      throw new MpiException(ErrorClass.ARG, what + " is " + value + ", but must be 0 or more");
    }
    return value;
  }

  static MpiException closed() {
    return new MpiException(ErrorClass.FILE, "the file has been closed");
  }

  static MpiException of(Throwable thrown) {
    return switch (thrown) {
      case MpiException known -> known;
      case ClosedChannelException _ -> closed();
      case NoSuchFileException e -> new MpiException(ErrorClass.NO_SUCH_FILE, "no such file", e);
      case AccessDeniedException e -> new MpiException(ErrorClass.ACCESS, "permission denied", e);
      case FileAlreadyExistsException e ->
          new MpiException(ErrorClass.FILE_EXISTS, "the file exists", e);
      case FileSystemException e when e.getReason() != null -> ofReason(e.getReason(), e);
      case IOException e -> ofReason(String.valueOf(e.getMessage()), e);
      case OutOfMemoryError e -> new MpiException(ErrorClass.NO_MEM, e.toString(), e);
      case ArithmeticException e ->
          new MpiException(ErrorClass.ARG, "the position lies beyond the largest file size", e);
      case IllegalStateException _, WrongThreadException _ ->
          new MpiException(
              ErrorClass.BUFFER, "cannot use the buffer: " + thrown.getMessage(), thrown);
      default -> new MpiException(ErrorClass.OTHER, thrown.toString(), thrown);
    };
  }

  /** Java tells the system's error only as its text. */
  private static MpiException ofReason(String reason, IOException cause) {
    ErrorClass errorClass =
        switch (reason) {
          case "No space left on device" -> ErrorClass.NO_SPACE;
          case "Disk quota exceeded" -> ErrorClass.QUOTA;
          case "Read-only file system" -> ErrorClass.READ_ONLY;
          case "Text file busy", "Device or resource busy" -> ErrorClass.FILE_IN_USE;
          case "File name too long", "Not a directory", "Is a directory" -> ErrorClass.BAD_FILE;
          default -> ErrorClass.IO;
        };
    return new MpiException(errorClass, reason, cause);
  }
}
