/**
 * Starts the processes of a job, serves them, and ends them.
 *
 * <pre>
 *   Supervisor --+-- LocalHost -- RankServer -- processes
 *                +-- RemoteHost == ssh == Agent -- LocalHost -- RankServer -- processes
 * </pre>
 *
 * Every line carries {@link cohort.internal.job.Message}s. The supervisor decides, and hosts only
 * act and report. Nothing here listens on more than loopback.
 */
package cohort.internal.job.launch;
