package cohort.internal.spawn;

import cohort.Children;
import cohort.Comm;
import cohort.Command;
import cohort.Info;
import cohort.MpiException;
import cohort.ProcessServices;
import cohort.TaskPool;
import cohort.internal.comm.Checks;
import cohort.internal.comm.CommHandle;
import cohort.internal.engine.Context;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A session's local calls for dynamic processes. */
public interface ServiceCalls extends ProcessServices, Dynamics.Owner {
  Checks checkOpen(String call);

  CommHandle self();

  @Override
  default Children launch(Command command) {
    return ask("launch", () -> dynamics().nursery.launch(command));
  }

  @Override
  default Optional<Comm> parent() {
    return ask("parent", () -> dynamics().parent());
  }

  @Override
  default String openPort(Info hints) {
    return ask("openPort", () -> dynamics().ports.open(hints));
  }

  @Override
  default void closePort(String port) {
    tell("closePort", () -> dynamics().names.unpublishPort(dynamics().ports.close(port)));
  }

  @Override
  default void publishName(String service, String port) {
    tell("publishName", () -> dynamics().names.publish(service, port));
  }

  @Override
  default void unpublishName(String service, String port) {
    tell("unpublishName", () -> dynamics().names.unpublish(service, port));
  }

  @Override
  default Optional<String> lookupName(String service) {
    return ask("lookupName", () -> dynamics().names.lookup(service));
  }

  @Override
  default Comm join(Socket socket) {
    checkOpen("join").present("the socket", socket);
    return new Venture(self(), "join", 0).run(venture -> venture.join(socket));
  }

  @Override
  default TaskPool spawnPool(int workers, Info hints) {
    List<Command> command =
        List.of(
            Command.of(Worker.class)
                .times(workers)
                .with(checkOpen("spawnPool").present("the hints", hints)));
    return new Pool(new Venture(self(), "spawnPool", 0).run(each -> each.spawn(command)).comm());
  }

  private <T> T ask(String call, Supplier<T> work) {
    Context context = checkOpen(call).context();
    try {
      return work.get();
    } catch (MpiException e) {
      throw context.error(e.errorClass(), call, String.valueOf(e.getMessage()), e.getCause());
    }
  }

  private void tell(String call, Runnable work) {
    boolean _ =
        ask(
            call,
            () -> {
              work.run();
              return true;
            });
  }
}
