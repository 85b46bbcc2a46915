package cohort.internal.comm;

import cohort.Comm;
import cohort.ErrorClass;
import cohort.Info;
import cohort.SplitType;
import cohort.internal.engine.Endpoint;
import cohort.internal.transport.EndpointId;
import java.util.Optional;

/**
 * Splits by where ranks run: a rank's colour is a digest of the name of its host, socket or set.
 */
final class SplitByType {
  private static final String CALL = "splitType";

  private SplitByType() {}

  static Optional<Comm> split(CommHandle parent, SplitType type, int key, Info hints) {
    Checks checks = Checks.usable(parent.context(), CALL);
    Info known = Hints.known(checks, hints);
    Endpoint endpoint = parent.context().endpoint;
    return switch (checks.present("the type", type)) {
      case SHARED -> new Census(parent, CALL, colorOf(endpoint, Hardware.MACHINE), key).part(known);
      case ADDRESS_SPACE -> {
        long color = ContextIds.of(0, new EndpointId(endpoint.id.process(), 0));
        yield new Census(parent, CALL, color, key).part(known);
      }
      case HW_GUIDED -> byHardware(parent, key, hints, known);
      case HW_UNGUIDED -> byLargestDivider(parent, key, known);
      case RESOURCE_GUIDED -> byResource(parent, checks, key, hints, known);
      case UNDEFINED -> new Census(parent, CALL, Census.NONE, key).part(known);
    };
  }

  private static Optional<Comm> byResource(
      CommHandle parent, Checks checks, int key, Info hints, Info known) {
    Optional<String> name = hints.get(Hints.PROCESS_SET);
    if (name.isEmpty()) {
      return byHardware(parent, key, hints, known);
    }
    if (hints.get(Hints.RESOURCE_TYPE).isPresent()) {
      throw checks.error(
          ErrorClass.INFO, "give %s or %s, not both", Hints.PROCESS_SET, Hints.RESOURCE_TYPE);
    }
    Optional<MemberGroup> set = parent.session().seat.processSet(name.get());
    long color = set.isPresent() ? ContextIds.of(0, set.get().members) : Census.NONE;
    return new Census(parent, CALL, color, key).part(known);
  }

  private static Optional<Comm> byHardware(CommHandle parent, int key, Info hints, Info known) {
    String name = hints.get(Hints.RESOURCE_TYPE).orElse("");
    Optional<Hardware> kind = Hardware.named(name);
    long color = kind.isPresent() ? colorOf(parent.context().endpoint, kind.get()) : Census.NONE;
    return new Census(parent, CALL, color, key).part(known.with(Hints.RESOURCE_TYPE, name));
  }

  /** A rank that passed UNDEFINED makes the first census uneven, so it need not stay for others. */
  private static Optional<Comm> byLargestDivider(CommHandle parent, int key, Info known) {
    for (Hardware kind : Hardware.values()) {
      Census census = new Census(parent, CALL, colorOf(parent.context().endpoint, kind), key);
      if (!census.isUniform()) {
        return census.part(known.with(Hints.RESOURCE_TYPE, kind.key()));
      }
    }
    return Optional.empty();
  }

  private static long colorOf(Endpoint endpoint, Hardware kind) {
    String host = endpoint.engine.directory.card(endpoint.id.process()).host();
    return kind.confinement().map(part -> ContextIds.of(0, host + " " + part)).orElse(Census.NONE);
  }
}
