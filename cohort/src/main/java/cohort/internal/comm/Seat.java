package cohort.internal.comm;

import cohort.ErrorCodes;
import cohort.Info;
import cohort.Session;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Members;
import cohort.internal.job.Job;
import cohort.internal.os.Host;
import cohort.internal.transport.Directory;
import cohort.internal.transport.ProcessId;
import java.util.List;
import java.util.Optional;

/** One endpoint's place in its job: what all its sessions have in common. */
public final class Seat {
  static final List<String> PROCESS_SETS =
      List.of(Session.WORLD, Session.SELF, Session.HOST, Session.PROCESS);

  final Endpoint endpoint;
  final int rank;
  final Members everyone;
  final Job job;
  final ErrorCodes errorCodes;
  final RecentGroups recentGroups = new RecentGroups();

  public Seat(Endpoint endpoint, int rank, Members everyone, Job job) {
    this(endpoint, rank, everyone, job, new ErrorCodes());
  }

  private Seat(Endpoint endpoint, int rank, Members everyone, Job job, ErrorCodes errorCodes) {
    this.errorCodes = errorCodes;
    this.endpoint = endpoint;
    this.rank = rank;
    this.everyone = everyone;
    this.job = job;
  }

  /** For an endpoint that this one has added, which knows the same error codes. */
  Seat beside(Endpoint added) {
    return new Seat(added, rank, everyone, job, errorCodes);
  }

  Optional<MemberGroup> processSet(String name) {
    MemberGroup world = new MemberGroup(everyone, endpoint.id);
    ProcessId process = endpoint.id.process();
    Directory directory = endpoint.engine.directory;
    String host = directory.card(process).host();
    return switch (name.strip()) {
      case Session.WORLD -> Optional.of(world);
      case Session.SELF -> Optional.of(new MemberGroup(alone(), endpoint.id));
      case Session.HOST ->
          Optional.of(world.filter(member -> directory.card(member.process()).host().equals(host)));
      case Session.PROCESS -> Optional.of(world.filter(member -> member.process().equals(process)));
      default -> Optional.empty();
    };
  }

  Members alone() {
    return new Members(List.of(endpoint.id));
  }

  Info environment() {
    ProcessHandle.Info process = ProcessHandle.current().info();
    return Info.of("command", process.command().orElse("java"))
        .with("argv", process.arguments().map(words -> String.join(" ", words)).orElse(""))
        .with("maxprocs", Integer.toString(everyone.size()))
        .with("host", Host.name(endpoint.engine.settings))
        .with("arch", System.getProperty("os.arch"))
        .with("wdir", System.getProperty("user.dir"));
  }
}
