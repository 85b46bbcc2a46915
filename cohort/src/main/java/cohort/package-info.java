/**
 * Cohort's whole API. {@link cohort.Mpi#run} gives a program its {@link cohort.Comm}, whose methods
 * have the standard's names in camel case. A {@link cohort.Buf} describes the memory that a call
 * uses. Every call is thread-safe, and one that fails throws {@link cohort.MpiException}.
 */
package cohort;
