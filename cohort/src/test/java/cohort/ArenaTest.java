package cohort;

import static cohort.SendReceiveTest.noise;
import static cohort.testing.Errors.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.engine.Endpoint;
import cohort.internal.engine.PointToPointCalls;
import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import cohort.testing.Together;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Segments that only one thread may touch, and arenas that close too early. */
class ArenaTest {
  /** A word, one frame, an eager message, and a rendezvous in one grant and in several. */
  private static final int[] SIZES = {8, 100, 1_000_000, 2 << 20, 11 << 20};

  private static final List<Supplier<Arena>> ARENAS = List.of(Arena::ofConfined, Arena::ofShared);

  private static Buf bytes(MemorySegment segment) {
    return Buf.of(segment, Datatype.BYTE);
  }

  private static void exchangeConfined(Comm world, Runnable meanwhile) {
    int peer = 1 - world.rank();
    for (int size : SIZES) {
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment out = arena.allocateFrom(JAVA_BYTE, noise(size, world.rank()));
        MemorySegment in = arena.allocate(size);
        Request receive = world.irecv(bytes(in), peer, 0);
        Request send = world.isend(bytes(out), peer, 0);
        meanwhile.run();
        Request.awaitAll(receive, send);
        assertThat(in.mismatch(MemorySegment.ofArray(noise(size, peer)))).isEqualTo(-1);
        world.sendrecvReplace(bytes(in), peer, 1, peer, 1);
        assertThat(in.mismatch(out)).isEqualTo(-1);
      }
    }
  }

  @OnEveryLayout
  void confinedSegmentsWorkWhileTheBackgroundThreadPolls(Layout layout) {
    layout.run(2, world -> exchangeConfined(world, () -> LockSupport.parkNanos(40_000_000)));
  }

  @OnEveryLayout
  void confinedSegmentsWorkWhileOtherThreadsPollAndWait(Layout layout) {
    layout.run(
        2,
        world ->
            Together.run(
                3,
                thread -> {
                  int self = world.rank();
                  if (thread == 0) {
                    exchangeConfined(world, () -> {});
                    world.send(Buf.EMPTY, self, 11);
                    world.send(Buf.EMPTY, self, 12);
                  } else if (thread == 1) {
                    world.recv(Buf.EMPTY, self, 11);
                  } else {
                    while (world.iprobe(Comm.ANY_SOURCE, 12).isEmpty()) {
                      Thread.onSpinWait();
                    }
                  }
                }));
  }

  @OnEveryLayout
  void anotherThreadIsToldWhyItCannotUseAConfinedSegment(Layout layout) {
    layout.run(
        1,
        world -> {
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment segment = arena.allocate(8);
            Buf buf = bytes(segment);
            Request request = world.irecv(buf, 0, 0);
            Together.run(
                1,
                _ -> {
                  assertFails(ErrorClass.BUFFER, request::await, "Arena.ofShared");
                  assertFails(ErrorClass.BUFFER, () -> Request.awaitAll(request), "Arena.ofShared");
                  assertFails(ErrorClass.BUFFER, () -> world.send(buf, 0, 1), "send");
                  world.ssend(Buf.of(new byte[] {3}), 0, 0);
                });
            request.await();
            assertThat(segment.get(JAVA_BYTE, 0)).isEqualTo((byte) 3);
          }
        });
  }

  @OnEveryLayout
  void aReceiveWhoseArenaClosedFailsAndItsSenderGoesOn(Layout layout) {
    layout.run(
        2,
        world -> {
          for (Supplier<Arena> arenas : ARENAS) {
            for (int size : SIZES) {
              if (world.rank() == 0) {
                world.recv(Buf.EMPTY, 1, 1);
                world.send(Buf.of(new byte[size]), 1, 0);
                continue;
              }
              Request request;
              try (Arena arena = arenas.get()) {
                request = world.irecv(bytes(arena.allocate(size)), 0, 0);
              }
              world.send(Buf.EMPTY, 0, 1);
              assertFails(ErrorClass.BUFFER, request::await, "irecv on rank 1");
            }
          }
          exchangeConfined(world, () -> {});
        });
  }

  @OnEveryLayout
  void aRendezvousWhoseSendersArenaClosedFailsOnBothSides(Layout layout) {
    layout.run(
        2,
        world -> {
          for (Supplier<Arena> arenas : ARENAS) {
            for (int size : new int[] {2 << 20, 11 << 20}) {
              Request request;
              try (Arena arena = arenas.get()) {
                Buf buf = bytes(arena.allocate(size));
                if (world.rank() == 1) {
                  world.recv(Buf.EMPTY, 0, 1);
                  assertFails(ErrorClass.BUFFER, () -> world.recv(buf, 0, 0), "rank 0");
                  continue;
                }
                request = world.isend(buf, 1, 0);
              }
              world.send(Buf.EMPTY, 1, 1);
              assertFails(ErrorClass.BUFFER, request::await, "isend on rank 0");
            }
          }
          exchangeConfined(world, () -> {});
        });
  }

  /** The arena closes when some sends have gone, one may be half gone, and others are queued. */
  @OnEveryLayout
  void anEagerSendWhoseArenaClosedArrivesWholeOrFails(Layout layout) {
    int sends = 12;
    byte[] message = noise(400_000, 1);
    Semaphore closed = new Semaphore(0);
    List<Integer> sent = new ArrayList<>();
    List<Integer> received = new ArrayList<>();
    layout.run(
        2,
        world -> {
          Random random = new Random(1);
          for (int round = 0; round < 8; round++) {
            if (world.rank() == 1) {
              closed.acquire();
              receiveUntil(world, sends, message, received);
              continue;
            }
            List<Request> requests = new ArrayList<>();
            Arena arena = ARENAS.get(round % 2).get();
            MemorySegment segment = arena.allocateFrom(JAVA_BYTE, message);
            for (int tag = 0; tag < sends; tag++) {
              int size = tag % 3 == 2 ? SIZES[random.nextInt(2)] : message.length;
              requests.add(world.isend(bytes(segment.asSlice(0, size)), 1, tag));
            }
            closeBetweenCopies(arena);
            closed.release();
            for (int tag = 0; tag < sends; tag++) {
              if (succeeds(requests.get(tag))) {
                sent.add(tag);
              }
            }
            world.ssend(Buf.EMPTY, 1, sends);
          }
        });
    assertThat(received).isNotEmpty().isEqualTo(sent);
  }

  /** Rank 1's arena closes before a restart, or while it waits for the others to begin. */
  @OnEveryLayout
  void aCollectiveWhoseArenaClosedStrandsNobody(Layout layout) {
    CyclicBarrier closed = new CyclicBarrier(4);
    layout.run(
        4,
        world -> {
          for (int size : new int[] {8, 4000, 1_200_000}) {
            for (int variant = 0; variant < 8; variant++) {
              Arena arena = ARENAS.get(variant % 2).get();
              MemorySegment segment = arena.allocate(size).fill((byte) 1);
              Buf buf = bytes(segment);
              Request request =
                  switch (variant / 2) {
                    case 0 -> world.bcastInit(buf, 1);
                    case 1 -> world.allreduceInit(buf, Op.BOR);
                    case 2 -> world.alltoallInit(buf, Buf.of(new byte[size]));
                    default -> world.rank() == 1 ? world.iallreduce(buf, Op.BOR) : null;
                  };
              if (world.rank() == 1) {
                closeBetweenCopies(arena);
              }
              closed.await();
              if (request == null) {
                request = world.iallreduce(buf, Op.BOR);
              } else if (variant < 6) {
                ((PersistentRequest) request).start();
              }
              if (world.rank() == 1) {
                assertFails(ErrorClass.BUFFER, request::await);
                continue;
              }
              try (arena) {
                request.await();
                assertThat(variant).as("rank 1 had sent its data").isGreaterThanOrEqualTo(6);
              } catch (MpiException expected) {
                assertThat(expected.errorClass()).isIn(ErrorClass.BUFFER, ErrorClass.OTHER);
              }
            }
          }
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(4);
        });
  }

  @OnEveryLayout
  void revokingEndsACollectiveWhoseArenaClosed(Layout layout) {
    layout.run(
        2,
        world -> {
          Comm comm = world.dup();
          PersistentRequest request;
          try (Arena arena = Arena.ofShared()) {
            request = comm.bcastInit(bytes(arena.allocate(100)), 0);
          }
          world.barrier();
          if (world.rank() == 0) {
            request.start();
            comm.revoke();
            assertFails(ErrorClass.BUFFER, request::await);
          }
          world.barrier();
        });
  }

  @OnEveryLayout
  void partitionsWhoseArenaClosedFailOnBothSides(Layout layout) {
    layout.run(
        2,
        world -> {
          if (world.rank() == 1) {
            PartitionedReceive receive = world.precvInit(Buf.of(new byte[200]), 2, 0, 0);
            receive.start();
            assertFails(ErrorClass.BUFFER, receive::await, "rank 0 could not read");
            return;
          }
          PartitionedSend send;
          try (Arena arena = Arena.ofShared()) {
            send = world.psendInit(bytes(arena.allocate(200)), 2, 1, 0);
            send.start();
          }
          send.preadyRange(0, 1);
          assertFails(ErrorClass.BUFFER, send::await, "psendInit on rank 0");
        });
  }

  /** The target takes nothing in, so most of the puts are still queued when their arena closes. */
  @OnEveryLayout
  void putsWhoseArenaClosedLeaveTheWindowUsable(Layout layout) {
    int size = 100_000;
    CyclicBarrier together = new CyclicBarrier(2);
    layout.run(
        2,
        world -> {
          byte[] memory = new byte[2 * size];
          Window window = world.createWindow(Buf.of(memory));
          if (world.rank() == 1) {
            Endpoint endpoint = ((PointToPointCalls) world).context().endpoint;
            together.await();
            endpoint.lock();
            together.await();
            together.await();
            endpoint.unlock();
          } else {
            window.lock(LockType.SHARED, 1);
            together.await();
            together.await();
            Arena arena = Arena.ofShared();
            Buf buf = bytes(arena.allocate(size));
            for (int i = 0; i < 50; i++) {
              window.put(buf, 1, 0);
            }
            closeBetweenCopies(arena);
            together.await();
            try {
              window.flush(1);
            } catch (MpiException e) {
              assertThat(e.errorClass()).isEqualTo(ErrorClass.BUFFER);
            }
            window.put(Buf.of(noise(size, 1)), 1, size);
            window.unlock(1);
          }
          window.free();
          if (world.rank() == 1) {
            assertThat(Arrays.copyOfRange(memory, size, 2 * size)).isEqualTo(noise(size, 1));
          }
        });
  }

  /** The JDK refuses to close an arena during a native call that uses it. */
  private static void closeBetweenCopies(Arena arena) {
    while (arena.scope().isAlive()) {
      try {
        arena.close();
      } catch (IllegalStateException inUse) {
        Thread.onSpinWait();
      }
    }
  }

  private static void receiveUntil(
      Comm world, int lastTag, byte[] message, List<Integer> received) {
    for (int tag = -1; tag != lastTag; ) {
      Message next = world.mprobe(0, Comm.ANY_TAG);
      tag = next.status().tag();
      byte[] got = new byte[(int) next.status().bytes()];
      if (succeeds(next.irecv(Buf.of(got))) && tag != lastTag) {
        assertThat(Arrays.equals(got, Arrays.copyOf(message, got.length))).isTrue();
        received.add(tag);
      }
    }
  }

  private static boolean succeeds(Request request) {
    try {
      request.await();
      return true;
    } catch (MpiException e) {
      assertThat(e.errorClass()).isEqualTo(ErrorClass.BUFFER);
      return false;
    }
  }
}
