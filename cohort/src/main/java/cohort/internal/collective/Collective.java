package cohort.internal.collective;

/** The collectives, and what their arguments look like. */
enum Collective {
  BARRIER("barrier", Flow.EVERYONE, Shape.NONE, Shape.NONE),
  BCAST("bcast", Flow.FROM_ROOT, Shape.NONE, Shape.ONE),
  GATHER("gather", Flow.TO_ROOT, Shape.ONE, Shape.EACH),
  GATHERV("gatherv", Flow.TO_ROOT, Shape.ONE, Shape.PARTS),
  SCATTER("scatter", Flow.FROM_ROOT, Shape.EACH, Shape.ONE),
  SCATTERV("scatterv", Flow.FROM_ROOT, Shape.PARTS, Shape.ONE),
  ALLGATHER("allgather", Flow.EVERYONE, Shape.ONE, Shape.EACH),
  ALLGATHERV("allgatherv", Flow.EVERYONE, Shape.ONE, Shape.PARTS),
  ALLTOALL("alltoall", Flow.EVERYONE, Shape.EACH, Shape.EACH),
  ALLTOALLV("alltoallv", Flow.EVERYONE, Shape.PARTS, Shape.PARTS),
  REDUCE("reduce", Flow.TO_ROOT),
  ALLREDUCE("allreduce", Flow.EVERYONE),
  REDUCE_SCATTER_BLOCK("reduceScatterBlock", Flow.EVERYONE),
  REDUCE_SCATTER("reduceScatter", Flow.EVERYONE),
  SCAN("scan", Flow.UPWARDS),
  EXSCAN("exscan", Flow.UPWARDS),
  NEIGHBOR_ALLGATHER("neighborAllgather", Flow.NEIGHBORS, Shape.ONE, Shape.EACH),
  NEIGHBOR_ALLGATHERV("neighborAllgatherv", Flow.NEIGHBORS, Shape.ONE, Shape.PARTS),
  NEIGHBOR_ALLTOALL("neighborAlltoall", Flow.NEIGHBORS, Shape.EACH, Shape.EACH),
  NEIGHBOR_ALLTOALLV("neighborAlltoallv", Flow.NEIGHBORS, Shape.PARTS, Shape.PARTS);

  /** Who sends to whom. */
  enum Flow {
    EVERYONE,
    TO_ROOT,
    FROM_ROOT,
    UPWARDS,
    NEIGHBORS
  }

  /** A buffer is absent, one block, an equal block for each peer, or a part for each peer. */
  enum Shape {
    NONE,
    ONE,
    EACH,
    PARTS
  }

  final String blockingName;
  final String nonblockingName;
  final String persistentName;
  final Flow flow;
  final Shape send;
  final Shape recv;
  final boolean reduces;

  Collective(String name, Flow flow, Shape send, Shape recv) {
    this(name, flow, send, recv, false);
  }

  Collective(String name, Flow flow) {
    this(name, flow, Shape.ONE, Shape.ONE, true);
  }

  Collective(String name, Flow flow, Shape send, Shape recv, boolean reduces) {
    blockingName = name;
    nonblockingName = "i".concat(name);
    persistentName = name.concat("Init");
    this.flow = flow;
    this.send = send;
    this.recv = recv;
    this.reduces = reduces;
  }

  boolean isRooted() {
    return flow == Flow.TO_ROOT || flow == Flow.FROM_ROOT;
  }

  boolean isReduceScatter() {
    return this == REDUCE_SCATTER || this == REDUCE_SCATTER_BLOCK;
  }
}
