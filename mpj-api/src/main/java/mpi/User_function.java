package mpi;

/** The function of a user's {@link Op}. */
public abstract class User_function {
  /** For subclasses. */
  public User_function() {}

  /**
   * Sets each item of {@code inoutvec} to {@code invec op inoutvec}. It gets copies of all the
   * call's items at once, and may run on any thread.
   */
  public abstract void Call(
      Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype);
}
