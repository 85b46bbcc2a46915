package cohort.internal.tools;

import cohort.Tools;
import cohort.internal.engine.Context;
import java.util.Map;

/** The tool interface of a session. */
public interface ToolCalls extends Tools {
  Context context();

  @Override
  default Map<String, Tools.Setting> settings() {
    return Registries.settings(context().endpoint.engine.settings);
  }

  @Override
  default Map<String, Counter> counters() {
    return Registries.counters(context().endpoint);
  }

  /** The {@link Interceptor} acts on it, if there is one. */
  @Override
  default void setProfiling(boolean on) {}
}
