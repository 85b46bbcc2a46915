/**
 * Starts the processes of a job, serves them, and ends them.
 *
 * <pre>
 *   Supervisor --+-- LocalHost -- RankServer -- processes
 *                +-- RemoteHost == ssh == Agent -- LocalHost -- RankServer -- processes
 * </pre>
 *
 * Spawned processes have a {@link cohort.internal.job.launch.Keeper} in the supervisor's place.
 *
 * <p>Every line carries {@link cohort.internal.job.Message}s. The supervisor decides, and hosts
 * only act and report. Nothing here listens on more than loopback.
 */
package cohort.internal.job.launch;
