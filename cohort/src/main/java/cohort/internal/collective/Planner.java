package cohort.internal.collective;

import cohort.Comm;
import cohort.internal.collective.Collective.Shape;
import cohort.internal.collective.Region.Space;
import cohort.internal.engine.Context;
import cohort.internal.engine.Living;
import java.util.Arrays;

/**
 * Writes the schedule of a call: names its buffers as regions, settles what is in place, and hands
 * over to an algorithm.
 */
final class Planner {
  private final Key key;
  private Team team;

  /** The root's number in its team. */
  private int root;

  /**
   * Each side's blocks: one, or one for each peer. A side that this rank does not use has empty
   * ones or none.
   */
  private Region[] in;

  private Region[] out;

  private Planner(Key key, Team team) {
    this.key = key;
    this.team = team;
    root = key.root;
    Neighbors neighbors = key.neighbors;
    int peers = key.targets.size();
    in =
        blocks(
            Space.SEND,
            key.collective.send,
            key.send,
            neighbors == null ? peers : neighbors.destinations.length);
    out =
        blocks(
            Space.RECV,
            key.collective.recv,
            key.recv,
            neighbors == null ? peers : neighbors.sources.length);
    if (key.has(Key.RECV_IN_PLACE)) {
      out = new Region[] {in[team.me]};
    } else if (key.has(Key.SEND_IN_PLACE)) {
      in = key.collective.send == key.collective.recv ? out : new Region[] {out[team.me]};
    }
    if (key.has(Key.OVERLAPS)
        || (key.has(Key.SEND_IN_PLACE) && key.collective == Collective.ALLTOALL)) {
      Region[] copy = team.scratch(Region.sizes(in));
      team.copy(in, copy);
      in = copy;
    }
  }

  static Schedule plan(Key key, Context context, Algorithms algorithms) {
    ScheduleWriter writer = new ScheduleWriter(key, algorithms);
    boolean inter = key.targets != key.members;
    Team team =
        Team.ofGroup(
            writer,
            Placement.of(key.members, context.endpoint.engine.directory),
            context.rank,
            inter);
    Planner planner = new Planner(key, team);
    if (inter) {
      planner.betweenGroups();
    } else if (key.neighbors != null) {
      writer.liftWindow();
      planner.amongNeighbors(key.neighbors);
    } else if (key.living == null) {
      planner.withinGroup(key.collective);
    } else {
      planner.amongSurvivors(key.living);
    }
    return writer.finish();
  }

  private static Region[] blocks(Space space, Shape shape, long[] sizes, int peers) {
    Region[] parts = new Region[sizes.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = new Region(space, i, 0, sizes[i]);
    }
    return shape == Shape.EACH ? parts[0].cut(peers) : parts;
  }

  /** The blocks of a reduce-scatter. */
  static Region[] shares(Key key, Region whole) {
    return key.collective == Collective.REDUCE_SCATTER
        ? whole.cut(key.shares)
        : whole.cut(key.members.size());
  }

  /**
   * The dead keep their blocks, so those of the others may lie apart, as they may in the v forms.
   */
  private void amongSurvivors(Living living) {
    if (!leaveOutTheDead(living)) {
      return;
    }
    withinGroup(
        switch (key.collective) {
          case GATHER -> Collective.GATHERV;
          case SCATTER -> Collective.SCATTERV;
          case ALLTOALL -> Collective.ALLTOALLV;
          default -> key.collective;
        });
  }

  private void betweenGroups() {
    Team other = team.otherGroup(key.targets.size());
    if (key.living == null) {
      new BetweenGroups(key, team, other, root).write(in, out);
    } else if (leaveOutTheDead(key.living)) {
      new BetweenGroups(key, team, other.subset(key.living.targets), root).write(in, out);
    }
  }

  /** Returns false if the call cannot do without them. */
  private boolean leaveOutTheDead(Living living) {
    if (key.collective.isRooted() && root >= 0) {
      root = Arrays.binarySearch(living.targets, root);
      if (root < 0) {
        return false;
      }
    }
    team = team.subset(living.members);
    in = key.collective.send == Shape.ONE ? in : ofSurvivors(in, living);
    out = key.collective.recv == Shape.ONE ? out : ofSurvivors(out, living);
    return living.targets.length > 0;
  }

  private Region[] ofSurvivors(Region[] blocks, Living living) {
    return blocks.length == key.targets.size() ? Region.pick(blocks, living.targets) : blocks;
  }

  private boolean takesPart(int rank) {
    return rank != Comm.PROC_NULL
        && (key.living == null || Arrays.binarySearch(key.living.members, rank) >= 0);
  }

  private void withinGroup(Collective collective) {
    Algorithms algorithms = team.algorithms;
    switch (collective) {
      case BARRIER -> algorithms.barrier(team);
      case BCAST -> algorithms.bcast(team, out[0], root);
      case GATHER -> algorithms.gather(team, in[0], out, root);
      case GATHERV -> FlatGather.write(team, in[0], out, root);
      case SCATTER -> algorithms.scatter(team, in, out[0], root);
      case SCATTERV -> FlatScatter.write(team, in, out[0], root);
      case ALLGATHER, ALLGATHERV -> algorithms.allgather(team, in[0], out);
      case ALLTOALL -> algorithms.alltoall(team, in, out);
      case ALLTOALLV -> DirectAlltoall.write(team, in, out);
      case REDUCE -> algorithms.reduce(team, in[0], out[0], root);
      case ALLREDUCE -> algorithms.allreduce(team, in[0], out[0]);
      case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> reduceScatter();
      case SCAN, EXSCAN -> algorithms.scan(team, in[0], out[0], collective == Collective.EXSCAN);
      default -> throw new IllegalArgumentException(collective + " needs neighbours");
    }
  }

  private void reduceScatter() {
    Region[] blocks = shares(key, in[0]);
    if (key.living != null) {
      Region[] apart = Region.pick(blocks, key.living.members);
      blocks = team.scratch(Region.sizes(apart));
      team.copy(apart, blocks);
    }
    long bytes = blocks[team.me].bytes();
    Region result = key.has(Key.SEND_IN_PLACE) ? team.scratch(bytes) : out[0];
    team.algorithms.reduceScatter(team, blocks, result);
    team.copy(result, out[0].slice(0, bytes));
  }

  private void amongNeighbors(Neighbors neighbors) {
    for (int turn = 0; turn < neighbors.sources.length; turn++) {
      int source = neighbors.sourceInTurn(turn);
      if (takesPart(neighbors.sources[source])) {
        team.receive(neighbors.sources[source], out[source]);
      }
    }
    if (key.collective.send == Shape.ONE) {
      team.sendToEach(
          Arrays.stream(neighbors.destinations).filter(this::takesPart).toArray(), in[0]);
      return;
    }
    for (int i = 0; i < neighbors.destinations.length; i++) {
      if (takesPart(neighbors.destinations[i])) {
        team.send(neighbors.destinations[i], in[i]);
      }
    }
  }
}
