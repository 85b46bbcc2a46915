package mpi;

import java.util.List;

/** The collectives on objects, in which each block travels as one array. */
final class ObjectCollectives {
  private static final Class<Object[]> BLOCK = Object[].class;

  private ObjectCollectives() {}

  static void bcast(cohort.Comm comm, Slice data, int root) {
    if (comm.rank() == root) {
      comm.bcastObject(data.objects(), BLOCK, root);
    } else {
      data.fill(comm.bcastObject(null, BLOCK, root));
    }
  }

  static void gather(cohort.Comm comm, Slice send, List<Slice> recv, int root) {
    fill(recv, comm.gatherObjects(send.objects(), BLOCK, root));
  }

  static void scatter(cohort.Comm comm, List<Slice> send, Slice recv, int root) {
    recv.fill(comm.scatterObjects(objects(send), BLOCK, root));
  }

  static void allgather(cohort.Comm comm, Slice send, List<Slice> recv) {
    fill(recv, comm.allgatherObjects(send.objects(), BLOCK));
  }

  static void alltoall(cohort.Comm comm, List<Slice> send, List<Slice> recv) {
    fill(recv, comm.alltoallObjects(objects(send), BLOCK));
  }

  static void reduce(cohort.Comm comm, Slice send, Slice recv, Op op, int root) {
    Object[] result = comm.reduceObjects(send.objects(), BLOCK, op.onObjects(send), root);
    if (result != null) {
      recv.fill(result);
    }
  }

  static void allreduce(cohort.Comm comm, Slice send, Slice recv, Op op) {
    recv.fill(comm.allreduceObjects(send.objects(), BLOCK, op.onObjects(send)));
  }

  static void scan(cohort.Comm comm, Slice send, Slice recv, Op op) {
    List<Object[]> all = comm.allgatherObjects(send.objects(), BLOCK);
    recv.fill(all.stream().limit(comm.rank() + 1L).reduce(op.onObjects(send)).orElseThrow());
  }

  private static List<Object[]> objects(List<Slice> blocks) {
    return blocks.stream().map(Slice::objects).toList();
  }

  private static void fill(List<Slice> blocks, List<Object[]> values) {
    for (int i = 0; i < blocks.size(); i++) {
      blocks.get(i).fill(values.get(i));
    }
  }
}
