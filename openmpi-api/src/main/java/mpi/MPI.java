package mpi;

import cohort.ErrorClass;
import cohort.Mpi;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** The start and end of a program, the constants, and buffers. Numbers are those of Open MPI 5. */
public final class MPI {
  /** All the job's processes. */
  public static final Intracomm COMM_WORLD = new Intracomm();

  /** This process alone. */
  public static final Intracomm COMM_SELF = new Intracomm();

  /** An error ends the job, with its code as the exit status. The default. */
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(true);

  /** Does the same as {@link #ERRORS_ARE_FATAL}. */
  public static final Errhandler ERRORS_ABORT = new Errhandler(true);

  /** An error throws {@link MPIException}. */
  public static final Errhandler ERRORS_RETURN = new Errhandler(false);

  /** A request that is always complete. */
  public static final Request REQUEST_NULL = new Request(COMM_WORLD, null);

  /** The group with no members. */
  public static final Group GROUP_EMPTY = new Group(cohort.Group.empty());

  /** No hints. */
  public static final Info INFO_NULL = new Info(null);

  /** How this process was started: {@code command}, {@code maxprocs}, {@code host} and more. */
  public static final Info INFO_ENV = Info.environment();

  // Datatypes.
  public static final Datatype DATATYPE_NULL = new Datatype(null, Base.BYTE);
  public static final Datatype BYTE = new Datatype(cohort.Datatype.BYTE, Base.BYTE);
  public static final Datatype CHAR = new Datatype(cohort.Datatype.CHAR, Base.CHAR);
  public static final Datatype SHORT = new Datatype(cohort.Datatype.SHORT, Base.SHORT);
  public static final Datatype BOOLEAN = new Datatype(cohort.Datatype.BOOLEAN, Base.BOOLEAN);
  public static final Datatype INT = new Datatype(cohort.Datatype.INT, Base.INT);
  public static final Datatype LONG = new Datatype(cohort.Datatype.LONG, Base.LONG);
  public static final Datatype FLOAT = new Datatype(cohort.Datatype.FLOAT, Base.FLOAT);
  public static final Datatype DOUBLE = new Datatype(cohort.Datatype.DOUBLE, Base.DOUBLE);
  public static final Datatype PACKED = new Datatype(cohort.Datatype.PACKED, Base.BYTE);
  public static final Datatype FLOAT_COMPLEX =
      new Datatype(cohort.Datatype.FLOAT_COMPLEX, Base.FLOAT);
  public static final Datatype DOUBLE_COMPLEX =
      new Datatype(cohort.Datatype.DOUBLE_COMPLEX, Base.DOUBLE);
  public static final Datatype INT2 = new Datatype(cohort.Datatype.INT2, Base.BYTE);
  public static final Datatype SHORT_INT = new Datatype(cohort.Datatype.SHORT_INT, Base.BYTE);
  public static final Datatype LONG_INT = new Datatype(cohort.Datatype.LONG_INT, Base.BYTE);
  public static final Datatype FLOAT_INT = new Datatype(cohort.Datatype.FLOAT_INT, Base.BYTE);
  public static final Datatype DOUBLE_INT = new Datatype(cohort.Datatype.DOUBLE_INT, Base.BYTE);

  // Readers and writers of the value-index pairs.
  public static final Int2 int2 = new Int2();
  public static final ShortInt shortInt = new ShortInt();
  public static final LongInt longInt = new LongInt();
  public static final FloatInt floatInt = new FloatInt();
  public static final DoubleInt doubleInt = new DoubleInt();

  // Operations.
  public static final Op MAX = new Op(cohort.Op.MAX);
  public static final Op MIN = new Op(cohort.Op.MIN);
  public static final Op SUM = new Op(cohort.Op.SUM);
  public static final Op PROD = new Op(cohort.Op.PROD);
  public static final Op LAND = new Op(cohort.Op.LAND);
  public static final Op BAND = new Op(cohort.Op.BAND);
  public static final Op LOR = new Op(cohort.Op.LOR);
  public static final Op BOR = new Op(cohort.Op.BOR);
  public static final Op LXOR = new Op(cohort.Op.LXOR);
  public static final Op BXOR = new Op(cohort.Op.BXOR);
  public static final Op MINLOC = new Op(cohort.Op.MINLOC);
  public static final Op MAXLOC = new Op(cohort.Op.MAXLOC);
  public static final Op REPLACE = new Op(cohort.Op.REPLACE);
  public static final Op NO_OP = new Op(cohort.Op.NO_OP);

