package cohort;

import java.util.Optional;

/** The standard's error classes, named without the {@code MPI_ERR_} prefix. */
public enum ErrorClass {
  /** Memory that the call cannot use, or a full send buffer. */
  BUFFER(1, "invalid buffer"),
  /** A count that is negative, or that does not fit the data. */
  COUNT(2, "invalid count"),
  /** A datatype or an object that does not fit the memory or the receiver. */
  TYPE(3, "invalid datatype"),
  /** A tag outside the allowed range. */
  TAG(4, "invalid tag"),
  /** A communicator that is freed, or that cannot serve the call. */
  COMM(5, "invalid communicator"),
  /** A rank outside the communicator or group. */
  RANK(6, "invalid rank"),
  /** A request whose state forbids the call. */
  REQUEST(7, "invalid request"),
  /** A root that is not in the communicator. */
  ROOT(8, "invalid root"),
  /** A group that does not fit the call. */
  GROUP(9, "invalid group"),
  /** An operation that does not apply to the datatype, or that threw. */
  OP(10, "invalid operation"),
  /** A topology that does not fit the ranks or the call. */
  TOPOLOGY(11, "invalid topology"),
  /** Dimensions that do not fit the ranks. */
  DIMS(12, "invalid dimensions"),
  /** A bad argument of no other class. */
  ARG(13, "invalid argument"),
  /** An error whose cause is not known. */
  UNKNOWN(14, "unknown error"),
  /** A message was longer than the buffer that received it. */
  TRUNCATE(15, "message longer than its receive buffer"),
  /** A known error of no other class. */
  OTHER(16, "error of no other class"),
  /** A fault in the library itself. */
  INTERN(17, "internal error"),
  /** A request that has neither completed nor failed. */
  PENDING(18, "request still pending"),
  /** One of several requests failed. */
  IN_STATUS(19, "error in one of several requests"),
  /** A file may not be accessed. */
  ACCESS(20, "permission denied"),
  /** File modes that contradict each other. */
  AMODE(21, "invalid file access mode"),
  /** An assertion that the call does not take. */
  ASSERT(22, "invalid assertion"),
  /** A path that cannot name a file. */
  BAD_FILE(23, "invalid file name"),
  /** An address at which no such memory starts. */
  BASE(24, "invalid base address"),
  /** A data representation could not convert the data. */
  CONVERSION(25, "data conversion failed"),
  /** A bad displacement or displacement unit. */
  DISP(26, "invalid displacement"),
  /** A data representation's name is taken. */
  DUP_DATAREP(27, "data representation already registered"),
  /** A file that should be new is there already. */
  FILE_EXISTS(28, "file exists"),
  /** A file is open elsewhere. */
  FILE_IN_USE(29, "file in use"),
  /** A file handle that is closed. */
  FILE(30, "invalid file handle"),
  /** A key that an info cannot hold. */
  INFO_KEY(31, "invalid info key"),
  /** A key that an info does not hold. */
  INFO_NOKEY(32, "no such info key"),
  /** A value that its key does not allow. */
  INFO_VALUE(33, "invalid info value"),
  /** An info that cannot be used. */
  INFO(34, "invalid info"),
  /** A file's error of no other class. */
  IO(35, "input or output failed"),
  /** An attribute key that cannot be used. */
  KEYVAL(36, "invalid attribute key"),
  /** A lock that is neither shared nor exclusive. */
  LOCKTYPE(37, "invalid lock type"),
  /** A service name that cannot be looked up. */
  NAME(38, "no such service name"),
  /** Memory could not be allocated. */
  NO_MEM(39, "out of memory"),
  /** Ranks made different collective calls, or passed values that had to be equal. */
  NOT_SAME(40, "ranks disagree on a collective call"),
  /** The file system is full. */
  NO_SPACE(41, "no space left"),
  /** A file or its folder does not exist. */
  NO_SUCH_FILE(42, "no such file"),
  /** A port that is unknown or closed, or that nobody came to in time. */
  PORT(43, "invalid port name"),
  /** The user's disk quota is used up. */
  QUOTA(44, "quota exceeded"),
  /** A write to a file or file system that allows none. */
  READ_ONLY(45, "read-only file"),
  /** Memory could not be attached to a dynamic window. */
  RMA_ATTACH(46, "memory cannot be attached"),
  /** Accesses to a window that may not overlap did so. */
  RMA_CONFLICT(47, "conflicting accesses to a window"),
  /** An access outside the target's part of a window. */
  RMA_RANGE(48, "access outside the window"),
  /** The ranks cannot share the memory. */
  RMA_SHARED(49, "memory cannot be shared"),
  /** An access outside an epoch, or epochs in an order that is not allowed. */
  RMA_SYNC(50, "wrong synchronisation of a window"),
  /** A service name could not be published or unpublished. */
  SERVICE(51, "service name not published"),
  /** A size that is negative or too large. */
  SIZE(52, "invalid size"),
  /** New processes could not be started. */
  SPAWN(53, "processes could not be started"),
  /** A data representation that cannot be used. */
  UNSUPPORTED_DATAREP(54, "unsupported data representation"),
  /** A call that the object does not allow, such as a seek in a sequential file. */
  UNSUPPORTED_OPERATION(55, "unsupported operation"),
  /** A window that is closed. */
  WIN(56, "invalid window"),
  /** A call that needs another kind of window. */
  RMA_FLAVOR(57, "wrong flavour of window"),
  /** A process that the call needs has aborted. */
  PROC_ABORTED(58, "a process has aborted"),
  /** A result or a description exceeds a limit. */
  VALUE_TOO_LARGE(59, "value too large"),
  /** A session that is closed, or that cannot serve the call. */
  SESSION(60, "invalid session"),
  /** An error handler that cannot be used. */
  ERRHANDLER(61, "invalid error handler"),
  /** A library was built for another binary interface. */
  ABI(62, "binary interface mismatch"),
  /** A process that the call needs has died; see {@link ProcessFailedException}. */
  PROC_FAILED(101, "a process has failed"),
  /** A possible sender of a wildcard receive has died, and the receive stays posted. */
  PROC_FAILED_PENDING(102, "a possible sender has failed"),
  /** The communicator has been revoked; see {@link RevokedException}. */
  REVOKED(103, "communicator revoked");

  private final int code;
  private final String description;

  ErrorClass(int code, String description) {
    this.code = code;
    this.description = description;
  }

  /** The class with this number, if there is one. */
  public static Optional<ErrorClass> ofCode(int code) {
    for (ErrorClass errorClass : values()) {
      if (errorClass.code == code) {
        return Optional.of(errorClass);
      }
    }
    return Optional.empty();
  }

  /**
   * The number in the standard's ABI. The classes for fault tolerance, which it lacks, follow 100.
   */
  public int code() {
    return code;
  }

  /** A few words on what the class means ({@code MPI_Error_string}). */
  public String description() {
    return description;
  }
}
