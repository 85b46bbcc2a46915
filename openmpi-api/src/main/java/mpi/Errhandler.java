package mpi;

/** What an error does: see {@link MPI#ERRORS_ARE_FATAL} and {@link MPI#ERRORS_RETURN}. */
public final class Errhandler {
  final boolean fatal;

  Errhandler(boolean fatal) {
    this.fatal = fatal;
  }
}
