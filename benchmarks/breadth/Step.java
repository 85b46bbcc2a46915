/** One repetition of a case. */
interface Step {
  void run() throws Exception;
}
