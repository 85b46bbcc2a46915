package cohort.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import mpi.Comm;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.DoubleInt;
import mpi.MPI;
import mpi.MPIException;
import mpi.Struct;

final class DatatypeChecks extends Checks {
  DatatypeChecks() throws MPIException {}

  static final class Particle extends Struct {
    final int place = addDouble(2);
    final int best = addStruct(MPI.doubleInt, 2);
    final int kind = addByte();

    Particle() throws MPIException {}

    @Override
    protected View newData() {
      return new View();
    }

    final class View extends Struct.Data {
      void fill(int seed) {
        putDouble(place, 1, seed + 0.5);
        second().putIndex(seed);
        putByte(kind, (byte) -seed);
      }

      DoubleInt.Data second() {
        return getData(MPI.doubleInt, best, 1);
      }

      String describe() {
        return getDouble(place, 1) + " " + second().getIndex() + " " + getByte(kind);
      }
    }
  }

  private static int[] measures(Datatype type) throws MPIException {
    return ints(
        type.getSize(), type.getLb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent());
  }

  public void resultsCountBaseElementsAndSomeArgumentsBytes() throws MPIException {
    assertThat(measures(MPI.DOUBLE)).containsExactly(1, 0, 1, 0, 1);
    assertThat(measures(MPI.DOUBLE_COMPLEX)).containsExactly(2, 0, 2, 0, 2);
    assertThat(measures(MPI.DOUBLE_INT)).containsExactly(12, 0, 16, 0, 12);
    assertThat(measures(Datatype.createVector(2, 1, 3, MPI.INT))).containsExactly(2, 0, 4, 0, 4);
    assertThat(measures(Datatype.createHVector(2, 1, 12, MPI.INT))).containsExactly(2, 0, 4, 0, 4);
    assertThat(measures(Datatype.createIndexed(ints(2), ints(3, 99), MPI.INT)))
        .containsExactly(2, 3, 2, 3, 2);
    assertThat(measures(Datatype.createHIndexed(ints(2), ints(12), MPI.INT)))
        .containsExactly(2, 3, 2, 3, 2);
    assertThat(measures(Datatype.createResized(MPI.INT, -4, 12))).containsExactly(1, -1, 3, 0, 1);
    assertThat(measures(Datatype.createStruct(ints(1), ints(4), new Datatype[] {MPI.INT})))
        .containsExactly(4, 4, 4, 4, 4);
  }

  public void aResizedColumnTransposesAnArray() throws MPIException {
    Datatype column = Datatype.createResized(Datatype.createVector(2, 1, 3, MPI.INT), 0, 4);
    column.commit();
    int[] in = new int[6];
    WORLD.sendRecv(ints(1, 2, 3, 4, 5, 6), 3, column, next, 0, in, 6, MPI.INT, previous, 0);
    assertThat(in).containsExactly(1, 4, 2, 5, 3, 6);
  }

  public void aNegativeStrideReachesBeforeASliceButNotBeforeItsParent() throws MPIException {
    Datatype backwards = Datatype.createVector(3, 1, -1, MPI.INT);
    IntBuffer out = MPI.newIntBuffer(3).put(ints(1, 2, 3));
    int[] in = new int[4];
    WORLD.send(MPI.slice(out, 2), 1, backwards, next, 0);
    WORLD.recv(in, 3, MPI.INT, previous, 0);
    assertThat(in).containsExactly(3, 2, 1, 0);
    WORLD.send(ints(7, 8, 9), 3, MPI.INT, next, 0);
    WORLD.recv(MPI.slice(in, 3), 1, backwards, previous, 0);
    assertThat(in).containsExactly(3, 9, 8, 7);
    assertFails(MPI.ERR_BUFFER, "fit", () -> WORLD.send(MPI.slice(out, 1), 1, backwards, next, 0));
    assertFails(
        MPI.ERR_BUFFER,
        "read-only",
        () -> WORLD.recv(MPI.slice(out, 2).asReadOnlyBuffer(), 1, backwards, previous, 0));
  }

