package cohort;

import static cohort.testing.Comms.assertReaches;
import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.testing.Layout;
import cohort.testing.OnEveryLayout;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class IntercommTest {
  /** Ranks 0 and 1 on one side, and 2, 3 and 4 on the other, led by each side's rank 1. */
  private static Comm join(Comm world) {
    Comm side = world.split(isLeft(world) ? 0 : 1, 0);
    return side.rank() == 1
        ? side.createIntercomm(1, world, isLeft(world) ? 3 : 1, 5)
        : side.createIntercomm(1, null, -1, -1);
  }

  private static boolean isLeft(Comm world) {
    return world.rank() < 2;
  }

  private static void assertJoins(Comm inter, Comm world, int[] left, int[] right) {
    assertThat(inter.group().translateRanks(world.group()))
        .containsExactly(isLeft(world) ? left : right);
    assertReaches(inter, world, isLeft(world) ? right : left);
  }

  @OnEveryLayout
  void ranksNameTheOtherSide(Layout layout) {
    layout.run(
        5,
        world -> {
          Request wildcard = world.irecv(Buf.of(new byte[9999]), Comm.ANY_SOURCE, Comm.ANY_TAG);
          Comm inter = join(world);
          assertThat(inter.remoteSize()).isEqualTo(5 - inter.size());
          assertJoins(inter, world, new int[] {0, 1}, new int[] {2, 3, 4});
          assertJoins(inter.dup(), world, new int[] {0, 1}, new int[] {2, 3, 4});
          if (inter.rank() < 2) {
            int[] got = new int[1];
            Status status =
                inter.sendrecv(
                    Buf.of(new int[] {world.rank()}),
                    inter.rank(),
                    0,
                    Buf.of(got),
                    Comm.ANY_SOURCE,
                    0);
            assertThat(status.source()).isEqualTo(inter.rank());
            assertThat(got).containsExactly(world.rank() ^ 2);
          }
          assertThat(inter.compare(join(world))).isEqualTo(Comparison.CONGRUENT);
          assertThat(inter.compare(inter.split(0, -inter.rank()))).isEqualTo(Comparison.SIMILAR);
          assertThat(inter.compare(world)).isEqualTo(Comparison.UNEQUAL);
          assertThat(wildcard.test()).isEmpty();
        });
  }

  @OnEveryLayout
  void mergePutsTheHighSideSecond(Layout layout) {
    layout.run(
        5,
        world -> {
          Comm inter = join(world);
          assertReaches(inter.merge(isLeft(world)), world, 2, 3, 4, 0, 1);
          assertReaches(inter.merge(!isLeft(world)), world, 0, 1, 2, 3, 4);
          assertFails(ErrorClass.NOT_SAME, () -> inter.merge(world.rank() == 4), "merge", "high");
          assertReaches(inter.merge(true), world, 0, 1, 2, 3, 4);
        });
  }

  @Test
  void splitAndCreateGiveIntercommunicators() {
    Mpi.runThreads(
        5,
        world -> {
          Comm inter = join(world);
          Optional<Comm> part =
              inter.splitOptional(new int[] {0, 1, 0, 2, 0}[world.rank()], -world.rank());
          assertThat(part.isPresent()).isEqualTo(world.rank() % 2 == 0);
          part.ifPresent(comm -> assertJoins(comm, world, new int[] {0}, new int[] {4, 2}));

          Optional<Comm> made =
              inter.create(isLeft(world) ? inter.group().incl(1) : inter.group().incl(2, 1));
          assertThat(made.isPresent()).isEqualTo(world.rank() != 0 && world.rank() != 2);
          made.ifPresent(comm -> assertJoins(comm, world, new int[] {1}, new int[] {4, 3}));
          assertThat(inter.create(isLeft(world) ? Group.empty() : inter.group())).isEmpty();
          assertJoins(
              inter.splitType(SplitType.SHARED, 0), world, new int[] {0, 1}, new int[] {2, 3, 4});
        });
  }

  @OnEveryLayout
  void groupsAloneMakeOne(Layout layout) {
    layout.run(
        5,
        world -> {
          int[] left = {1, 0};
          int[] right = {4, 2, 3};
          Group own = world.group().incl(isLeft(world) ? left : right);
          Group other = world.group().incl(isLeft(world) ? right : left);
          int leader = isLeft(world) ? 0 : 2;
          for (int round = 0; round < 3; round++) {
            try (Comm inter =
                world
                    .session()
                    .createIntercommFromGroups(
                        own,
                        leader,
                        own.rank() == leader ? other : Group.empty(),
                        2 - leader,
                        "tag")) {
              assertJoins(inter, world, left, right);
            }
          }
        });
  }

  @Test
  void overlappingGroupsAreRefusedOnBothSides() {
    Mpi.runThreads(
        3,
        world -> {
          Group[] sides = {world.group().incl(0, 2), world.group().incl(1, 2)};
          for (int side = 0; side < 2; side++) {
            Group own = sides[side];
            Group other = sides[1 - side];
            if (own.rank() != Comm.UNDEFINED) {
              assertFails(
                  ErrorClass.GROUP,
                  () -> world.session().createIntercommFromGroups(own, 0, other, 0, "tag"),
                  "disjoint");
            }
          }
        });
  }

  @Test
  void aLeadersMistakeThrowsOnItsWholeSide() {
    Mpi.runThreads(
        5,
        world -> {
          assertFails(ErrorClass.RANK, () -> world.createIntercomm(5, world, 0, 0), "leader is 5");
          assertFails(
              ErrorClass.RANK, () -> world.createIntercomm(0, world, 9, 0), "createIntercomm", "9");
          assertFails(ErrorClass.RANK, () -> world.createIntercomm(0, world, 1, 0), "local group");
          assertFails(ErrorClass.COMM, () -> world.createIntercomm(0, null, 1, 0), "peer");
          assertFails(ErrorClass.TAG, () -> world.createIntercomm(0, world, 1, -1), "-1");
          assertFails(ErrorClass.COMM, world::remoteSize, "not an intercommunicator");
          assertFails(ErrorClass.COMM, () -> world.merge(true), "merge");
          Comm inter = join(world);
          assertFails(ErrorClass.COMM, () -> inter.createGroup(inter.group(), 0), "merge it first");
          assertFails(
              ErrorClass.COMM, () -> inter.createCart(new int[] {1}, new boolean[1]), "createCart");
        });
  }
}
