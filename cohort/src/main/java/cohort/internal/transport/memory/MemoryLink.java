package cohort.internal.transport.memory;

import cohort.internal.transport.EndpointId;
import cohort.internal.transport.Frame;
import cohort.internal.transport.Link;
import cohort.internal.transport.Outgoing;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A link through shared memory: a {@link Channel} each way, each made by its first frame. */
final class MemoryLink implements Link {
  private final MemoryPort port;
  private final EndpointId peer;
  private final Door peerDoor;
  private final long peerState;
  private final SharedLine line = new SharedLine();
  private final Frame frame;

  /** Null until the peer has been told of it. */
  private @Nullable RingWriter writer;

  private @Nullable RingWriter unannounced;
  private @Nullable RingReader reader;
  private @Nullable ChunkSender chunks;

  /** What the frame that was last peeked takes in the ring; 0 if it is in the shared line. */
  private int peekedBytes;

  private boolean closed;

  /** Whether frames go to and fro, so that time between them is free. */
  private boolean heardBack;

  MemoryLink(MemoryPort port, EndpointId peer, MemorySegment peerMemory) {
    this.port = port;
    this.peer = peer;
    peerDoor = new Door(peerMemory, peer.index());
    peerState = peerDoor.statePlace();
    frame = new MemoryFrame(port, peerMemory);
  }

  /** Starts reading the channel that the peer has announced. */
  void attach(long channel) {
    reader = new RingReader(frame.memory, channel);
    if (port.id.compareTo(peer) > 0) {
      line.place(frame.memory, channel + Channel.LINE, false);
    }
  }

  @Override
  public boolean offerWord(int kind, long a, long b, long word, int length) {
    RingWriter ring = writer;
    if (ring == null && (ring = connect()) == null) {
      return false;
    }
    if (!line.write(kind, a, b, word, length, ring.position())) {
      long at = ring.claim(Ring.SLOT);
      if (at == RingWriter.FULL) {
        return false;
      }
      Wire.set(ring.memory, at + Ring.A, a);
      Wire.set(ring.memory, at + Ring.B, b);
      Wire.set(ring.memory, at + Ring.SHORT_PAYLOAD, word);
      ring.publish(Ring.describe(Ring.WORD, kind, length, line.receipt()), Ring.SLOT);
      line.wroteWordToRing(a, b);
      prepare(ring, Ring.SLOT);
    }
    wakePeerIf(Door.ASLEEP);
    return true;
  }

  @Override
  public boolean offer(Outgoing outgoing) {
    RingWriter ring = writer;
    if (ring == null && (ring = connect()) == null) {
      return false;
    }
    long left = outgoing.end - outgoing.position;
    return left <= ring.mostInline()
        ? offerInline(ring, outgoing, (int) left)
        : offerLong(ring, outgoing, left);
  }

  private boolean offerLong(RingWriter ring, Outgoing outgoing, long left) {
    ring.grow();
    if (left <= ring.mostInline()) {
      return offerInline(ring, outgoing, (int) left);
    }
    long at = ring.claim(Ring.LONG_PAYLOAD);
    if (at == RingWriter.FULL) {
      return false;
    }
    int length = (int) Math.min(left, Chunk.BYTES);
    ChunkSender sender = chunks;
    if (sender == null) {
      sender = new ChunkSender(port, ring);
      chunks = sender;
    }
    long inPlace = outgoing.mayLend ? sender.offsetToLend(outgoing) : Territory.NONE;
    if (inPlace != Territory.NONE) {
      publishChunk(ring, at, inPlace + outgoing.position, outgoing, length);
      outgoing.lentUntil = ring.position();
      return true;
    }
    Chunk chunk = sender.fill(outgoing, length);
    if (chunk == null) {
      // With no chunk to wait for, the ring alone still moves the payload.
      return !sender.hasChunksOut() && offerInline(ring, outgoing, ring.mostInline());
    }
    publishChunk(ring, at, chunk.offset, outgoing, length);
    sender.handOver(chunk);
    return true;
  }

  private void publishChunk(RingWriter ring, long at, long offset, Outgoing outgoing, int length) {
    ring.aboutToFill(Ring.LONG_PAYLOAD);
    Wire.set(ring.memory, at + Ring.CHUNK_OFFSET, offset);
    publish(ring, at, Ring.CHUNK, outgoing, length);
  }

  @Override
  public boolean hasPassed(long mark) {
    return writer == null || writer.consumed() >= mark;
  }

  private boolean offerInline(RingWriter ring, Outgoing outgoing, int length) {
    int form = (outgoing.c | outgoing.d) == 0 && length <= WHOLE_BYTES ? Ring.SHORT : Ring.LONG;
    long at = ring.claim(Ring.frameBytes(form, length));
    if (at == RingWriter.FULL) {
      return false;
    }
    ring.aboutToFill(Ring.frameBytes(form, length));
    if (length > 0) {
      long payload = ring.offsetOf(at) + Ring.payloadOffset(form);
      outgoing.data.pack(outgoing.position, ring.memory, payload, length);
    }
    publish(ring, at, form, outgoing, length);
    prepare(ring, Ring.frameBytes(form, length));
    return true;
  }

