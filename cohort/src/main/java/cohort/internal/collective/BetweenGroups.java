package cohort.internal.collective;

import cohort.Comm;

/**
 * The collectives of an intercommunicator. Data is brought together in one group, crosses in one
 * message and is spread in the other, each by the algorithms for one group. Blocks that only their
 * two ends know the size of cross directly.
 */
final class BetweenGroups {
  private final Team own;
  private final Team other;
  private final Algorithms algorithms;
  private final boolean leads;

  BetweenGroups(Team own, Team other) {
    this.own = own;
    this.other = other;
    algorithms = own.algorithms;
    leads = own.me == 0;
  }

  void write(Key key, Region[] in, Region[] out) {
    if (key.root == Comm.ROOT) {
      asRoot(key.collective, in, out);
    } else if (key.root != Comm.PROC_NULL) {
      asMember(key, in, out);
    }
  }

  private void asRoot(Collective collective, Region[] in, Region[] out) {
    switch (collective) {
      case BCAST -> other.send(0, out[0]);
      case SCATTER -> other.send(0, Region.join(in));
      case GATHER, REDUCE -> other.receive(0, Region.join(out));
      case GATHERV -> receiveFromEach(out);
      default -> {
        for (int member = 0; member < other.size; member++) {
          other.send(member, in[member]);
        }
      }
    }
  }

  /** Where a collective has no root, the key's is 0: the other group's leader. */
  private void asMember(Key key, Region[] in, Region[] out) {
    switch (key.collective) {
      case BARRIER -> barrier();
      case BCAST -> spread(key.root, out[0]);
      case GATHER -> gatherFor(key.root, in[0]);
      case GATHERV -> other.send(key.root, in[0]);
      case SCATTER -> {
        Region[] blocks = leads ? own.scratch(own.size, out[0].bytes()) : Region.NONE;
        receiveIfLeader(key.root, blocks);
        algorithms.scatter(own, blocks, out[0], 0);
      }
      case SCATTERV -> other.receive(key.root, out[0]);
      case ALLGATHER -> {
        gatherFor(0, in[0]);
        spread(0, Region.join(out));
      }
      case ALLGATHERV -> allgatherv(in[0], out);
      case ALLTOALL, ALLTOALLV -> alltoall(in, out);
      case REDUCE -> reduceFor(key.root, in[0]);
      case ALLREDUCE -> {
        reduceFor(0, in[0]);
        spread(0, out[0]);
      }
      case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> {
        reduceFor(0, in[0]);
        Region[] blocks = leads ? Planner.shares(key, own.scratch(in[0].bytes())) : Region.NONE;
        receiveIfLeader(0, blocks);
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
