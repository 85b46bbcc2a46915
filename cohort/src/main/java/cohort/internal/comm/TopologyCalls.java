package cohort.internal.comm;

import cohort.CartComm;
import cohort.Comm;
import cohort.DistGraphComm;
import cohort.ErrorClass;
import cohort.GraphComm;
import cohort.Info;
import cohort.Topologies;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The constructors of topologies. */
public interface TopologyCalls extends Topologies, HandleCalls {
  @Override
  default Optional<CartComm> createCart(int[] dims, boolean[] periods) {
    Grid grid = Grid.checked(Checks.intra(context(), "createCart"), dims, periods);
    return onFirstRanks(grid.size, grid).map(CartComm.class::cast);
  }

  @Override
  default int cartMap(int[] dims, boolean[] periods) {
    return rankAmongFirst(Grid.checked(Checks.intra(context(), "cartMap"), dims, periods).size);
  }

  @Override
  default Optional<GraphComm> createGraph(int[] index, int[] edges) {
    Graph graph = new Graph(Checks.intra(context(), "createGraph"), index, edges);
    return onFirstRanks(graph.index.length, graph).map(GraphComm.class::cast);
  }

  @Override
  default int graphMap(int[] index, int[] edges) {
    return rankAmongFirst(
        new Graph(Checks.intra(context(), "graphMap"), index, edges).index.length);
  }

  @Override
  default DistGraphComm createDistGraphAdjacent(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destinationWeights,
      Info hints) {
    Checks checks = Checks.intra(context(), "createDistGraphAdjacent");
    Info known = Hints.known(checks, hints);
    int size = context().members.size();
    if ((sourceWeights == null) != (destinationWeights == null)) {
      throw checks.error(ErrorClass.ARG, "only one array of weights is null; give both or neither");
    }
    int[] in = checks.ranks("sources", sources, size);
    int[] out = checks.ranks("destinations", destinations, size);
    return onAllRanks(
        new DistGraph(
            in,
            sourceWeights == null
                ? null
                : checks.amounts("sourceWeights", sourceWeights, in.length),
            out,
            destinationWeights == null
                ? null
                : checks.amounts("destinationWeights", destinationWeights, out.length)),
        known);
  }

  @Override
  default DistGraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights, Info hints) {
    Checks checks = Checks.intra(context(), "createDistGraph");
    Info known = Hints.known(checks, hints);
    return onAllRanks(
        DistGraph.distribute(handle(), checks, sources, degrees, destinations, weights), known);
  }

  private DistGraphComm onAllRanks(DistGraph graph, Info knownHints) {
    return (DistGraphComm)
        onFirstRanks(context().members.size(), graph).orElseThrow().startWithHints(knownHints);
  }

  private int rankAmongFirst(int count) {
    return context().rank < count ? context().rank : Comm.UNDEFINED;
  }

  private Optional<CommHandle> onFirstRanks(int count, Topology topology) {
    Context context = context();
    long id = context.nextId();
    if (context.rank >= count) {
      return Optional.empty();
    }
    Context child =
        count == context.members.size()
            ? context.withId(id)
            : handle().among(id, new Members(context.members.asList().subList(0, count)));
    return Optional.of(handle().child(child, topology));
  }
}
