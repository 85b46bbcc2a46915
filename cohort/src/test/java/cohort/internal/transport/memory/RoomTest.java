package cohort.internal.transport.memory;

import static cohort.internal.transport.tcp.LoopbackJob.process;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Mpi;
import cohort.Request;
import cohort.internal.os.SharedMemory;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Settings;
import cohort.internal.transport.Card;
import cohort.internal.transport.Directory;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Link;
import cohort.internal.transport.Station;
import cohort.testing.FreshJvm;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The limits of doors and of shared memory. */
class RoomTest {
  private static final List<String> WITH_2_MB =
      List.of(
          "unshare",
          "-rm",
          "sh",
          "-c",
          "mount -t tmpfs -o size=2m tmpfs /dev/shm && exec \"$@\"",
          "-");

  private final Directory directory = new Directory();
  private final List<MemoryTransport> transports = new ArrayList<>();

  @AfterEach
  void stop() {
    transports.forEach(MemoryTransport::close);
  }

  private int startProcess() throws IOException {
    int rank = transports.size();
    SharedMemory memory = MemoryTransport.createMemory(false);
    directory.add(
        process(rank), new Card("", 1, Map.of(MemoryTransport.NAME, "" + memory.address())));
    transports.add(new MemoryTransport(memory, process(rank), directory, 1 << 20, 1, false));
    return rank;
  }

  private Station open(int rank, int index) {
    return new Station(transports.get(rank), process(rank), index);
  }

  private static boolean offer(Station from, Station to) {
    Link link = from.port.link(to.id);
    return link.offerWord(Station.KIND, 1, -2, from.id.index(), Long.BYTES);
  }

  @Test
  void endpointsNeverFillADoor() throws IOException {
    Station busy = open(startProcess(), 0);
    startProcess();
    List<Station> senders = new ArrayList<>();
    for (int index = 1; index < 500; index++) {
      senders.add(open(index % 2, index));
      assertThat(offer(senders.getLast(), busy)).isTrue();
    }
    for (Station sender : senders) {
      assertThat(busy.receiveWord(sender.id)).isEqualTo(sender.id.index());
    }
    assertThat(busy.linked).hasSameSizeAs(senders);
  }

  @Test
  void aProcessThatFindsADoorFullIsToldNotToSleepLong() throws IOException {
    Station busy = open(startProcess(), 0);
    Station sender;
    do {
      sender = open(startProcess(), 0);
    } while (offer(sender, busy));
    for (int nap = 0; nap < 3; nap++) {
      assertThat(sender.port.arm(true)).isFalse();
      assertThat(offer(sender, busy)).isFalse();
    }
    busy.port.poll();
    assertThat(offer(sender, busy)).isTrue();
    assertThat(busy.receiveWord(sender.id)).isZero();
    sender.port.arm(true);
    assertThat(sender.port.arm(true)).isTrue();
  }

  @Test
  void thereIsNoDoorPastTheLastSlot() throws IOException {
    int rank = startProcess();
    open(rank, EndpointId.SLOTS - 1);
    assertFails(ErrorClass.ARG, () -> open(rank, EndpointId.SLOTS), "65536");
  }

  @Test
  void threadRanksOutgrowASmallDevShm() throws Exception {
    assertThat(runWith2Mb("1")).isEqualTo(new FreshJvm(0, ""));
  }

  @Test
  void processesThatOutgrowItAreToldWhy() throws Exception {
    assertThat(runWith2Mb("2").output()).contains("shared memory is full", "Enlarge /dev/shm");
  }

  private static FreshJvm runWith2Mb(String processes) throws Exception {
    String probe = "unshare -rm mount -t tmpfs tmpfs /dev/shm";
    assumeTrue(new ProcessBuilder("sh", "-c", probe).start().waitFor() == 0, "needs namespaces");
    return FreshJvm.runUnder(WITH_2_MB, List.of(), AllToAll.class, processes);
  }

  static final class AllToAll {
    static void main(String[] arguments) {
      int processes = Integer.parseInt(arguments[0]);
      ThreadRanks.run(
          Collections.nCopies(processes, Settings.ofThisJvm()), 64 / processes, AllToAll::talk);
    }

    private static void talk(Comm world) {
      List<Request> requests = new ArrayList<>();
      for (int peer = 0; peer < world.size(); peer++) {
        requests.add(world.isend(Buf.EMPTY, peer, 0));
        requests.add(world.irecv(Buf.EMPTY, peer, 0));
      }
      Request.awaitAll(requests);
    }
  }

  @Test
  void withoutNativeCallsNoAddressIsBareAndNothingIsLinked() throws Exception {
    List<String> flags =
        List.of("--enable-native-access=ALL-UNNAMED", "-Dcohort.native=false", "-verbose:class");
    assertThat(FreshJvm.run(flags, Checked.class).output())
        .contains("place 8.")
        .doesNotContain("AbstractLinker");
  }

  static final class Checked {
    static void main() {
      Mpi.runThreads(2, world -> world.bcast(Buf.of(new long[1 << 20]), 0));
      System.out.println("place " + Wire.place(Arena.ofAuto().allocate(16), 8) + ".");
    }
  }
}
