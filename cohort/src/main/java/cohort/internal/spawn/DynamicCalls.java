package cohort.internal.spawn;

import cohort.Children;
import cohort.Comm;
import cohort.Command;
import cohort.DynamicProcesses;
import cohort.ErrorClass;
import cohort.Info;
import cohort.Pending;
import cohort.Spawned;
import cohort.TaskPool;
import cohort.internal.comm.Checks;
import cohort.internal.comm.HandleCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The calls that connect a communicator to another job. */
public interface DynamicCalls extends DynamicProcesses, HandleCalls {
  @Override
  default Comm attach(@Nullable Children children, int root) {
    return new Venture(handle(), "attach", root).run(venture -> venture.attach(children));
  }

  @Override
  default Pending<Comm> iattach(@Nullable Children children, int root) {
    return new Venture(handle(), "iattach", root).start(venture -> venture.attach(children));
  }

  @Override
  default Spawned spawn(@Nullable Command command, int root) {
    List<Command> commands = command == null ? null : List.of(command);
    return new Venture(handle(), "spawn", root).run(venture -> venture.spawn(commands));
  }

  @Override
  default Pending<Spawned> ispawn(@Nullable Command command, int root) {
    List<Command> commands = command == null ? null : List.of(command);
    return new Venture(handle(), "ispawn", root).start(venture -> venture.spawn(commands));
  }

  @Override
  default Spawned spawnMultiple(@Nullable List<Command> commands, int root) {
    return new Venture(handle(), "spawnMultiple", root).run(venture -> venture.spawn(commands));
  }

  @Override
  default Pending<Spawned> ispawnMultiple(@Nullable List<Command> commands, int root) {
    List<Command> copy = commands == null ? null : new ArrayList<>(commands);
    return new Venture(handle(), "ispawnMultiple", root).start(venture -> venture.spawn(copy));
  }

  @Override
  default Comm accept(@Nullable String port, Info hints, int root) {
    return new Venture(handle(), "accept", root).run(venture -> venture.accept(port, hints));
  }

  @Override
  default Pending<Comm> iaccept(@Nullable String port, Info hints, int root) {
    return new Venture(handle(), "iaccept", root).start(venture -> venture.accept(port, hints));
  }

  @Override
  default Comm connect(@Nullable String port, Info hints, int root) {
    return new Venture(handle(), "connect", root).run(venture -> venture.connect(port, hints));
  }

  @Override
  default Pending<Comm> iconnect(@Nullable String port, Info hints, int root) {
    return new Venture(handle(), "iconnect", root).start(venture -> venture.connect(port, hints));
  }

  @Override
  default Comm replaceFailed(Command command) {
    return Replacement.repair(handle(), command);
  }

  @Override
  default Comm joinAsReplacement() {
    return Replacement.join(handle());
  }

  @Override
  default void disconnect() {
    Disconnection.run(handle());
  }

  @Override
  default Optional<TaskPool> taskPool(int root) {
    Checks checks = Checks.intra(context(), "taskPool");
    checks.rank("the root", root, context().members.size());
    if (context().members.size() < 2) {
      throw checks.error(
          ErrorClass.COMM, "there is no other rank to be a worker; start more, or use spawnPool");
    }
    Comm line = handle().child(context().withId(context().nextId()), null);
    if (context().rank == root) {
      return Optional.of(new Pool(line));
    }
    Worker.serve(line, root);
    return Optional.empty();
  }
}
