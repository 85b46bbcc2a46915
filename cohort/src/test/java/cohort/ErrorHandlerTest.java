package cohort;

import static cohort.testing.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorHandlerTest {
  @Test
  void aHandlerSeesEachErrorOnceWithItsOwnCommunicator() {
    Mpi.runThreads(
        1,
        world -> {
          List<Object> seen = new ArrayList<>();
          ErrorHandler<Comm> handler =
              (comm, error) ->
                  seen.addAll(List.of(comm, error.errorClass(), comm.allreduce(1, Op.SUM)));
          Comm before = world.dup();
          world.setErrorHandler(handler);
          Comm child = world.split(0, 0);
          assertThat(child.errorHandler()).isSameAs(handler);
          assertThat(before.errorHandler()).isSameAs(ErrorHandler.THROW);

          assertFails(ErrorClass.RANK, () -> before.send(Buf.EMPTY, 1, 0));
          assertFails(ErrorClass.RANK, () -> child.send(Buf.EMPTY, 1, 0));
          Request tooShort = world.irecv(Buf.EMPTY, 0, 0);
          world.send(Buf.of(new int[1]), 0, 0);
          assertFails(ErrorClass.TRUNCATE, tooShort::await);
          assertFails(ErrorClass.COMM, () -> child.createIntercomm(0, null, 0, 0));
          assertThat(seen)
              .containsExactly(
                  child,
                  ErrorClass.RANK,
                  1,
                  world,
                  ErrorClass.TRUNCATE,
                  1,
                  child,
                  ErrorClass.COMM,
                  1);
        });
  }

  @Test
  void aHandlerMayThrowSomethingElse() {
    Mpi.runThreads(
        1,
        world -> {
          world.setErrorHandler(
              (_, error) -> {
                throw new IllegalArgumentException(error);
              });
          assertThatThrownBy(() -> world.split(-1, 0)).isInstanceOf(IllegalArgumentException.class);
          assertThat(world.split(0, 0).size()).isOne();
        });
  }

  @Test
  void fatalHandlersEndTheJobThoughTheErrorIsCaught() {
    for (ErrorHandler<ErrorHandling<?>> handler : List.of(ErrorHandler.FATAL, ErrorHandler.ABORT)) {
      Mpi.Program program =
          world -> {
            world.session().setErrorHandler(handler);
            Comm comm = world.session().createFromGroup(world.group(), "tag");
            if (comm.rank() == 1) {
              assertThatThrownBy(() -> comm.send(Buf.EMPTY, 7, 0));
            }
            world.recv(Buf.EMPTY, Comm.ANY_SOURCE, 0);
          };
      assertFails(
          ErrorClass.PROC_ABORTED,
          () -> Mpi.runThreads(2, program),
          "fatal error: send on rank 1",
          "7");
    }
  }

  @Test
  void aSessionHasAHandlerOfItsOwn() {
    Mpi.runThreads(
        1,
        world -> {
          Session session = world.session();
          List<Integer> codes = new ArrayList<>();
          session.setErrorHandler((_, error) -> codes.add(error.code()));
          assertFails(ErrorClass.ARG, () -> session.group("none"));
          assertFails(
              ErrorClass.RANK,
              () -> session.createFromGroup(world.group(), "").send(Buf.EMPTY, 1, 0));
          int mine = session.errorCodes().addClass();
          session.callErrorHandler(session.errorCodes().exception(mine));
          assertThat(codes).containsExactly(13, mine);
        });
  }

  @Test
  void eachRankNumbersItsOwnErrors() {
    Mpi.runThreads(
        3,
        world -> {
          ErrorCodes codes = world.session().errorCodes();
          int solver = codes.addClass();
          int diverged = codes.addCode(solver);
          int badMesh = codes.addCode(ErrorClass.ARG.code());
          assertThat(List.of(solver, diverged, codes.lastUsedCode()))
              .containsExactly(16384, 16385, badMesh);
          codes.addString(diverged, "diverged");
          assertThat(codes.classOf(diverged)).isEqualTo(solver);
          assertThat(codes.string(solver)).isEmpty();
          assertThat(codes.exception(diverged))
              .hasMessage("diverged")
              .returns(diverged, MpiException::code)
              .returns(ErrorClass.OTHER, MpiException::errorClass);
          assertThat(codes.exception(badMesh).errorClass()).isEqualTo(ErrorClass.ARG);

          assertFails(ErrorClass.ARG, () -> codes.addCode(diverged), "not an error class");
          assertFails(ErrorClass.ARG, () -> codes.addString(ErrorClass.ARG.code(), "x"), "13");
          assertFails(ErrorClass.ARG, () -> codes.removeClass(solver), "still has the code 16385");
          assertFails(ErrorClass.ARG, () -> codes.removeCode(solver), "removeClass");
          codes.removeString(diverged);
          assertThat(codes.string(diverged)).isEmpty();
          codes.removeCode(diverged);
          codes.removeClass(solver);
          assertFails(ErrorClass.ARG, () -> codes.classOf(solver), "16384");
        });
  }

  @Test
  void everyClassHasANumberOfItsOwn() {
    ErrorCodes codes = new ErrorCodes();
    for (ErrorClass errorClass : ErrorClass.values()) {
      assertThat(ErrorClass.ofCode(errorClass.code())).contains(errorClass);
      assertThat(codes.string(errorClass.code())).isEqualTo(errorClass.description());
    }
  }
}
