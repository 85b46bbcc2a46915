package cohort.internal.comm;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.ErrorCodes;
import cohort.Message;
import cohort.MpiException;
import cohort.Request;
import cohort.internal.collective.OnBehalf;
import cohort.internal.engine.Claim;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.transport.Directory;
import cohort.internal.transport.EndpointId;
import cohort.internal.transport.ProcessId;
import cohort.internal.transport.Transport;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes an intercommunicator: two leaders trade offers, and each tells its side what it got. An
 * offer is a random number of 8 bytes and then the side's members; the two numbers make the id.
 */
public final class Bridge {
  private Bridge() {}

  /**
   * Collective over one side's context; the result is a child of {@code parent}.
   *
   * @param trade run at the leader alone: takes its offer and returns the other leader's. An {@link
   *     MpiException} from it, which no handler should have seen, is thrown on every rank of the
   *     side.
   */
  public static CommHandle build(
      CommHandle parent, Context context, String call, int leader, UnaryOperator<byte[]> trade) {
    OnBehalf side = new OnBehalf(context, call);
    Directory directory = context.endpoint.engine.directory;
    long own = ContextIds.fresh(context.endpoint.id);
    int code = ErrorCodes.SUCCESS;
    byte[] news = {};
    if (context.rank == leader) {
      try {
        byte[] members = MemberCodec.encode(context.members, directory);
        news =
            trade.apply(
                ByteBuffer.allocate(Long.BYTES + members.length).putLong(own).put(members).array());
      } catch (MpiException e) {
        code = e.errorClass().code();
        news = String.valueOf(e.getMessage()).getBytes(UTF_8);
      }
    }
    long[] header = {code, own, news.length};
    MpiException setback = null;
    try {
      side.bcast(Buf.of(header), leader);
      news = context.rank == leader ? news : new byte[(int) header[2]];
      side.bcast(Buf.of(news), leader);
    } catch (MpiException e) {
      if (context.rank != leader || code != ErrorCodes.SUCCESS) {
        throw e;
      }
      setback = e;
    }
    if (header[0] != ErrorCodes.SUCCESS) {
      throw context.error(
          ErrorClass.ofCode((int) header[0]).orElseThrow(), call, new String(news, UTF_8));
    }
    ByteBuffer offer = ByteBuffer.wrap(news);
    long id = Context.mix(header[1] + offer.getLong(), 0);
    Members remote = MemberCodec.decode(offer.duplicate(), directory);
    int shared = parent.groupOf(remote).intersection(parent.groupOf(context.members)).size();
    long job = context.endpoint.id.process().job();
    boolean oneJob = areAllOf(job, context.members) && areAllOf(job, remote);
    if (setback != null && (oneJob || shared > 0)) {
      throw setback;
    }
    if (shared > 0) {
      throw context.error(
          ErrorClass.GROUP,
          call,
          "the two groups must be disjoint, but share " + shared + " ranks");
    }
    if (oneJob) {
      return parent.child(parent.between(id, context.members, remote), null);
    }
    Claim connection =
        parent
            .session()
            .connect(new Crossing(context, call, leader, trade, id, remote, offer, setback));
    try {
      return parent.child(parent.between(id, context.members, remote), null);
    } finally {
      connection.release();
    }
  }

  /**
   * A bridge between jobs whose offers have been traded.
   *
   * @param cards the other side, for {@link MemberCodec#decode}
   * @param setback what kept the leader from telling its side. Connecting then throws it, after
   *     telling the other leader, who would wait for this one.
   */
  public record Crossing(
      Context side,
      String call,
      int leader,
      UnaryOperator<byte[]> trade,
      long id,
      Members remote,
      ByteBuffer cards,
      @Nullable MpiException setback) {}

  private static boolean areAllOf(long job, Members members) {
    for (EndpointId member : members.asList()) {
      if (member.process().job() != job) {
        return false;
      }
    }
    return true;
  }

  /** Trades offers with a rank of a context that, like a {@link Meeting}, is never freed. */
  static byte[] trade(Context line, int other, int tag, byte[] offer) {
    line.setErrorHandler(null);
    line.letGoOfEndpoint();
    Request sent = tell(line, other, tag, offer);
    byte[] answer = hear(line, other, tag);
    sent.await();
    return answer;
  }

  /** Starts to send bytes that may hold a secret, and so cross no network in clear. */
  public static Request tell(Context line, int other, int tag, byte[] bytes) {
    PointToPointCalls comm = () -> line;
    Transport transport = line.endpoint.engine.transportTo(line.targets.get(other).process());
    return comm.isend(Buf.of(transport.seal(bytes)), other, tag);
  }

  /** Receives what another rank {@linkplain #tell tells}. */
  public static byte[] hear(Context line, int other, int tag) {
    PointToPointCalls comm = () -> line;
    Message message = comm.mprobe(other, tag);
    byte[] sealed = new byte[Math.toIntExact(message.status().bytes())];
    message.irecv(Buf.of(sealed)).await();
    ProcessId author = line.targets.get(other).process();
    return line.endpoint.engine.transportTo(author).unseal(author, sealed);
  }

  /** Checks a leader's choice of partner, who would never answer if on the same side. */
  static void checkRemoteLeader(Members local, Members candidates, int rank) {
    if (rank < 0 || rank >= candidates.size()) {
      throw new MpiException(
          ErrorClass.RANK,
          "the remote leader is %d, but the ranks are 0 to %d"
              .formatted(rank, candidates.size() - 1));
    }
    if (local.rankOf(candidates.get(rank)) >= 0) {
      throw new MpiException(
          ErrorClass.RANK, "the remote leader, " + rank + ", is in the local group");
    }
  }
}
