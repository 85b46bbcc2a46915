package cohort;

import java.lang.foreign.MemorySegment;

/**
 * How a file stores values. Implement it for a format of your own, and pass it to {@link
 * ParallelFile#setView}; it needs no registering ({@code MPI_Register_datarep}).
 *
 * <p>The methods see only predefined types that are not pairs, and may run on any thread. Their
 * segments are valid during the call, and may be unaligned. What they throw fails the transfer with
 * {@link ErrorClass#CONVERSION}.
 */
public interface DataRepresentation {
  /** As in memory. It also serves as the standard's {@code internal}. */
  DataRepresentation NATIVE = PredefinedRepresentation.NATIVE;

  /** The standard's portable format: big-endian, with no padding. */
  DataRepresentation EXTERNAL32 = PredefinedRepresentation.EXTERNAL32;

  /** The bytes that one value takes in the file: 1 to 65,536. */
  long extent(Datatype type);

  /** Converts adjacent values of one type for the file. The segments have the exact sizes. */
  void encode(Datatype type, MemorySegment values, MemorySegment stored);

  /** The reverse of {@link #encode}. */
  void decode(Datatype type, MemorySegment stored, MemorySegment values);
}
