package mpi;

import cohort.Mpi;
import cohort.Session;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts and ends a program's part in its job, and holds the constants. */
@SuppressWarnings("NonFinalStaticField") // The API has them, and programs test them for null.
public class MPI {
  /** No such rank, index, count or topology. */
  public static final int UNDEFINED = -1;

  /** The null process, which is also what lies off the edge of a grid. */
  public static final int PROC_NULL = -1;

  /** Matches any sender. */
  public static final int ANY_SOURCE = -2;

  /** Matches any tag. */
  public static final int ANY_TAG = -2;

  /** The same communicator, or equal groups. */
  public static final int IDENT = 0;

  /** The same members in another order. */
  public static final int SIMILAR = 1;

  /** Other members. */
  public static final int UNEQUAL = 2;

  /** Two communicators of equal groups. */
  public static final int CONGRUENT = 3;

  /** The topology of a {@link Graphcomm}. */
  public static final int GRAPH = 1;

  /** The topology of a {@link Cartcomm}. */
  public static final int CART = 2;

  /** One thread. */
  public static final int THREAD_SINGLE = 1;

  /** Only the main thread makes calls. */
  public static final int THREAD_FUNNELED = 2;

  /** One call at a time. */
  public static final int THREAD_SERIALIZED = 3;

  /** Any thread makes calls at any time, which is always allowed. */
  public static final int THREAD_MULTIPLE = 4;

  /** The extra room that a buffered send needs. */
  public static final int BSEND_OVERHEAD = 0;

  /** The extra room that a packed buffer needs to be sent. */
  public static final int SEND_OVERHEAD = 0;

  /** The extra room that a packed buffer needs to be received. */
  public static final int RECV_OVERHEAD = 0;

  /** The key for {@link Comm#Attr_get}. */
  public static final int TAG_UB = 0;

  /** The first rank. */
  public static final int HOST = 0;

  /** The rank that reads standard input. */
  public static final int IO = 0;

  /** The cores that this JVM may use. */
  public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

  /** An element of a {@code byte[]}. */
  public static final Datatype BYTE = new Datatype(Base.BYTE, cohort.Datatype.BYTE);

  /** An element of a {@code char[]}. */
  public static final Datatype CHAR = new Datatype(Base.CHAR, cohort.Datatype.CHAR);

  /** An element of a {@code short[]}. */
  public static final Datatype SHORT = new Datatype(Base.SHORT, cohort.Datatype.SHORT);

  /** An element of a {@code boolean[]}. */
  public static final Datatype BOOLEAN = new Datatype(Base.BOOLEAN, cohort.Datatype.BOOLEAN);

  /** An element of a {@code int[]}. */
  public static final Datatype INT = new Datatype(Base.INT, cohort.Datatype.INT);

  /** An element of a {@code long[]}. */
  public static final Datatype LONG = new Datatype(Base.LONG, cohort.Datatype.LONG);

  /** An element of a {@code float[]}. */
  public static final Datatype FLOAT = new Datatype(Base.FLOAT, cohort.Datatype.FLOAT);

  /** An element of a {@code double[]}. */
  public static final Datatype DOUBLE = new Datatype(Base.DOUBLE, cohort.Datatype.DOUBLE);

  /** Two adjacent {@code short}s: a value and its index. */
  public static final Datatype SHORT2 = new Datatype(Base.SHORT, cohort.Datatype.SHORT2);

  /** Two adjacent {@code int}s: a value and its index. */
  public static final Datatype INT2 = new Datatype(Base.INT, cohort.Datatype.INT2);

  /** Two adjacent {@code long}s: a value and its index. */
  public static final Datatype LONG2 = new Datatype(Base.LONG, cohort.Datatype.LONG2);

  /** Two adjacent {@code float}s: a value and its index. */
  public static final Datatype FLOAT2 = new Datatype(Base.FLOAT, cohort.Datatype.FLOAT2);

  /** Two adjacent {@code double}s: a value and its index. */
  public static final Datatype DOUBLE2 = new Datatype(Base.DOUBLE, cohort.Datatype.DOUBLE2);

  /** An element of any array of references. It travels serialized, and arrives as a copy. */
  public static final Datatype OBJECT = new Datatype(Base.OBJECT, cohort.Datatype.LONG);

  /** All that an {@link mpjbuf.Buffer} holds, whatever the offset and count. */
  public static final Datatype PACKED = new Datatype(Base.PACKED, cohort.Datatype.LONG);

  /** No datatype. */
  public static final Datatype NULL = Datatype.marker();

  /** Marks the lower bound in {@link Datatype#Struct}. */
  public static final Datatype LB = Datatype.marker();

  /** Marks the upper bound in {@link Datatype#Struct}. */
  public static final Datatype UB = Datatype.marker();

  /** {@code MPI_MAX}. */
  public static final Op MAX = new Op(cohort.Op.MAX, 1);

  /** {@code MPI_MIN}. */
  public static final Op MIN = new Op(cohort.Op.MIN, 2);

  /** {@code MPI_SUM}. */
  public static final Op SUM = new Op(cohort.Op.SUM, 3);

  /** {@code MPI_PROD}. */
  public static final Op PROD = new Op(cohort.Op.PROD, 4);

