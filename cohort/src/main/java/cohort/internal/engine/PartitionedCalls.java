package cohort.internal.engine;

import cohort.Buf;
import cohort.Comm;
import cohort.ErrorClass;
import cohort.Partitioned;
import cohort.PartitionedReceive;
import cohort.PartitionedSend;

/** Turns the partitioned calls into operations on a context. */
public interface PartitionedCalls extends Partitioned {
  Context context();

  @Override
  default PartitionedSend psendInit(Buf buf, int partitions, int dest, int tag) {
    context().checkSend("psendInit", dest, tag);
    Partitions whole = new Partitions(context(), "psendInit", buf, partitions);
    return new PartitionSender(context(), whole, dest, tag).new Handle();
  }

  @Override
  default PartitionedReceive precvInit(Buf buf, int partitions, int source, int tag) {
    Context context = context();
    context.checkReceive("precvInit", source, tag);
    if (source == Comm.ANY_SOURCE || tag == Comm.ANY_TAG) {
      throw context.error(
          source == Comm.ANY_SOURCE ? ErrorClass.RANK : ErrorClass.TAG,
          "precvInit",
          "a partitioned receive takes no wildcard; name the source and the tag");
    }
    context.checkWritable("precvInit", buf);
    Partitions whole = new Partitions(context, "precvInit", buf, partitions);
    return new PartitionReceiver(context, whole, source, tag).new Handle();
  }
}
