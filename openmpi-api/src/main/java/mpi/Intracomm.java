package mpi;

/** A communicator of one group. */
public class Intracomm extends Comm {
  Intracomm() {}

  @Override
  Intracomm blank() {
    return new Intracomm();
  }

  @Override
  public Intracomm dup() throws MPIException {
    return (Intracomm) super.dup();
  }

  @Override
  public Intracomm clone() {
    return (Intracomm) super.clone();
  }
}
