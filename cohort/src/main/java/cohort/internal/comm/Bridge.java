package cohort.internal.comm;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.Buf;
import cohort.ErrorClass;
import cohort.ErrorCodes;
import cohort.Message;
import cohort.MpiException;
import cohort.Request;
import cohort.internal.collective.OnBehalf;
import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.engine.PointToPointCalls;
import cohort.internal.transport.Directory;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;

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
    side.bcast(Buf.of(header), leader);
    news = context.rank == leader ? news : new byte[(int) header[2]];
    side.bcast(Buf.of(news), leader);
    if (header[0] != ErrorCodes.SUCCESS) {
      throw context.error(
          ErrorClass.ofCode((int) header[0]).orElseThrow(), call, new String(news, UTF_8));
    }
    ByteBuffer offer = ByteBuffer.wrap(news);
    long id = Context.mix(header[1] + offer.getLong(), 0);
    Members remote = MemberCodec.decode(offer, directory);
    int shared = parent.groupOf(remote).intersection(parent.groupOf(context.members)).size();
    if (shared > 0) {
      throw context.error(
          ErrorClass.GROUP,
          call,
          "the two groups must be disjoint, but share " + shared + " ranks");
    }
    return parent.child(parent.between(id, context.members, remote), null);
  }

  /** Trades offers with a rank of a context that, like a {@link Meeting}, is never freed. */
  static byte[] trade(Context line, int other, int tag, byte[] offer) {
    PointToPointCalls comm = () -> line;
    line.setErrorHandler(null);
    line.letGoOfEndpoint();
    Request sent = comm.isend(Buf.of(offer), other, tag);
    Message message = comm.mprobe(other, tag);
    byte[] answer = new byte[Math.toIntExact(message.status().bytes())];
    Request.awaitAll(message.irecv(Buf.of(answer)), sent);
    return answer;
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
