package cohort.internal.runtime;

import cohort.Comm;
import cohort.internal.collective.CollectiveCalls;
import cohort.internal.comm.CartCalls;
import cohort.internal.comm.CommHandle;
import cohort.internal.comm.ConstructorCalls;
import cohort.internal.comm.DistGraph;
import cohort.internal.comm.DistGraphCalls;
import cohort.internal.comm.Graph;
import cohort.internal.comm.GraphCalls;
import cohort.internal.comm.Grid;
import cohort.internal.comm.IntercommCalls;
import cohort.internal.comm.RecoveryCalls;
import cohort.internal.comm.SessionHandle;
import cohort.internal.comm.Topology;
import cohort.internal.comm.TopologyCalls;
import cohort.internal.engine.Context;
import cohort.internal.engine.PartitionedCalls;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.io.FileCalls;
import cohort.internal.object.ObjectCalls;
import cohort.internal.rma.WindowCalls;
import cohort.internal.spawn.DynamicCalls;
import org.jspecify.annotations.Nullable;

/** The class behind {@link Comm}. Each chapter's calls come from the layer that does their work. */
class Communicator extends CommHandle
    implements PointToPointCalls,
        CollectiveCalls,
        ObjectCalls,
        PartitionedCalls,
        ConstructorCalls,
        IntercommCalls,
        DynamicCalls,
        FileCalls,
        RecoveryCalls,
        WindowCalls,
        TopologyCalls {
  Communicator(Context context, SessionHandle session, @Nullable Topology topology) {
    super(context, session, topology);
  }

  /** Apart, so that a program without topologies loads none of their classes. */
  static final class Shaped {
    private Shaped() {}

    static CommHandle of(Context context, SessionHandle session, Topology topology) {
      return switch (topology) {
        case Grid grid -> new OnGrid(context, session, grid);
        case Graph graph -> new OnGraph(context, session, graph);
        case DistGraph graph -> new OnDistGraph(context, session, graph);
      };
    }
  }

  private static final class OnGrid extends Communicator implements CartCalls {
    OnGrid(Context context, SessionHandle session, Grid grid) {
      super(context, session, grid);
    }
  }

  private static final class OnGraph extends Communicator implements GraphCalls {
    OnGraph(Context context, SessionHandle session, Graph graph) {
      super(context, session, graph);
    }
  }

  private static final class OnDistGraph extends Communicator implements DistGraphCalls {
    OnDistGraph(Context context, SessionHandle session, DistGraph graph) {
      super(context, session, graph);
    }
  }
}
