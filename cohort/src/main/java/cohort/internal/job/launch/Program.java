package cohort.internal.job.launch;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * One of a job's programs.
 *
 * @param command a {@code java} command gets Cohort's class path and flags on the host that runs it
 * @param environment variables to set, on top of the launcher's own
 * @param directory absolute
 * @param jar classes that exist in no file, for the class path; empty if there are none
 */
@SuppressWarnings("ArrayRecordComponent") // Programs are never compared.
public record Program(
    List<String> command, Map<String, String> environment, String directory, byte[] jar)
    implements Serializable {
  /** Tells a process where the jar has been put, so that it can pass it on to its children. */
  public static final String JAR_VARIABLE = "COHORT_JOB_JAR";
}
