package cohort.internal.job.launch;

import cohort.internal.job.Message;

/** Runs a job's processes on one machine. It reports through messages, and never throws. */
interface Host {
  /** The number in an END message that follows success: what the processes started may stay. */
  int SPARE_CHILDREN = -1;

  /** Starts the processes, without waiting for that. */
  void start();

  /** Passes on a message of the supervisor, without waiting for its effect. */
  void send(Message message);
}
