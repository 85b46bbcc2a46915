package cohort;

import java.util.Optional;

/** The standard's error classes, named without the {@code MPI_ERR_} prefix. */
public enum ErrorClass {
  BUFFER(1, "invalid buffer"),
  COUNT(2, "invalid count"),
  TYPE(3, "invalid datatype"),
  TAG(4, "invalid tag"),
  COMM(5, "invalid communicator"),
  RANK(6, "invalid rank"),
  REQUEST(7, "invalid request"),
  ROOT(8, "invalid root"),
  GROUP(9, "invalid group"),
  OP(10, "invalid operation"),
  TOPOLOGY(11, "invalid topology"),
  DIMS(12, "invalid dimensions"),
  ARG(13, "invalid argument"),
  UNKNOWN(14, "unknown error"),
  TRUNCATE(15, "message longer than its receive buffer"),
  OTHER(16, "error of no other class"),
  INTERN(17, "internal error"),
  PENDING(18, "request still pending"),
  IN_STATUS(19, "error in one of several requests"),
  ACCESS(20, "permission denied"),
  AMODE(21, "invalid file access mode"),
  ASSERT(22, "invalid assertion"),
  BAD_FILE(23, "invalid file name"),
  BASE(24, "invalid base address"),
  CONVERSION(25, "data conversion failed"),
  DISP(26, "invalid displacement"),
  DUP_DATAREP(27, "data representation already registered"),
  FILE_EXISTS(28, "file exists"),
  FILE_IN_USE(29, "file in use"),
  FILE(30, "invalid file handle"),
  INFO_KEY(31, "invalid info key"),
  INFO_NOKEY(32, "no such info key"),
  INFO_VALUE(33, "invalid info value"),
  INFO(34, "invalid info"),
  IO(35, "input or output failed"),
  KEYVAL(36, "invalid attribute key"),
  LOCKTYPE(37, "invalid lock type"),
  NAME(38, "no such service name"),
  NO_MEM(39, "out of memory"),
  NOT_SAME(40, "ranks disagree on a collective call"),
  NO_SPACE(41, "no space left"),
  NO_SUCH_FILE(42, "no such file"),
  PORT(43, "invalid port name"),
  QUOTA(44, "quota exceeded"),
  READ_ONLY(45, "read-only file"),
  RMA_ATTACH(46, "memory cannot be attached"),
  RMA_CONFLICT(47, "conflicting accesses to a window"),
  RMA_RANGE(48, "access outside the window"),
  RMA_SHARED(49, "memory cannot be shared"),
  RMA_SYNC(50, "wrong synchronisation of a window"),
  SERVICE(51, "service name not published"),
  SIZE(52, "invalid size"),
  SPAWN(53, "processes could not be started"),
  UNSUPPORTED_DATAREP(54, "unsupported data representation"),
  UNSUPPORTED_OPERATION(55, "unsupported operation"),
  WIN(56, "invalid window"),
  RMA_FLAVOR(57, "wrong flavour of window"),
  PROC_ABORTED(58, "a process has aborted"),
  VALUE_TOO_LARGE(59, "value too large"),
  SESSION(60, "invalid session"),
  ERRHANDLER(61, "invalid error handler"),
  ABI(62, "binary interface mismatch"),
  PROC_FAILED(101, "a process has failed"),
  PROC_FAILED_PENDING(102, "a possible sender has failed"),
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
