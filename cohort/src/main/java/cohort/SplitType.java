package cohort;

/** What the ranks of each part have in common after {@link CommConstructors#splitType}. */
public enum SplitType {
  /** They are on one host, and can share memory ({@code MPI_COMM_TYPE_SHARED}). */
  SHARED,

  /** They are endpoints of one process, and can share Java objects. */
  ADDRESS_SPACE,

  /**
   * They are confined to one piece of the hardware that the hint {@code mpi_hw_resource_type}
   * names: a key of {@link Mpi#hardwareResources}, or {@code mpi_shared_memory} ({@code
   * MPI_COMM_TYPE_HW_GUIDED}).
   */
  HW_GUIDED,

  /**
   * They are confined to one piece of the largest kind of hardware that divides the communicator.
   * The result's hint {@code mpi_hw_resource_type} names it ({@code MPI_COMM_TYPE_HW_UNGUIDED}).
   */
  HW_UNGUIDED,

  /**
   * As {@link #HW_GUIDED}, or they are in the process set that the hint {@code mpi_pset_name} names
   * ({@code MPI_COMM_TYPE_RESOURCE_GUIDED}).
   */
  RESOURCE_GUIDED,

  /** This rank takes part in the call, but joins no part ({@code MPI_UNDEFINED}). */
  UNDEFINED
}