  private void prepare(RingWriter ring, int frameBytes) {
    ring.prepare(frameBytes, !heardBack);
    heardBack = false;
  }

  /** The header's line comes last and at once, since the reader keeps pulling it away. */
  private void publish(RingWriter ring, long at, int form, Outgoing outgoing, int length) {
    if (form != Ring.SHORT) {
      Wire.set(ring.memory, at + Ring.D, outgoing.d);
      Wire.set(ring.memory, at + Ring.C, outgoing.c);
    }
    Wire.set(ring.memory, at + Ring.A, outgoing.a);
    Wire.set(ring.memory, at + Ring.B, outgoing.b);
    ring.publish(
        Ring.describe(form, outgoing.kind, length, line.receipt()), Ring.frameBytes(form, length));
    outgoing.position += length;
    wakePeerIf(Door.ASLEEP);
  }

  @Override
  public @Nullable Frame peek() {
    return peek(0);
  }

  @Override
  public @Nullable Frame peek(int spins) {
    RingReader ring = reader;
    return ring != null && arrives(ring, spins) ? read(ring) : null;
  }

  /** Apart from the reading, which the JIT would otherwise take for rare and leave slow. */
  private boolean arrives(RingReader ring, int spins) {
    while (ring.header() == RingReader.EMPTY && line.header(ring.position()) == SharedLine.EMPTY) {
      if (spins-- == 0) {
        return false;
      }
      Thread.onSpinWait();
    }
    return true;
  }

  private @Nullable Frame read(RingReader ring) {
    while (true) {
      // The ring is read first: a line frame that precedes the ring's is then certain to be seen.
      long header = ring.header();
      long inLine = line.header(ring.position());
      if (inLine != SharedLine.EMPTY) {
        line.read(inLine, frame);
        peekedBytes = 0;
        return frame;
      }
      if (header == RingReader.EMPTY) {
        return null;
      }
      if (Ring.form(header) < Ring.WRAP) {
        peekedBytes = ring.read(header, frame);
        line.readFromRing(Ring.receipt(header), frame.isWord, frame.a, frame.b);
        return frame;
      }
      ring.follow(header);
    }
  }

  @Override
  public @Nullable Frame peekWord(int kind, long a, long b, int length, int spins) {
    RingReader ring = reader;
    while (ring != null) {
      long header = ring.header();
      long inLine = line.header(ring.position());
      if (inLine != SharedLine.EMPTY) {
        peekedBytes = 0;
        return line.readIf(inLine, kind, a, b, length, frame) ? frame : null;
      }
      if (header == RingReader.EMPTY) {
        if (spins-- == 0) {
          break;
        }
        Thread.onSpinWait();
      } else if (ring.readIf(header, kind, a, b, length, frame)) {
        peekedBytes = Ring.SLOT;
        line.readFromRing(Ring.receipt(header), true, a, b);
        return frame;
      } else if (Ring.form(header) < Ring.WRAP) {
        break;
      } else {
        ring.follow(header);
      }
    }
    return null;
  }

  @Override
  public void consume() {
    heardBack = true;
    if (peekedBytes == 0) {
      line.consume();
    } else {
      Objects.requireNonNull(reader).advance(peekedBytes);
      wakePeerIf(Door.STALLED);
    }
  }

  @Override
  public void abandon() {
    if (chunks != null) {
      chunks.close();
    }
  }

  /** No fence precedes this load; see {@link cohort.internal.transport.Port#arm} for who pays. */
  private void wakePeerIf(long leastState) {
    if (Wire.getAcquire(peerDoor.memory, peerState) >= leastState) {
      port.transport.wake(peer, peerDoor);
    }
  }

  /** The peer has gone for good. After this nothing here touches its memory. */
  void close() {
    if (chunks != null) {
      chunks.close();
    }
    if (unannounced != null) {
      unannounced.close();
    }
    writer = null;
    reader = null;
    closed = true;
  }

  private @Nullable RingWriter connect() {
    if (closed) {
      throw new IllegalStateException("the peer has been disconnected");
    }
    RingWriter ring = unannounced;
    if (ring == null) {
      ring = new RingWriter(port.transport.territory);
      Channel.setWriter(ring.memory, ring.channel, port.id);
      if (port.id.compareTo(peer) < 0) {
        line.place(ring.memory, ring.channel + Channel.LINE, true);
      }
      unannounced = ring;
    }
    if (peerDoor.announce(port.transport.announcement(ring.channel), ring.memory)) {
      writer = ring;
    } else {
      port.turnedAway = true;
    }
    wakePeerIf(Door.ASLEEP);
    return writer;
  }
}
