package cohort.internal.comm;

import cohort.TopologyComm;
import cohort.internal.collective.NeighborCalls;
import cohort.internal.collective.Neighbors;
import cohort.internal.engine.Context;
import java.util.Objects;

/** What all topologies can be asked. */
public interface NeighborQueries extends TopologyComm, ConstructorCalls, NeighborCalls {
  @Override
  Context context();

  @Override
  default Neighbors neighbors(String call) {
    return topology(call).neighbors();
  }

  default Topology topology(String call) {
    context().checkUsable(call);
    return Objects.requireNonNull(handle().topology());
  }

  @Override
  default int[] sources() {
    return topology("sources").sources().clone();
  }

  @Override
  default int[] destinations() {
    return topology("destinations").destinations().clone();
  }
}
