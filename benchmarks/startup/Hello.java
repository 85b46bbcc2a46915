import cohort.Mpi;

/** The smallest job. */
public final class Hello {
  private Hello() {}

  public static void main(String[] args) {
    Mpi.run(world -> System.out.println("Hello from " + world.rank() + " of " + world.size()));
  }
}
