package cohort.internal.tools;

import cohort.Tools;
import cohort.Tools.Counter;
import cohort.internal.collective.Traffic;
import cohort.internal.engine.Endpoint;
import cohort.internal.engine.Gauge;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings and the counters, as a program sees them. */
final class Registries {
  private Registries() {}

  static Map<String, Tools.Setting> settings(Settings settings) {
    Map<String, Tools.Setting> all = new TreeMap<>();
    for (Setting setting : Setting.values()) {
      all.put(
          setting.property(),
          new Tools.Setting(
              setting.property(),
              setting.variable(),
              settings.typed(setting),
              Settings.DEFAULTS.typed(setting),
              setting.description()));
    }
    return Collections.unmodifiableMap(all);
  }

  static Map<String, Counter> counters(Endpoint at) {
    Map<String, Counter> all = new TreeMap<>();
    at.lock();
    try {
      for (Counter counter :
          List.of(
              new Counter(
                  "receives.posted",
                  Gauge.postedReceives(at),
                  false,
                  "Receives that no message has matched yet."),
              new Counter(
                  "sends.unmatched",
                  Gauge.unmatchedSends(at),
                  false,
                  "Large or synchronous sends that wait for their receiver."),
              new Counter(
                  "unexpected.messages",
                  Gauge.unexpectedMessages(at),
                  false,
                  "Messages that were taken in before their receive."),
              new Counter(
                  "unexpected.bytes",
                  Gauge.unexpectedBytes(at),
                  false,
                  "The bytes buffered for those messages."),
              new Counter(
                  "waits.slept",
                  Gauge.sleeps(at),
                  true,
                  "Waits that lasted long enough to give up the core."),
              new Counter(
                  "collective.messages",
                  Traffic.messages(at),
                  true,
                  "Messages that collectives have sent."),
              new Counter(
                  "collective.bytes", Traffic.bytes(at), true, "The bytes in those messages."))) {
        all.put(counter.name(), counter);
      }
    } finally {
      at.unlock();
    }
    return Collections.unmodifiableMap(all);
  }
}
