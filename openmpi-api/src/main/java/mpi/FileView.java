package mpi;

/** The arguments of {@link File#setView}. */
public final class FileView {
  private final long displacement;
  private final Datatype elementType;
  private final Datatype tile;
  private final String representation;

  /** Holds the four values, and checks none. */
  public FileView(long disp, Datatype etype, Datatype filetype, String datarep) {
    displacement = disp;
    elementType = etype;
    tile = filetype;
    representation = datarep;
  }

  /** The byte at which the view starts. */
  public long getDisp() {
    return displacement;
  }

  /** The unit of offsets. */
  public Datatype getEType() {
    return elementType;
  }

  /** The pattern that repeats through the file. */
  public Datatype getFileType() {
    return tile;
  }

  /** The name of the format that values are stored in. */
  public String getDataRep() {
    return representation;
  }
}
