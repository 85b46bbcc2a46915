package mpi;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.SplitType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A communicator of one group. The calls that make another are collective, and give a rank that is
 * left out a handle that says {@link #isNull}. A topology never reorders the ranks.
 */
public class Intracomm extends ScanCalls {
  Intracomm() {}

  @Override
  Intracomm blank() {
    return new Intracomm();
  }

  @Override
  public Intracomm dup() throws MPIException {
    return (Intracomm) super.dup();
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return (Intracomm) super.iDup();
  }

  @Override
  public Intracomm dupWithInfo(@Nullable Info info) throws MPIException {
    return (Intracomm) super.dupWithInfo(info);
  }

  @Override
  public Intracomm clone() {
    return (Intracomm) super.clone();
  }

  /**
   * The ranks that pass this colour, by key; none for {@link MPI#UNDEFINED} ({@code
   * MPI_Comm_split}).
   */
  public final Intracomm split(int colour, int key) throws MPIException {
    return derive(new Intracomm(), () -> core().splitOptional(colour, key).orElse(null));
  }

  /**
   * The ranks on this host for {@link #TYPE_SHARED}; none for {@link MPI#UNDEFINED} ({@code
   * MPI_Comm_split_type}).
   */
  public final Intracomm splitType(int splitType, int key, @Nullable Info info)
      throws MPIException {
    return derive(
        new Intracomm(),
        () -> core().splitType(splitTypeOf(splitType), key, Info.hints(info)).orElse(null));
  }

  private static SplitType splitTypeOf(int number) {
    return switch (number) {
      case TYPE_SHARED -> SplitType.SHARED;
      case MPI.UNDEFINED -> SplitType.UNDEFINED;
      default ->
          throw new MpiException(
              ErrorClass.ARG,
              "splitType: " + number + " is neither Comm.TYPE_SHARED nor MPI.UNDEFINED");
    };
  }

  /** The communicator of a group's members ({@code MPI_Comm_create}). */
  public final Intracomm create(Group group) throws MPIException {
    return derive(new Intracomm(), () -> core().create(Group.core(group)).orElse(null));
  }

  /** As {@link #create}, but only the members need call it ({@code MPI_Comm_create_group}). */
  public final Intracomm createGroup(Group group, int tag) throws MPIException {
    return derive(new Intracomm(), () -> core().createGroup(Group.core(group), tag).orElse(null));
  }

  /** A grid of the first ranks ({@code MPI_Cart_create}). */
  public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    return derive(
        new CartComm(),
        () -> core().createCart(dims, Numbers.first(periods, dims.length, "periods")).orElse(null));
  }

  /**
   * A graph of the first ranks; {@code index} says where each node's edges end ({@code
   * MPI_Graph_create}).
   */
  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    return derive(
        new GraphComm(),
        () -> core().createGraph(index, GraphComm.edgesInUse(index, edges)).orElse(null));
  }

  /** A directed graph of which any rank may give any edges ({@code MPI_Dist_graph_create}). */
  public final GraphComm createDistGraph(
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights,
      @Nullable Info info,
      boolean reorder)
      throws MPIException {
    return derive(
        new GraphComm(),
        () -> {
          int[] used = Numbers.first(degrees, sources.length, "degrees");
          int[] targets = Numbers.first(destinations, Arrays.stream(used).sum(), "destinations");
          return core()
              .createDistGraph(
                  sources, used, targets, weightsOf(targets, weights), Info.hints(info));
        });
  }

  /** The same without weights. */
  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder)
      throws MPIException {
    return createDistGraph(sources, degrees, destinations, null, info, reorder);
  }

  /**
   * A directed graph of which each rank gives its own edges ({@code
   * MPI_Dist_graph_create_adjacent}).
   */
  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destWeights,
      @Nullable Info info,
      boolean reorder)
      throws MPIException {
    return derive(
        new GraphComm(),
        () ->
            core()
                .createDistGraphAdjacent(
                    sources,
                    weightsOf(sources, sourceWeights),
                    destinations,
                    weightsOf(destinations, destWeights),
                    Info.hints(info)));
  }

  /** The same without weights. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, @Nullable Info info, boolean reorder) throws MPIException {
    return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
  }

  private static int @Nullable [] weightsOf(int[] edges, int @Nullable [] weights) {
    return weights == null ? null : Numbers.first(weights, edges.length, "the array of weights");
  }

  /**
   * Collective: starts copies of a command, and returns the intercommunicator to them ({@code
   * MPI_Comm_spawn}). A {@code java} command inherits this process's class path. Only {@code root}
   * and {@code errcodes}, which may be null, count on the other ranks.
   */
  public final Intercomm spawn(
      @Nullable String command,
      String @Nullable [] argv,
      int maxprocs,
      @Nullable Info info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    return spawnMultiple(
        new @Nullable String[] {command},
        new String[] @Nullable [] {argv},
        new int[] {maxprocs},
        new @Nullable Info[] {info},
        root,
        errcodes);
  }

  /** As {@link #spawn}, with several commands in one world ({@code MPI_Comm_spawn_multiple}). */
  public final Intercomm spawnMultiple(
      @Nullable String @Nullable [] commands,
      String @Nullable [] @Nullable [] argv,
      int @Nullable [] maxprocs,
      @Nullable Info @Nullable [] info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    return derive(
        new Intercomm(),
        () ->
            Spawning.spawn(
                core(),
                core().rank() == root ? Spawning.commands(commands, argv, maxprocs, info) : null,
                root,
                errcodes));
  }

  /** Opens a port, and returns its name ({@code MPI_Open_port}). */
  public static String openPort() throws MPIException {
    return openPort(null);
  }

  /** As {@link #openPort()}; the hint {@code remote} lets other hosts connect. */
  public static String openPort(@Nullable Info info) throws MPIException {
    return Errors.call(() -> Library.session().openPort(Info.hints(info)));
  }

  /** Closes a port of this process ({@code MPI_Close_port}). */
  public static void closePort(String name) throws MPIException {
    Errors.run(() -> Library.session().closePort(name));
  }

  /** Collective: waits for a client on the root's port ({@code MPI_Comm_accept}). */
  public final Intercomm accept(@Nullable String port, int root) throws MPIException {
    return accept(port, null, root);
  }

  /** As {@link #accept(String, int)}; the hint {@code timeout} is in seconds. */
  public final Intercomm accept(@Nullable String port, @Nullable Info info, int root)
      throws MPIException {
    return derive(new Intercomm(), () -> core().accept(port, Info.hints(info), root));
  }

  /** Collective: waits until the port's server accepts ({@code MPI_Comm_connect}). */
  public final Intercomm connect(@Nullable String port, int root) throws MPIException {
    return connect(port, null, root);
  }

  /** As {@link #connect(String, int)}; the hint {@code timeout} is in seconds. */
  public final Intercomm connect(@Nullable String port, @Nullable Info info, int root)
      throws MPIException {
    return derive(new Intercomm(), () -> core().connect(port, Info.hints(info), root));
  }

  /** Lets this user's other jobs find a port ({@code MPI_Publish_name}). */
  public static void publishName(String service, String port) throws MPIException {
    publishName(service, null, port);
  }

  /** As {@link #publishName(String, String)}; no hint has an effect. */
  public static void publishName(String service, @Nullable Info info, String port)
      throws MPIException {
    Errors.run(() -> Library.session().publishName(service, port));
  }

  /** Withdraws a name that this process has published ({@code MPI_Unpublish_name}). */
  public static void unpublishName(String service, String port) throws MPIException {
    unpublishName(service, null, port);
  }

  /** As {@link #unpublishName(String, String)}; no hint has an effect. */
  public static void unpublishName(String service, @Nullable Info info, String port)
      throws MPIException {
    Errors.run(() -> Library.session().unpublishName(service, port));
  }

  /** The port that is published under a name; an error if none is ({@code MPI_Lookup_name}). */
  public static String lookupName(String service) throws MPIException {
    return lookupName(service, null);
  }

  /** As {@link #lookupName(String)}; no hint has an effect. */
  public static String lookupName(String service, @Nullable Info info) throws MPIException {
    return Errors.call(
        () ->
            Library.session()
                .lookupName(service)
                .orElseThrow(
                    () ->
                        new MpiException(
                            ErrorClass.NAME,
                            "lookupName: nobody has published \"" + service + "\"")));
  }
}