  public void aFreedTypeIsNull() throws MPIException {
    Datatype type = Datatype.createContiguous(2, MPI.INT);
    type.setName("two");
    assertThat(type.getName()).isEqualTo("two");
    type.free();
    type.free();
    assertThat(type.isNull()).isTrue();
    assertFails(MPI.ERR_TYPE, "freed", type::getSize);
    assertFails(MPI.ERR_TYPE, "predefined", MPI.INT::free);
    assertFails(
        MPI.ERR_ARG, "1 entries", () -> Datatype.createIndexed(ints(1, 1), ints(0), MPI.INT));
  }

  public void structsTravelBetweenArraysAndBuffers() throws MPIException {
    Particle layout = new Particle();
    assertThat(layout.getExtent()).isEqualTo(56);
    byte[] out = new byte[2 * 56];
    ByteBuffer in = MPI.newByteBuffer(out.length);
    layout.<Particle.View>getData(out, 1).fill(rank);
    WORLD.sendRecv(out, 2, layout.getType(), next, 0, in, 2, layout.getType(), previous, 0);
    assertThat(layout.<Particle.View>getData(in, 1).describe())
        .isEqualTo("%d.5 %d %d", previous, previous, -previous);
    assertThatIllegalStateException().isThrownBy(layout::addInt);
  }

  public void thePairHelpersMatchThePairTypes() throws MPIException {
    Struct[] helpers = {MPI.int2, MPI.shortInt, MPI.longInt, MPI.floatInt, MPI.doubleInt};
    Datatype[] types = {MPI.INT2, MPI.SHORT_INT, MPI.LONG_INT, MPI.FLOAT_INT, MPI.DOUBLE_INT};
    for (int i = 0; i < types.length; i++) {
      assertThat(measures(helpers[i].getType())).isEqualTo(measures(types[i]));
    }
    byte[] pairs = new byte[32];
    DoubleInt.Data pair = MPI.doubleInt.getData(pairs, 1);
    pair.putValue(rank == 1 ? 2.5 : 1);
    pair.putIndex(rank);
    WORLD.allReduce(pairs, 2, MPI.DOUBLE_INT, MPI.MAXLOC);
    assertThat(pair.getValue()).isEqualTo(2.5);
    assertThat(pair.getIndex()).isEqualTo(1);
  }

  public void complexNumbersMultiply() throws MPIException {
    double[] product = new double[4];
    DoubleComplex second = DoubleComplex.get(product, 1);
    second.putReal(3);
    second.putImag(4);
    Comm.reduceLocal(new double[] {0, 1}, second.getBuffer(), 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
    assertThat(product).containsExactly(0, 0, -4, 3);
  }

  public void packedDataComesBack() throws MPIException {
    byte[] packed = new byte[WORLD.packSize(2, MPI.INT) + WORLD.packSize(1, MPI.DOUBLE)];
    int middle = WORLD.pack(ints(1, 2), 2, MPI.INT, packed, 0);
    assertThat(WORLD.pack(new double[] {0.5}, 1, MPI.DOUBLE, packed, middle)).isEqualTo(16);
    double[] real = new double[1];
    assertThat(WORLD.unpack(packed, middle, real, 1, MPI.DOUBLE)).isEqualTo(16);
    assertThat(real).containsExactly(0.5);
    assertFails(MPI.ERR_TRUNCATE, "pack", () -> WORLD.pack(real, 1, MPI.DOUBLE, packed, 9));
  }

  public void typeAttributesFollowADuplicate() throws MPIException {
    int key = Datatype.createKeyval();
    Datatype type = Datatype.createContiguous(2, MPI.INT);
    type.setAttr(key, "kept");
    Datatype copy = type.clone();
    type.deleteAttr(key);
    assertThat(type.getAttr(key)).isNull();
    assertThat(copy.getAttr(key)).isEqualTo("kept");
    assertFails(MPI.ERR_KEYVAL, "Comm.createKeyval", () -> WORLD.getAttr(key));
    Datatype.freeKeyval(key);
    assertThat(copy.getAttr(key)).as("a freed key, where it has a value").isEqualTo("kept");
    copy.deleteAttr(key);
    assertFails(MPI.ERR_KEYVAL, "freed", () -> copy.getAttr(key));
  }
}