  // Special ranks, tags and results.
  public static final int ANY_SOURCE = cohort.Comm.ANY_SOURCE;
  public static final int ANY_TAG = cohort.Comm.ANY_TAG;
  public static final int PROC_NULL = cohort.Comm.PROC_NULL;
  public static final int ROOT = cohort.Comm.ROOT;
  public static final int UNDEFINED = cohort.Comm.UNDEFINED;

  // The version of the standard.
  public static final int VERSION = Mpi.VERSION;
  public static final int SUBVERSION = Mpi.SUBVERSION;

  // Thread levels.
  public static final int THREAD_SINGLE = 0;
  public static final int THREAD_FUNNELED = 1;
  public static final int THREAD_SERIALIZED = 2;
  public static final int THREAD_MULTIPLE = 3;

  // Results of comparing groups or communicators.
  public static final int IDENT = 0;
  public static final int CONGRUENT = 1;
  public static final int SIMILAR = 2;
  public static final int UNEQUAL = 3;

  // Topologies.
  public static final int CART = 1;
  public static final int GRAPH = 2;
  public static final int DIST_GRAPH = 3;

  // Attribute keys.
  public static final int TAG_UB = 0;
  public static final int HOST = 1;
  public static final int IO = 2;
  public static final int WTIME_IS_GLOBAL = 3;
  public static final int APPNUM = 4;
  public static final int LASTUSEDCODE = 5;
  public static final int UNIVERSE_SIZE = 6;
  public static final int WIN_BASE = 7;
  public static final int WIN_SIZE = 8;
  public static final int WIN_DISP_UNIT = 9;
  public static final int KEYVAL_INVALID = -1;

  // Sizes that are always enough.
  public static final int BSEND_OVERHEAD = 128;
  public static final int MAX_OBJECT_NAME = 64;
  public static final int MAX_PORT_NAME = 1024;
  public static final int MAX_DATAREP_STRING = 128;
  public static final int MAX_INFO_KEY = 36;
  public static final int MAX_INFO_VAL = 256;

  // Arrays.
  public static final int ORDER_C = 0;
  public static final int ORDER_FORTRAN = 1;
  public static final int DISTRIBUTE_BLOCK = 0;
  public static final int DISTRIBUTE_CYCLIC = 1;
  public static final int DISTRIBUTE_NONE = 2;
  public static final int DISTRIBUTE_DFLT_DARG = -1;

  // Files.
  public static final int MODE_CREATE = 1;
  public static final int MODE_RDONLY = 2;
  public static final int MODE_WRONLY = 4;
  public static final int MODE_RDWR = 8;
  public static final int MODE_DELETE_ON_CLOSE = 16;
  public static final int MODE_UNIQUE_OPEN = 32;
  public static final int MODE_EXCL = 64;
  public static final int MODE_APPEND = 128;
  public static final int MODE_SEQUENTIAL = 256;
  public static final int DISPLACEMENT_CURRENT = -54278278;
  public static final int SEEK_SET = 600;
  public static final int SEEK_CUR = 602;
  public static final int SEEK_END = 604;

  // Windows.
  public static final int MODE_NOCHECK = 1;
  public static final int MODE_NOPRECEDE = 2;
  public static final int MODE_NOPUT = 4;
  public static final int MODE_NOSTORE = 8;
  public static final int MODE_NOSUCCEED = 16;
  public static final int LOCK_EXCLUSIVE = 1;
  public static final int LOCK_SHARED = 2;

