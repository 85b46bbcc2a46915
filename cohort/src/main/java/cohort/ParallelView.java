package cohort;

/**
 * The part of a file that one rank sees: copies of the file type, laid end to end from the
 * displacement. Reads and writes pass over the type's holes.
 *
 * @param displacement the byte at which the first copy starts
 * @param elementType the unit of offsets and pointers
 * @param fileType whole elementary types, in ascending order; it may be empty
 * @param representation how values are stored
 */
public record ParallelView(
    long displacement, Datatype elementType, Datatype fileType, DataRepresentation representation) {
  /** The view of a file that has just been opened. */
  public static final ParallelView BYTES =
      new ParallelView(0, Datatype.BYTE, Datatype.BYTE, DataRepresentation.NATIVE);

  /**
   * The displacement that stands for the shared pointer's byte, in a {@link FileMode#SEQUENTIAL}
   * file ({@code MPI_DISPLACEMENT_CURRENT}).
   */
  public static final long CURRENT = Long.MIN_VALUE;
}
