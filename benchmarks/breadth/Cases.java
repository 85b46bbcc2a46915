import java.util.Set;
import java.util.stream.IntStream;

/** The cases, each written once for all interfaces. breadth.c has the same ones. */
final class Cases<R> {
  private static final Set<String> ROOTED =
      Set.of("bcast", "reduce", "gather", "gatherv", "scatter", "scatterv");

  private final Calls<R> calls;
  private final Shape shape;
  private final R[] requests;
  private int turn;

  Cases(Calls<R> calls) {
    this.calls = calls;
    shape = calls.shape;
    requests = calls.newRequests.apply(shape.name.equals("halo") ? 2 : shape.blocks);
  }

  Step step() throws Exception {
    Step send = () -> calls.send(0, 0);
    Step recv = () -> calls.recv(0, 0);
    return switch (shape.name) {
      case "pingpong" -> roundTrip(send, recv);
      case "ssend" -> roundTrip(call("ssend"), recv);
      case "anysource", "probe", "iprobe", "mprobe" -> roundTrip(send, call(shape.name));
      case "persistent" -> roundTrip(call("sendinit"), call("recvinit"));
      case "strided", "indexed" -> typed();
      case "newtype" -> paired(() -> typed().run());
      case "sendrecv" -> paired(call("sendrecv"));
      case "halo" -> paired(this::halo);
      case "stream" -> paired(this::stream);
      case "waitall", "wildcards" -> exchange(() -> calls.waitAll(requests));
      case "waitany" -> exchange(this::waitForEach);
      case "waitsome" -> exchange(this::waitForSome);
      case "unexpected" -> paired(this::receiveBackwards);
      default -> ROOTED.contains(shape.name) ? fromEachRoot() : call(shape.name);
    };
  }

  /** Makes the next step the same in every library, however many came before. */
  void rewind() {
    turn = 0;
  }

  private Step call(String name) throws Exception {
    return calls.call(name, 0);
  }

  /** The root moves on with each call, or it would run ahead and only its sends be timed. */
  private Step fromEachRoot() throws Exception {
    Step[] steps = new Step[shape.size];
    for (int root = 0; root < steps.length; root++) {
      steps[root] = calls.call(shape.name, root);
    }
    return () -> {
      steps[turn].run();
      turn = turn + 1 == steps.length ? 0 : turn + 1;
    };
  }

  /** The last of an odd number of ranks has no peer, and sits out. */
  private Step paired(Step step) {
    return shape.peer < shape.size ? step : () -> {};
  }

  private Step roundTrip(Step send, Step recv) {
    Step first = shape.rank % 2 == 0 ? send : recv;
    Step second = shape.rank % 2 == 0 ? recv : send;
    return paired(
        () -> {
          first.run();
          second.run();
        });
  }

  /** Every second double, or runs of one, two and three with gaps between them. */
  private Step typed() throws Exception {
    boolean strided = shape.name.equals("strided");
    int runs = strided ? shape.n : shape.n / 2;
    int[] lengths = IntStream.range(0, runs).map(i -> strided ? 1 : 1 + i % 3).toArray();
    int[] starts = IntStream.range(0, runs).map(i -> strided ? 2 * i : 4 * i).toArray();
    Step[] sendAndRecv = calls.typed(lengths, starts);
    return roundTrip(sendAndRecv[0], sendAndRecv[1]);
  }

  private void halo() throws Exception {
    requests[0] = calls.irecv(0, 0, false);
    requests[1] = calls.isend(0, 0);
    calls.waitAll(requests);
  }

  /** A window of messages one way, and one back. */
  private void stream() throws Exception {
    boolean sends = shape.rank % 2 == 0;
    for (int i = 0; i < requests.length; i++) {
      requests[i] = sends ? calls.isend(i, 0) : calls.irecv(i, 0, false);
    }
    calls.waitAll(requests);
    if (sends) {
      calls.recv(0, 1);
    } else {
      calls.send(0, 1);
    }
  }

  private Step exchange(Step waiting) {
    boolean anySource = shape.name.equals("wildcards");
    return paired(
        () -> {
          for (int i = 0; i < requests.length; i++) {
            requests[i] = calls.irecv(i, i, anySource);
          }
          for (int i = 0; i < requests.length; i++) {
            calls.send(i, i);
          }
          waiting.run();
        });
  }

  private void waitForEach() throws Exception {
    for (int left = requests.length; left > 0; left--) {
      calls.waitAny(requests);
    }
  }

  private void waitForSome() throws Exception {
    for (int left = requests.length; left > 0; ) {
      left -= calls.waitSome(requests);
    }
  }

  private void receiveBackwards() throws Exception {
    for (int i = 0; i < requests.length; i++) {
      requests[i] = calls.isend(i, i);
    }
    for (int i = requests.length - 1; i >= 0; i--) {
      calls.recv(i, i);
    }
    calls.waitAll(requests);
  }
}