  /** {@code MPI_LAND}. */
  public static final Op LAND = new Op(cohort.Op.LAND, 5);

  /** {@code MPI_BAND}. */
  public static final Op BAND = new Op(cohort.Op.BAND, 6);

  /** {@code MPI_LOR}. */
  public static final Op LOR = new Op(cohort.Op.LOR, 7);

  /** {@code MPI_BOR}. */
  public static final Op BOR = new Op(cohort.Op.BOR, 8);

  /** {@code MPI_LXOR}. */
  public static final Op LXOR = new Op(cohort.Op.LXOR, 9);

  /** {@code MPI_BXOR}. */
  public static final Op BXOR = new Op(cohort.Op.BXOR, 10);

  /** {@code MPI_MAXLOC}. */
  public static final Op MAXLOC = new Op(cohort.Op.MAXLOC, 11);

  /** {@code MPI_MINLOC}. */
  public static final Op MINLOC = new Op(cohort.Op.MINLOC, 12);

  /** The status of an operation that received nothing. */
  public static final Status EMPTY_STATUS = new Status();

  /** A request that is complete. */
  public static final Request REQUEST_NULL = new Request(null, BYTE, null);

  /** The group with no members. */
  public static final Group GROUP_EMPTY = new Group(cohort.Group.empty());

  /** No group. */
  public static final Group GROUP_NULL = new Group(cohort.Group.empty());

  /** No communicator. */
  public static final Comm COMM_NULL = new Comm(null, 0);

  /** The handler that a program starts with. */
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler();

  /** The other handler. */
  public static final Errhandler ERRORS_RETURN = new Errhandler();

  /** All the ranks of the job; null before {@link #Init}. */
  @SuppressWarnings("NullAway.Init")
  public static Intracomm COMM_WORLD;

  /** This rank alone; null before {@link #Init}. */
  @SuppressWarnings("NullAway.Init")
  public static Comm COMM_SELF;

  private static final Set<String> DEVICES =
      Set.of("smpdev", "niodev", "hybdev", "mxdev", "native");
  private static final int LEADING_ARGUMENTS = 3;

  private static volatile @Nullable Session session;
  private static volatile @Nullable Thread mainThread;
  private static volatile Errhandler handler = ERRORS_ARE_FATAL;

  /** There is nothing in an instance. */
  public MPI() {}

  /**
   * Joins the job, unless this rank is in it. It may follow {@link #Finalize} ({@code MPI_Init}).
   *
   * @return the arguments, without the rank, size and device that the launcher put first
   */
  public static synchronized String[] Init(String @Nullable [] args) {
    if (session == null) {
      Session opened = MPIException.get(Mpi::init);
      COMM_WORLD = new Intracomm(opened.world());
      COMM_SELF = new Intracomm(opened.self());
      mainThread = Thread.currentThread();
      session = opened;
    }
    if (args == null) {
      return new String[0];
    }
    boolean launched =
        args.length >= LEADING_ARGUMENTS && DEVICES.contains(String.valueOf(args[2]));
    return Arrays.copyOfRange(args, launched ? LEADING_ARGUMENTS : 0, args.length);
  }

  /** As {@link #Init}; the levels do not matter ({@code MPI_Init_thread}). */
  public static String[] initThread(int required, int provided, String[] args) {
    return Init(args);
  }

  /** Whether this thread called {@link #Init} ({@code MPI_Is_thread_main}). */
  public static boolean isMainThread() {
    return Thread.currentThread().equals(mainThread);
  }

  /** Always {@link #THREAD_MULTIPLE} ({@code MPI_Query_thread}). */
  public static int queryThread() {
    return THREAD_MULTIPLE;
  }

  /**
   * Collective: leaves the job. Sends that were never waited for still arrive ({@code
   * MPI_Finalize}).
   */
  public static synchronized void Finalize() {
    Session open = session;
    if (open != null) {
      MPIException.run(
          () -> {
            open.world().barrier();
            open.close();
          });
      session = null;
    }
  }

  /** Whether this rank is between {@link #Init} and {@link #Finalize}. */
  public static boolean Initialized() {
    return session != null;
  }

  /** Does nothing, since buffered sends have no limit ({@code MPI_Buffer_attach}). */
  public static void Buffer_attach(ByteBuffer buffer) {}

  /** Does nothing, since no send uses the attached buffer ({@code MPI_Buffer_detach}). */
  public static void Buffer_detach() {}

  /** The name of this host ({@code MPI_Get_processor_name}). */
  public static String Get_processor_name() {
    return Mpi.processorName();
  }

  /** Keeps the handler for {@link #Errorhandler_get}. Errors throw under either. */
  public static void Errorhandler_set(Errhandler errhandler) {
    handler = errhandler;
  }

  /** The handler that was set last. */
  public static Errhandler Errorhandler_get() {
    return handler;
  }

  /** Seconds since a fixed moment ({@code MPI_Wtime}). */
  public static double Wtime() {
    return Mpi.wtime();
  }

  /** The unit of {@link #Wtime}, in seconds ({@code MPI_Wtick}). */
  public static double Wtick() {
    return Mpi.wtick();
  }
}
