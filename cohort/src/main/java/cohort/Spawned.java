package cohort;

import java.util.List;
import java.util.Optional;

/**
 * The result of a spawn.
 *
 * @param comm the intercommunicator whose other side is the children
 * @param errorCodes as {@link Children#errorCodes}, on every parent
 * @param children the handle on the processes, at the root alone
 */
public record Spawned(Comm comm, List<Integer> errorCodes, Optional<Children> children) {}