  // Error classes.
  public static final int SUCCESS = 0;
  public static final int ERR_BUFFER = 1;
  public static final int ERR_COUNT = 2;
  public static final int ERR_TYPE = 3;
  public static final int ERR_TAG = 4;
  public static final int ERR_COMM = 5;
  public static final int ERR_RANK = 6;
  public static final int ERR_REQUEST = 7;
  public static final int ERR_ROOT = 8;
  public static final int ERR_GROUP = 9;
  public static final int ERR_OP = 10;
  public static final int ERR_TOPOLOGY = 11;
  public static final int ERR_DIMS = 12;
  public static final int ERR_ARG = 13;
  public static final int ERR_UNKNOWN = 14;
  public static final int ERR_TRUNCATE = 15;
  public static final int ERR_OTHER = 16;
  public static final int ERR_INTERN = 17;
  public static final int ERR_IN_STATUS = 18;
  public static final int ERR_PENDING = 19;
  public static final int ERR_ACCESS = 20;
  public static final int ERR_AMODE = 21;
  public static final int ERR_ASSERT = 22;
  public static final int ERR_BAD_FILE = 23;
  public static final int ERR_BASE = 24;
  public static final int ERR_CONVERSION = 25;
  public static final int ERR_DISP = 26;
  public static final int ERR_DUP_DATAREP = 27;
  public static final int ERR_FILE_EXISTS = 28;
  public static final int ERR_FILE_IN_USE = 29;
  public static final int ERR_FILE = 30;
  public static final int ERR_INFO_KEY = 31;
  public static final int ERR_INFO_NOKEY = 32;
  public static final int ERR_INFO_VALUE = 33;
  public static final int ERR_INFO = 34;
  public static final int ERR_IO = 35;
  public static final int ERR_KEYVAL = 36;
  public static final int ERR_LOCKTYPE = 37;
  public static final int ERR_NAME = 38;
  public static final int ERR_NO_MEM = 39;
  public static final int ERR_NOT_SAME = 40;
  public static final int ERR_NO_SPACE = 41;
  public static final int ERR_NO_SUCH_FILE = 42;
  public static final int ERR_PORT = 43;
  public static final int ERR_QUOTA = 44;
  public static final int ERR_READ_ONLY = 45;
  public static final int ERR_RMA_CONFLICT = 46;
  public static final int ERR_RMA_SYNC = 47;
  public static final int ERR_SERVICE = 48;
  public static final int ERR_SIZE = 49;
  public static final int ERR_SPAWN = 50;
  public static final int ERR_UNSUPPORTED_DATAREP = 51;
  public static final int ERR_UNSUPPORTED_OPERATION = 52;
  public static final int ERR_WIN = 53;
  public static final int ERR_PROC_ABORTED = 74;
  public static final int ERR_LASTCODE = 92;
  public static final int ERR_SYSRESOURCE = -2;

  /** Needless, since every member is static. */
  public MPI() {}

  /**
   * Joins the job, or without a launcher starts one of one rank. Returns the arguments ({@code
   * MPI_Init}).
   */
  public static String[] Init(String @Nullable [] args) throws MPIException {
    Library.start();
    return args == null ? new String[0] : args.clone();
  }

  /** As {@link #Init}. The result is always {@link #THREAD_MULTIPLE} ({@code MPI_Init_thread}). */
  public static int InitThread(String @Nullable [] args, int required) throws MPIException {
    Library.start();
    return queryThread();
  }

  /**
   * Collective: leaves the job. Sends that were never waited for still arrive ({@code
   * MPI_Finalize}).
   */
  public static void Finalize() throws MPIException {
    Library.stop();
  }

  /** Whether {@link #Init} has been called ({@code MPI_Initialized}). */
  public static boolean isInitialized() throws MPIException {
    return Library.isInitialized();
  }

  /** Whether {@link #Finalize} has been called ({@code MPI_Finalized}). */
  public static boolean isFinalized() throws MPIException {
    return Library.isFinalized();
  }

  /** Always {@link #THREAD_MULTIPLE} ({@code MPI_Query_thread}). */
  public static int queryThread() throws MPIException {
    Library.check();
    return THREAD_MULTIPLE;
  }

  /** Whether this thread called {@link #Init} ({@code MPI_Is_thread_main}). */
  public static boolean isThreadMain() throws MPIException {
    Library.check();
    return Library.isMainThread();
  }

  /** The version of the standard ({@code MPI_Get_version}). */
  public static Version getVersion() {
    return new Version(VERSION, SUBVERSION);
  }

  /** Cohort's name and version ({@code MPI_Get_library_version}). */
  public static String getLibVersion() {
    return Mpi.libraryVersion();
  }

  /** The name of this host ({@code MPI_Get_processor_name}). */
  public static String getProcessorName() throws MPIException {
    return Errors.call(Mpi::processorName);
  }

  /** Seconds since a fixed moment, which differs between hosts ({@code MPI_Wtime}). */
  public static double wtime() throws MPIException {
    Library.check();
    return Mpi.wtime();
  }

  /** The unit in which {@link #wtime} counts ({@code MPI_Wtick}). */
  public static double wtick() throws MPIException {
    Library.check();
    return Mpi.wtick();
  }

