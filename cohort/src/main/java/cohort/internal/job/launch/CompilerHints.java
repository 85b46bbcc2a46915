package cohort.internal.job.launch;

import java.util.ArrayList;
import java.util.List;

/**
 * Tells the JIT how to treat Cohort's own methods. Left alone, it inlines the same long paths into
 * each of their callers. That takes seconds from cores that ranks need, and gains nothing beside a
 * system call or a context switch.
 */
final class CompilerHints {
  private static final String COMMAND = "-XX:CompileCommand=";

  /** Methods that take long or run seldom. */
  private static final List<String> LONG_PATHS =
      List.of(
          "transport.tcp.TcpLink::*",
          "transport.tcp.Pipe::*",
          "transport.tcp.Inflow::*",
          "data.Span::walk",
          "data.Transfer::column",
          "collective.Call::perform",
          "collective.WordRun::await",
          "rma.Errand::advance",
          "rma.Agent$Desk::*",
          "rma.Courier::start",
          "rma.Lane::await",
          "engine.Operation::launch",
          "engine.Waiter::await",
          "engine.Endpoint::poll",
          "engine.Progress::sweep",
          "engine.Outbox::pu*",
          "engine.Outbox::control",
          "engine.Matcher::keep",
          "transport.memory.RingWriter::makeRoom",
          "transport.memory.ChunkSender::fill",
          "transport.memory.ChunkStock::reclaim",
          "transport.memory.ChunkStock::takeStep",
          "transport.memory.ChunkCopier::copy");

  /** Methods that each message passes, where a call costs a few nanoseconds. */
  private static final List<String> SHORT_PATHS =
      List.of(
          "os.NativeWords::get",
          "os.NativeWords::set*",
          "data.Span::pack",
          "data.Span::unpack",
          "data.Words::*et",
          "transport.memory.MemoryLink::*",
          "engine.Endpoint::lock",
          "engine.EndpointLock::tryLock",
          "engine.Inbox::deliver",
          "engine.Matcher::post",
          "engine.Operation::startLocked",
          "engine.Outbox::send",
          "engine.Peer::direct*",
          "engine.Peer::poll",
          "engine.PostedQueue::takePassedOver",
          "engine.Receive::accept*",
          "engine.Receive::put",
          "engine.Receive::take",
          "engine.Receive::tryReceiveAtOnce",
          "engine.Send::trySendAtOnce",
          "engine.Task::proceed",
          "engine.WordMessages::*",
          "collective.Call::admit",
          "collective.Checks::check*",
          "collective.Run::awaitReceive",
          "collective.Run::prepare",
          "collective.Run::send",
          "collective.Run::view",
          "collective.Run::work",
          "collective.Side::mayOverlap",
          "collective.WordCalls::*");

  /** Methods that run once for tens of KiB, where even slow code is lost in the copying. */
  private static final List<String> CHUNK_PATHS =
      List.of(
          "transport.memory.ChunkSender::*",
          "transport.memory.ChunkStock::*",
          "transport.memory.ChunkCopier::*",
          "transport.memory.MemoryLink::offerLong",
          "transport.memory.MemoryLink::publishChunk",
          "transport.memory.MemoryFrame::*",
          "transport.memory.Rewrites::*",
          "engine.Outbox::pump",
          "engine.Inbox::deliverOther",
          "engine.Inbox::assemble",
          "engine.Combiner::*",
          "engine.Sleep::*",
          "engine.Sleepers::*",
          "data.KernelReduction::combine",
          "data.Reduction::combinePacked");

  /**
   * Methods of Open MPI's dialect whose results need no memory once they are inlined. The JIT would
   * refuse if it happened to compile them before their callers.
   */
  private static final List<String> THIN_LAYERS =
      List.of("mpi.Comm::recv", "mpi.PointToPointCalls::recv", "mpi.Buffers::ofMessage");

  private CompilerHints() {}

  static List<String> commands(boolean crowded) {
    List<String> commands = new ArrayList<>(List.of(COMMAND + "quiet"));
    add(commands, "dontinline", LONG_PATHS, "");
    if (crowded) {
      add(commands, "dontinline", SHORT_PATHS, "");
      // A rank with a fraction of a core would take seconds to reach the usual thresholds.
      commands.add(COMMAND + "CompileThresholdScaling,cohort.*::*,0.1");
      // Of two rules that match, the later holds.
      add(commands, "CompileThresholdScaling", CHUNK_PATHS, ",20.0");
    } else {
      for (String method : THIN_LAYERS) {
        commands.add(COMMAND + "inline," + method);
      }
    }
    return commands;
  }

  private static void add(List<String> commands, String kind, List<String> methods, String value) {
    for (String method : methods) {
      commands.add(COMMAND + kind + ",cohort.internal." + method + value);
    }
  }
}
