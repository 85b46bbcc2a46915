package cohort.internal.io;

import cohort.DataRepresentation;
import cohort.Datatype;
import cohort.ErrorClass;
import cohort.FileCounters;
import cohort.FileMode;
import cohort.Group;
import cohort.Info;
import cohort.MpiException;
import cohort.ParallelFile;
import cohort.ParallelView;
import cohort.Whence;
import cohort.internal.os.Libc;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The class behind {@link ParallelFile}: its calls other than transfers. */
final class OpenFile extends FileHandle {
  private final Group group;
  private final Ranks ranks;

  OpenFile(Machinery file, Group group) {
    super(file);
    this.group = group;
    ranks = file.ranks;
  }

  @Override
  public Path path() {
    return file.storage.path;
  }

  @Override
  public Set<FileMode> modes() {
    return get("modes", () -> file.modes);
  }

  @Override
  public Group group() {
    return get("group", () -> group);
  }

  @Override
  public Info info() {
    return get("info", () -> file.direct.hints.asInfo().with("filename", path().toString()));
  }

  @Override
  public void setInfo(Info hints) {
    collectively("setInfo", () -> file.direct.hints = file.direct.hints.agreed(hints, ranks));
  }

  @Override
  public long size() {
    return get("size", file.storage::size);
  }

  @Override
  public void setSize(long bytes) {
    resize("setSize", bytes, () -> Sizes.set(file.storage, bytes));
  }

  @Override
  public void preallocate(long bytes) {
    boolean nativeCalls = Libc.isAllowed(context().endpoint.engine.settings);
    resize("preallocate", bytes, () -> Sizes.preallocate(file.storage, bytes, nativeCalls));
  }

  private void resize(String call, long bytes, Runnable change) {
    collectively(
        call,
        () -> {
          ranks.same("size", bytes);
          Faults.notNegative(bytes, "the size");
          file.checkAllows(true);
          file.checkSeekable();
          // Another host's cached writes must not follow the change, nor its cache outlive it.
          if (ranks.hosts > 1) {
            ranks.all(file.storage::sync);
          }
          ranks.first(change);
          if (ranks.hosts > 1) {
            syncAll();
          }
        });
  }

  @Override
  public void sync() {
    collectively("sync", this::syncAll);
  }

  private void syncAll() {
    ranks.all(file.storage::sync);
    ranks.all(file.storage::refresh);
  }

  @Override
  public boolean isAtomic() {
    return get("isAtomic", () -> file.direct.atomic);
  }

  @Override
  public void setAtomic(boolean atomic) {
    collectively(
        "setAtomic",
        () -> {
          ranks.same("flag", atomic ? 1 : 0);
          file.direct.atomic = atomic;
        });
  }

  @Override
  public ParallelView view() {
    return get("view", () -> file.view.given);
  }

  @Override
  public void setView(ParallelView view, Info hints) {
    collectively(
        "setView",
        () -> {
          // This also waits until no rank moves the shared pointer any more.
          FileHints agreed = file.direct.hints.agreed(hints, ranks);
          View[] checked = {file.view};
          ranks.all(() -> checked[0] = check(Faults.present(view, ErrorClass.ARG, "the view")));
          ranks.same(
              "representation, and elementary types of one size",
              List.of(DataRepresentation.NATIVE, DataRepresentation.EXTERNAL32)
                  .indexOf(view.representation()),
              checked[0].elementBytes);
          ranks.first(() -> file.keeper.seek(0));
          file.direct.hints = agreed;
          file.view = checked[0];
          file.pointer.set(0);
        });
  }

  private View check(ParallelView view) {
    boolean current = view.displacement() == ParallelView.CURRENT;
    if (current != file.modes.contains(FileMode.SEQUENTIAL)) {
      throw new MpiException(
          ErrorClass.ARG,
          "the displacement must be CURRENT if the file was opened SEQUENTIAL, and only then");
    }
    long displacement =
        current ? file.view.offsetOfElement(file.keeper.advance(0)) : view.displacement();
    return new View(
        new ParallelView(displacement, view.elementType(), view.fileType(), view.representation()),
        file.storage.writable);
  }

  @Override
  public long typeExtent(Datatype type) {
    return get(
        "typeExtent",
        () -> file.view.stored(Faults.present(type, ErrorClass.TYPE, "the type")).extent());
  }

  @Override
  public long byteOffset(long offset) {
    return get("byteOffset", () -> file.view.offsetOfElement(offset));
  }

  @Override
  public long position() {
    return get(
        "position",
        () -> {
          file.checkSeekable();
          return file.pointer.get();
        });
  }

  @Override
  public void seek(long offset, Whence whence) {
    run("seek", () -> file.pointer.updateAndGet(now -> target(now, offset, whence)));
  }

  @Override
  public long sharedPosition() {
    return get("sharedPosition", () -> file.keeper.advance(0));
  }

  @Override
  public void seekShared(long offset, Whence whence) {
    collectively(
        "seekShared",
        () -> {
          ranks.same("offset and whence", offset, String.valueOf(whence).hashCode());
          ranks.first(() -> file.keeper.seek(target(file.keeper.advance(0), offset, whence)));
        });
  }

  private long target(long now, long offset, Whence whence) {
    file.checkSeekable();
    long from =
        switch (Faults.present(whence, ErrorClass.ARG, "whence")) {
          case START -> 0;
          case CURRENT -> now;
          case END -> file.view.elementFrom(file.storage.size());
        };
    return Faults.notNegative(Math.addExact(from, offset), "the new position");
  }

  @Override
  public FileCounters counters() {
    return file.storage.counters.snapshot();
  }
}