  /** Lets buffered sends hold as many bytes as the array has ({@code MPI_Buffer_attach}). */
  public static void attachBuffer(byte[] buffer) throws MPIException {
    Errors.run(() -> Library.attach(Errors.present(buffer, ErrorClass.BUFFER, "the buffer")));
  }

  /**
   * Waits until buffered messages have left, and returns the array, if any ({@code
   * MPI_Buffer_detach}).
   */
  public static byte @Nullable [] detachBuffer() throws MPIException {
    return Errors.<byte @Nullable []>call(Library::detach);
  }

  /** Does nothing, as the standard asks of a library with no profiler ({@code MPI_Pcontrol}). */
  public static void pControl(int level, @Nullable Object obj) {}

  /** A zeroed direct buffer in native byte order. */
  public static ByteBuffer newByteBuffer(int capacity) {
    return Allocations.allocate(capacity).order(ByteOrder.nativeOrder());
  }

  /** A zeroed direct buffer in native byte order. */
  public static CharBuffer newCharBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Character.BYTES)).asCharBuffer();
  }

  /** A zeroed direct buffer in native byte order. */
  public static ShortBuffer newShortBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Short.BYTES)).asShortBuffer();
  }

  /** A zeroed direct buffer in native byte order. */
  public static IntBuffer newIntBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Integer.BYTES)).asIntBuffer();
  }

  /** A zeroed direct buffer in native byte order. */
  public static LongBuffer newLongBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Long.BYTES)).asLongBuffer();
  }

  /** A zeroed direct buffer in native byte order. */
  public static FloatBuffer newFloatBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Float.BYTES)).asFloatBuffer();
  }

  /** A zeroed direct buffer in native byte order. */
  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Double.BYTES)).asDoubleBuffer();
  }

  /** A view from an index to the capacity, in native byte order. The buffer is not moved. */
  public static ByteBuffer slice(ByteBuffer buf, int offset) {
    return buf.duplicate().clear().position(offset).slice().order(ByteOrder.nativeOrder());
  }

  /** A view of an array from an index on. */
  public static ByteBuffer slice(byte[] buf, int offset) {
    return slice(ByteBuffer.wrap(buf), offset);
  }

  /** A view from an index to the capacity. The buffer is not moved. */
  public static CharBuffer slice(CharBuffer buf, int offset) {
    return buf.duplicate().clear().position(offset).slice();
  }

  /** A view of an array from an index on. */
  public static CharBuffer slice(char[] buf, int offset) {
    return slice(CharBuffer.wrap(buf), offset);
  }

  /** A view from an index to the capacity. The buffer is not moved. */
  public static ShortBuffer slice(ShortBuffer buf, int offset) {
    return buf.duplicate().clear().position(offset).slice();
  }

  /** A view of an array from an index on. */
  public static ShortBuffer slice(short[] buf, int offset) {
    return slice(ShortBuffer.wrap(buf), offset);
  }

  /** A view from an index to the capacity. The buffer is not moved. */
  public static IntBuffer slice(IntBuffer buf, int offset) {
    return buf.duplicate().clear().position(offset).slice();
  }

  /** A view of an array from an index on. */
  public static IntBuffer slice(int[] buf, int offset) {
    return slice(IntBuffer.wrap(buf), offset);
  }

  /** A view from an index to the capacity. The buffer is not moved. */
  public static LongBuffer slice(LongBuffer buf, int offset) {
    return buf.duplicate().clear().position(offset).slice();
  }

  /** A view of an array from an index on. */
  public static LongBuffer slice(long[] buf, int offset) {
    return slice(LongBuffer.wrap(buf), offset);
  }

  /** A view from an index to the capacity. The buffer is not moved. */
  public static FloatBuffer slice(FloatBuffer buf, int offset) {
    return buf.duplicate().clear().position(offset).slice();
  }

  /** A view of an array from an index on. */
  public static FloatBuffer slice(float[] buf, int offset) {
    return slice(FloatBuffer.wrap(buf), offset);
  }

  /** A view from an index to the capacity. The buffer is not moved. */
  public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
    return buf.duplicate().clear().position(offset).slice();
  }

  /** A view of an array from an index on. */
  public static DoubleBuffer slice(double[] buf, int offset) {
    return slice(DoubleBuffer.wrap(buf), offset);
  }
}
