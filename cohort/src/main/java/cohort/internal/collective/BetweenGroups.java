package cohort.internal.collective;

import cohort.Comm;

/**
 * The collectives of an intercommunicator. Data is brought together in one group, crosses in one
 * message and is spread in the other, each by the algorithms for one group. Blocks that only their
 * two ends know the size of cross directly.
 */
final class BetweenGroups {
  private final Key key;
  private final int root;
  private final Team own;
  private final Team other;
  private final Algorithms algorithms;
  private final boolean leads;

  BetweenGroups(Key key, Team own, Team other, int root) {
    this.key = key;
    this.root = root;
    this.own = own;
    this.other = other;
    algorithms = own.algorithms;
    leads = own.me == 0;
  }

  void write(Region[] in, Region[] out) {
    if (root == Comm.ROOT) {
      asRoot(in, out);
    } else if (root != Comm.PROC_NULL) {
      asMember(in, out);
    }
  }

  private void asRoot(Region[] in, Region[] out) {
    switch (key.collective) {
      case BCAST -> other.send(0, out[0]);
      case SCATTER -> {
        Region[] blocks = own.adjacent(in);
        own.copy(in, blocks);
        other.send(0, Region.join(blocks));
      }
      case GATHER, REDUCE -> {
        Region[] blocks = own.adjacent(out);
        other.receive(0, Region.join(blocks));
        own.copy(blocks, out);
      }
      case GATHERV -> receiveFromEach(out);
      default -> {
        for (int member = 0; member < other.size; member++) {
          other.send(member, in[member]);
        }
      }
    }
  }

  /** Where a collective has no root, it is 0: the other group's leader. */
  private void asMember(Region[] in, Region[] out) {
    switch (key.collective) {
      case BARRIER -> barrier();
      case BCAST -> spread(root, out[0]);
      case GATHER -> gatherFor(root, in[0]);
      case GATHERV -> other.send(root, in[0]);
      case SCATTER -> {
        Region[] blocks = leads ? own.scratch(own.size, out[0].bytes()) : Region.NONE;
        receiveIfLeader(root, blocks);
        algorithms.scatter(own, blocks, out[0], 0);
      }
      case SCATTERV -> other.receive(root, out[0]);
      case ALLGATHER -> {
        gatherFor(0, in[0]);
        Region[] blocks = own.adjacent(out);
        spread(0, Region.join(blocks));
        own.copy(blocks, out);
      }
      case ALLGATHERV -> allgatherv(in[0], out);
      case ALLTOALL, ALLTOALLV -> alltoall(in, out);
      case REDUCE -> reduceFor(root, in[0]);
      case ALLREDUCE -> {
        reduceFor(0, in[0]);
        spread(0, out[0]);
      }
      case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> {
        reduceFor(0, in[0]);
        Region[] blocks = leads ? Planner.shares(key, own.scratch(in[0].bytes())) : Region.NONE;
        receiveIfLeader(0, blocks);
        if (leads && key.living != null) {
          blocks = Region.pick(blocks, key.living.members);
        }
        FlatScatter.write(own, blocks, out[0], 0);
      }
      default -> throw new IllegalArgumentException(key.collective + " is not between groups");
    }
  }

  private void barrier() {
    algorithms.barrier(own);
    if (leads) {
      other.send(0, Region.EMPTY);
      other.receive(0, Region.EMPTY);
      other.awaitReceives();
    }
    algorithms.barrier(own);
  }

  private void spread(int from, Region data) {
    receiveIfLeader(from, data);
    algorithms.bcast(own, data, 0);
  }

  private void gatherFor(int to, Region in) {
    Region[] blocks = leads ? own.scratch(own.size, in.bytes()) : Region.NONE;
    algorithms.gather(own, in, blocks, 0);
    if (leads) {
      other.send(to, Region.join(blocks));
    }
  }

  private void reduceFor(int to, Region in) {
    Region result = leads ? own.scratch(in.bytes()) : Region.EMPTY;
    algorithms.reduce(own, in, result, 0);
    if (leads) {
      other.send(to, result);
    }
  }

  private void allgatherv(Region in, Region[] out) {
    Region[] blocks = own.adjacent(out);
    other.send(0, in);
    if (leads) {
      receiveFromEach(blocks);
    }
    algorithms.bcast(own, Region.join(blocks), 0);
    own.copy(blocks, out);
  }

  /** Two ranks meet in the round that is the sum of their numbers. */
  private void alltoall(Region[] in, Region[] out) {
    int rounds = Math.max(own.size, other.size);
    for (int round = 0; round < rounds; round++) {
      int peer = Math.floorMod(round - own.me, rounds);
      if (peer < other.size) {
        other.send(peer, in[peer]);
        other.receive(peer, out[peer]);
      }
    }
  }

  private void receiveIfLeader(int from, Region... blocks) {
    if (leads) {
      other.receive(from, Region.join(blocks));
    }
  }

  private void receiveFromEach(Region[] blocks) {
    for (int member = 0; member < other.size; member++) {
      other.receive(member, blocks[member]);
    }
  }
}
