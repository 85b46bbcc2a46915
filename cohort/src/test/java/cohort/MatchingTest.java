package cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import cohort.testing.Layout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/**
 * Matching at rank 0, against two lists that are searched from the front. One thread makes every
 * rank's calls, so that the order of arrival is known.
 */
class MatchingTest {
  private static final int RANKS = 3;
  private static final int CONTEXTS = 3;

  enum Action {
    SEND,
    RECEIVE,
    PROBE,
    MATCHED_PROBE,
    CANCEL_RECEIVE,
    CANCEL_SEND
  }

  /** An action, repeated with envelopes that the seed picks. */
  record Burst(Action action, int times, int tags, long seed) {}

  @Provide
  Arbitrary<List<Burst>> scripts() {
    return Combinators.combine(
            Arbitraries.of(Action.class),
            Arbitraries.of(1, 1, 2, 3, 10, 40, 300),
            Arbitraries.of(1, 3, 100),
            Arbitraries.longs())
        .as(Burst::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(60);
  }

  @Property(tries = 120, seed = "20250605")
  void everyReceiveGetsTheMessageThatANaiveSearchFinds(
      @ForAll Layout layout, @ForAll("scripts") List<Burst> script) {
    Comm[] worlds = new Comm[RANKS];
    CountDownLatch started = new CountDownLatch(RANKS);
    CountDownLatch played = new CountDownLatch(1);
    Mpi.Program program =
        world -> {
          worlds[world.rank()] = world;
          started.countDown();
          if (world.rank() == 0) {
            started.await();
            new Model(worlds).play(script);
            played.countDown();
          }
          played.await();
        };
    assertTimeoutPreemptively(Duration.ofSeconds(30), () -> layout.run(RANKS, program));
  }

  private record Envelope(int context, int source, int tag) {
    boolean matches(Envelope message) {
      return context == message.context
          && (source == Comm.ANY_SOURCE || source == message.source)
          && (tag == Comm.ANY_TAG || tag == message.tag);
    }
  }

  private record Sent(Envelope envelope, int serial, int ints, boolean synchronous, Request send) {
    Status status() {
      return new Status(envelope.source, envelope.tag, 4L * ints, false);
    }
  }

  private record Posted(Envelope envelope, int serial, Buf buf, Request receive) {}

  private record Match(Sent sent, Posted posted) {}

  private static final class Model {
    private static final int[] LENGTHS = {1, 1, 2, 9, 100};

    private final Comm[] worlds;
    private final Comm[][] comms = new Comm[CONTEXTS][RANKS];
    private final List<Sent> unexpected = new ArrayList<>();
    private final List<Posted> posted = new ArrayList<>();
    private final List<Match> matches = new ArrayList<>();
    private int serial;

    /** The one rank whose messages may still be on their way. */
    private int inFlight = Comm.PROC_NULL;

    Model(Comm[] worlds) {
      this.worlds = worlds;
      for (Comm[] context : comms) {
        Arrays.setAll(context, rank -> worlds[rank].dup());
      }
    }

    void play(List<Burst> script) {
      for (Burst burst : script) {
        Random random = new Random(burst.seed);
        int sender = random.nextInt(RANKS);
        for (int i = 0; i < burst.times; i++) {
          int context = random.nextInt(CONTEXTS);
          int tag = random.nextInt(burst.tags);
          Envelope wanted =
              new Envelope(
                  context,
                  random.nextInt(3) == 0 ? Comm.ANY_SOURCE : random.nextInt(RANKS),
                  random.nextInt(3) == 0 ? Comm.ANY_TAG : tag);
          switch (burst.action) {
            case SEND -> send(new Envelope(context, sender, tag), random);
            case RECEIVE -> receive(wanted);
            case PROBE -> probe(wanted);
            case MATCHED_PROBE -> matchedProbe(wanted);
            case CANCEL_RECEIVE -> cancelReceive(random);
            case CANCEL_SEND -> cancelSend(random);
          }
        }
      }
      finish();
    }

    private void send(Envelope envelope, Random random) {
      if (inFlight != envelope.source) {
        settle();
        inFlight = envelope.source;
      }
      int[] data = new int[LENGTHS[random.nextInt(LENGTHS.length)]];
      Arrays.fill(data, ++serial);
      Comm comm = comms[envelope.context][envelope.source];
      boolean synchronous = random.nextInt(4) == 0;
      Request request =
          synchronous
              ? comm.issend(Buf.of(data), 0, envelope.tag)
              : comm.isend(Buf.of(data), 0, envelope.tag);
      Sent sent = new Sent(envelope, serial, data.length, synchronous, request);
      posted.stream()
          .filter(receive -> receive.envelope.matches(envelope))
          .findFirst()
          .ifPresentOrElse(receive -> pair(sent, receive), () -> unexpected.add(sent));
    }

    private void receive(Envelope wanted) {
      Buf buf = Buf.of(new int[100]);
      Request request = comms[wanted.context][0].irecv(buf, wanted.source, wanted.tag);
      Posted receive = new Posted(wanted, ++serial, buf, request);
      oldest(wanted).ifPresentOrElse(sent -> pair(sent, receive), () -> posted.add(receive));
    }

    private void probe(Envelope wanted) {
      settle();
      assertThat(comms[wanted.context][0].iprobe(wanted.source, wanted.tag))
          .isEqualTo(oldest(wanted).map(Sent::status));
    }

    private void matchedProbe(Envelope wanted) {
      settle();
      Optional<Message> found = comms[wanted.context][0].improbe(wanted.source, wanted.tag);
      Optional<Sent> expected = oldest(wanted);
      assertThat(found.map(Message::status)).isEqualTo(expected.map(Sent::status));
      if (found.isPresent()) {
        Buf buf = Buf.of(new int[100]);
        pair(expected.orElseThrow(), new Posted(wanted, ++serial, buf, found.get().irecv(buf)));
      }
    }

    /** Also cancels one that has matched, which must change nothing. */
    private void cancelReceive(Random random) {
      settle();
      anyOf(matches, random).ifPresent(match -> match.posted.receive.cancel());
      Optional<Posted> chosen = anyOf(posted, random);
      if (chosen.isPresent()) {
        posted.remove(chosen.get());
        chosen.get().receive.cancel();
        assertThat(chosen.get().receive.await().cancelled()).isTrue();
      }
    }

    private void cancelSend(Random random) {
      settle();
      anyOf(matches, random).ifPresent(match -> match.sent.send.cancel());
      Sent sent = anyOf(unexpected, random).filter(Sent::synchronous).orElse(null);
      if (sent != null) {
        unexpected.remove(sent);
        sent.send.cancel();
        inFlight = sent.envelope.source;
        settle();
        assertThat(sent.send.await().cancelled()).isTrue();
      }
    }

    private void finish() {
      Random random = new Random(0);
      while (!posted.isEmpty()) {
        cancelReceive(random);
      }
      while (!unexpected.isEmpty()) {
        receive(new Envelope(unexpected.getLast().envelope.context, Comm.ANY_SOURCE, Comm.ANY_TAG));
      }
      for (int context = 0; context < CONTEXTS; context++) {
        probe(new Envelope(context, Comm.ANY_SOURCE, Comm.ANY_TAG));
      }
      for (Match match : matches) {
        assertThat(Request.awaitAll(match.sent.send, match.posted.receive))
            .containsExactly(Status.EMPTY, match.sent.status());
        int[] got = (int[]) match.posted.buf.memory();
        assertThat(got[match.sent.ints - 1]).isEqualTo(match.sent.serial);
      }
    }

    /**
     * A link keeps its order, so once a later message is in, the earlier ones have been matched.
     */
    private void settle() {
      if (inFlight != Comm.PROC_NULL) {
        Request.awaitAll(
            worlds[inFlight].isend(Buf.EMPTY, 0, 0), worlds[0].irecv(Buf.EMPTY, inFlight, 0));
        inFlight = Comm.PROC_NULL;
      }
    }

    private Optional<Sent> oldest(Envelope wanted) {
      return unexpected.stream().filter(sent -> wanted.matches(sent.envelope)).findFirst();
    }

    private void pair(Sent sent, Posted receive) {
      unexpected.remove(sent);
      posted.remove(receive);
      matches.add(new Match(sent, receive));
    }

    private static <T> Optional<T> anyOf(List<T> items, Random random) {
      return items.isEmpty()
          ? Optional.empty()
          : Optional.of(items.get(random.nextInt(items.size())));
    }
  }
}
