package mpjbuf;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;

/**
 * Packed data: sections of one type each, which are read in the order written. It grows as needed.
 */
public class Buffer implements Serializable {
  /** The bytes that a section counts for, beside its elements. */
  public static final int SECTION_OVERHEAD = 8;

  /** A section counts as starting at a multiple of this. */
  public static final int ALIGNMENT_UNIT = 8;

  private static final long serialVersionUID = 1;

  private final transient RawBuffer room;
  private ArrayList<Section> sections = new ArrayList<>();
  private transient int finishedBytes;
  private transient boolean committed;
  private transient int nextSection;
  private transient Object reading = new byte[0];
  private transient int nextElement;

  /** An empty buffer. */
  public Buffer(int capacity) {
    room = BufferFactory.create(capacity);
  }

  /** An empty buffer; the numbers do not matter. */
  public Buffer(RawBuffer room, int offset, int capacity) {
    this.room = room;
  }

  /** What the buffer was made with. */
  public RawBuffer getStaticBuffer() {
    return room;
  }

  /** The capacity that was asked for. */
  public int getCapacity() {
    return room.getCapacity();
  }

  /** The bytes that the sections count for; objects count for none. */
  public int getSize() {
    return sections.isEmpty() ? 0 : finishedBytes + sections.getLast().bytes();
  }

  /** Whether the buffer has been neither committed nor received since it was cleared. */
  public boolean isWritable() {
    return !committed;
  }

  /** Goes to the first section, for reading. */
  public void commit() throws BufferException {
    rewind(true);
  }

  /** Empties the buffer. */
  public void clear() throws BufferException {
    free();
  }

  /** Empties the buffer. */
  public void free() {
    sections = new ArrayList<>();
    finishedBytes = 0;
    rewind(false);
  }

  private void rewind(boolean commit) {
    committed = commit;
    nextSection = 0;
    nextElement = 0;
    reading = new byte[0];
  }

  /** Starts a section. */
  public void putSectionHeader(Type type) throws BufferException {
    add(new Section(type));
  }

  private void add(Section section) {
    finishedBytes = Math.ceilDiv(getSize(), ALIGNMENT_UNIT) * ALIGNMENT_UNIT;
    sections.add(section);
  }

  /** Goes to the next section, and returns its type. */
  public Type getSectionHeader() throws BufferException {
    if (nextSection == sections.size()) {
      throw new BufferException("all " + nextSection + " sections of the buffer have been read");
    }
    reading = sections.get(nextSection++).elements();
    nextElement = 0;
    return Type.of(reading);
  }

  /** The elements in the section that is being read. */
  public int getSectionSize() throws BufferException {
    return Array.getLength(reading);
  }

  /** Those of them that are still to be read. */
  public int getRemaining() throws BufferException {
    return getSectionSize() - nextElement;
  }

  /** For {@code Pack}: adds a whole array as a section. */
  public void append(Object array) throws BufferException {
    Section section = new Section(Type.of(array));
    section.write(array, 0, Array.getLength(array));
    add(section);
  }

  /** For {@code Unpack}: fills an array from the rest of this section, or else from the next. */
  public void take(Object array) throws BufferException {
    if (getRemaining() == 0) {
      getSectionHeader();
    }
    get(array, 0, Array.getLength(array));
  }

  /** For a receive: replaces the contents with another buffer's. */
  public void takeOver(Buffer other) {
    free();
    other.sections.forEach(this::add);
    rewind(true);
  }

  private void put(Object array, int offset, int count) throws BufferException {
    if (sections.isEmpty() || sections.getLast().type != Type.of(array)) {
      throw new BufferException(
          "call putSectionHeader(Type." + Type.of(array) + ") before this write");
    }
    sections.getLast().write(array, offset, count);
  }

  private void get(Object array, int offset, int count) throws BufferException {
    if (Type.of(array) != Type.of(reading) || count > getRemaining()) {
      throw new BufferException(
          "%d of %s were asked for, but the section has %d of %s left"
              .formatted(count, Type.of(array), getRemaining(), Type.of(reading)));
    }
    System.arraycopy(reading, nextElement, array, offset, count);
    nextElement += count;
  }

  /** Adds elements to the last section. */
  public void write(byte[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(byte[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }

  /** Adds elements to the last section. */
  public void write(char[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(char[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }

  /** Adds elements to the last section. */
  public void write(short[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(short[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }

  /** Adds elements to the last section. */
  public void write(boolean[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(boolean[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }

  /** Adds elements to the last section. */
  public void write(int[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(int[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }

  /** Adds elements to the last section. */
  public void write(long[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(long[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }

  /** Adds elements to the last section. */
  public void write(float[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(float[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }

  /** Adds elements to the last section. */
  public void write(double[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(double[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }

  /** Adds elements to the last section. */
  public void write(Object[] source, int offset, int count) throws BufferException {
    put(source, offset, count);
  }

  /** Reads the section's next elements. */
  public void read(Object[] target, int offset, int count) throws BufferException {
    get(target, offset, count);
  }
}
