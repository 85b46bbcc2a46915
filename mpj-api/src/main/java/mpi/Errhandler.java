package mpi;

/** An error handler. Errors throw under either one, and end the job unless they are caught. */
public class Errhandler {
  Errhandler() {}
}
