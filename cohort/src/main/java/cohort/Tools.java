package cohort;

import java.util.Map;

/** What a program can learn about the library under it: the standard's tool interface. */
public interface Tools {
  /**
   * A setting and its value in this process, fixed when the process started (a control variable).
   *
   * @param name the system property that sets it
   * @param variable the environment variable that sets it, if the property does not
   * @param value a {@code Boolean}, {@code Long}, {@code Double} or {@code String}
   * @param defaultValue of the same class
   */
  record Setting(
      String name, String variable, Object value, Object defaultValue, String description) {}

  /**
   * One reading of one of this rank's counters (a performance variable).
   *
   * @param cumulative whether it only grows; subtract two readings to measure a stretch of code
   */
  record Counter(String name, long value, boolean cumulative, String description) {}

  /** Every setting, by name ({@code MPI_T_cvar_get_info}, {@code MPI_T_cvar_read}). Local. */
  Map<String, Setting> settings();

  /**
   * Every counter as it is now, by name ({@code MPI_T_pvar_get_info}, {@code MPI_T_pvar_read}).
   * Local.
   */
  Map<String, Counter> counters();

  /**
   * Stops or resumes this rank's part in {@code mpirun --profile} and {@code --trace} ({@code
   * MPI_Pcontrol}). Without those it does nothing. Local.
   */
  void setProfiling(boolean on);
}
