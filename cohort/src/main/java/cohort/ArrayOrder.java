package cohort;

/** How a multidimensional array is stored. */
public enum ArrayOrder {
  /** Row-major: the last index varies fastest ({@code MPI_ORDER_C}). */
  C,
  /** Column-major: the first index varies fastest ({@code MPI_ORDER_FORTRAN}). */
  FORTRAN
}
