package mpi;

import cohort.MpiException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A communicator within one group. Its calls are collective. */
public class Intracomm extends ReducingCalls {
  Intracomm(cohort.Comm core) {
    super(core, core.size());
  }

  /** For a rank that is not among so many members. */
  private Intracomm(int size) {
    super(null, size);
  }

  @Override
  public Object clone() {
    return MPIException.get(() -> new Intracomm(core().dup()));
  }

  /**
   * The communicator of the ranks that pass this colour, which may be any number ({@code
   * MPI_Comm_split}).
   */
  public Intracomm Split(int colour, int key) {
    try (cohort.Comm sameSign = core().split(colour < 0 ? 1 : 0, 0)) {
      return new Intracomm(sameSign.split(colour & Integer.MAX_VALUE, key));
    } catch (MpiException e) {
      throw new MPIException(e);
    }
  }

  /**
   * The communicator of a group. For other ranks its {@link #Rank} is -1 ({@code MPI_Comm_create}).
   */
  public Intracomm Create(Group group) {
    return MPIException.get(
        () ->
            core()
                .create(group.core)
                .map(Intracomm::new)
                .orElseGet(() -> new Intracomm(group.Size())));
  }

  /** A grid of the first ranks; null for the others ({@code MPI_Cart_create}). */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder) {
    return MPIException.get(
            () -> core().createCart(dims, Arrays.copyOf(periods, dims.length)).map(Cartcomm::new))
        .orElse(null);
  }

  /** A graph of the first ranks; null for the others ({@code MPI_Graph_create}). */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
    return MPIException.get(
            () -> core().createGraph(index, Graphcomm.used(index, edges)).map(Graphcomm::new))
        .orElse(null);
  }
}
