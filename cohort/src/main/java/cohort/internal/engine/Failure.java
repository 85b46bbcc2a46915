package cohort.internal.engine;

import cohort.ErrorClass;
import org.jspecify.annotations.Nullable;

/** Why an operation failed. The exception is made later, by the thread that the user called on. */
public record Failure(ErrorClass errorClass, String detail, @Nullable Throwable cause) {}
