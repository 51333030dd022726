package io.cairn.cli.shell;

import io.cairn.cli.shell.syntax.Value;
import io.cairn.cli.shell.syntax.Value.Kind;
import io.cairn.error.Names;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Setting;
import io.cairn.upkeep.UpkeepSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table's families and settings, as the arguments of {@code create} or {@code alter} shape them.
 */
final class Definition {
  private static final Map<String, Setting> HBASE_NAMES =
      Map.of(
          "MAX_FILESIZE", Setting.MAX_REGION_SIZE,
          "COMPACTION_ENABLED", Setting.AUTO_COMPACT,
          "hbase.hregion.max.filesize", Setting.MAX_REGION_SIZE,
          "hbase.hstore.compaction.min", Setting.COMPACTION_MIN_FILES,
          "hbase.hstore.compaction.max", Setting.COMPACTION_MAX_FILES,
          "hbase.hstore.compaction.ratio", Setting.COMPACTION_RATIO,
          "hbase.hstore.blockingStoreFiles", Setting.STALL_FILES);

  /** They tune region servers, and change no answer. */
  private static final String[] WITHOUT_EFFECT =
      """
      DURABILITY MEMSTORE_FLUSHSIZE FLUSH_POLICY SPLIT_POLICY MERGE_ENABLED NORMALIZATION_ENABLED
      REGION_REPLICATION REGION_MEMSTORE_REPLICATION PRIORITY OWNER METADATA"""
          .split("\\s");

  private final @Nullable TableDescriptor before;
  private final Map<String, Family> families = new LinkedHashMap<>();
  private final Map<String, String> properties = new HashMap<>();
  private final Set<String> named = new HashSet<>();
  private final List<String> ignored = new ArrayList<>();

  /** Begins with a table's descriptor, or with nothing for a new one. */
  Definition(@Nullable TableDescriptor before) {
    this.before = before;
    if (before != null) {
      before.families().forEach(family -> families.put(family.name(), family));
      properties.putAll(before.properties());
    }
  }

  /**
   * Applies a family's name or a hash. A hash without braces may be both a family's and the
   * table's, so each is offered to {@code more}, which takes the options that it knows.
   */
  void apply(Value argument, Consumer<Options> more) {
    if (!argument.is(Kind.HASH)) {
      setFamily(argument, new Options(List.of()));
      return;
    }
    Options options = new Options(List.of(argument));
    Optional<Value> name = options.take("NAME");
    Optional<Value> method = options.take("METHOD");
    switch (method.map(it -> it.word().toLowerCase(Locale.ROOT)).orElse("table_att")) {
      case "table_att" -> name.ifPresent(family -> setFamily(family, options));
      case "delete" -> required(name, argument).list().forEach(this::removeFamily);
      case "table_att_unset", "table_conf_unset" ->
          required(name, argument).list().forEach(this::unset);
      default ->
          throw method
              .orElseThrow()
              .unknown("method", List.of("delete", "table_att", "table_att_unset"));
    }
    options.take("delete").ifPresent(names -> names.list().forEach(this::removeFamily));
    takeTableOptions(options);
    more.accept(options);
    Optional<Value> stray =
        options.take("VERSIONS", "TTL", "COMPRESSION", "BLOOMFILTER", "DATA_BLOCK_ENCODING");
    if (stray.isPresent()) {
      throw stray
          .get()
          .mistake("this is a family's setting: write it as in {NAME => 'f', VERSIONS => 3}");
    }
    options.finish();
  }

  private static Value required(Optional<Value> name, Value hash) {
    return name.orElseThrow(() -> hash.mistake("this METHOD needs a NAME"));
  }

  private void setFamily(Value name, Options options) {
    claim(name);
    Family family = families.getOrDefault(name.text(), name.blame(() -> Family.named(name.text())));
    families.put(family.name(), name.blame(() -> FamilyAttributes.apply(family, options, ignored)));
  }

  private void removeFamily(Value name) {
    claim(name);
    Family family = name.blame(() -> Family.find(List.copyOf(families.values()), name.text()));
    Schema schema = before == null ? null : before.schema();
    boolean first = families.keySet().iterator().next().equals(family.name());
    if (schema != null && (first || schema.families().contains(family.bytes()))) {
      throw name.mistake(
          first
              ? "the first family of a typed table holds its rows, and cannot be deleted"
              : "this family has typed columns: drop them first, with ALTER TABLE in Spark");
    }
    families.remove(family.name());
  }

  private void claim(Value family) {
    if (!named.add(family.text())) {
      throw family.mistake("family " + Names.quote(family.text()) + " is named twice");
    }
  }

  private void takeTableOptions(Options options) {
    options.refuse("READONLY", "COPROCESSOR");
    ignored.addAll(options.ignore(WITHOUT_EFFECT));
    for (String name : List.of("MAX_FILESIZE", "COMPACTION_ENABLED")) {
      options
          .take(name)
          .ifPresent(value -> set(settingOf(name).orElseThrow(), value, value.word()));
    }
    options
        .take("SPLIT_ENABLED")
        .ifPresent(value -> set(Setting.SPLIT_POLICY, value, value.flag() ? "size" : "disabled"));
    for (Options.Pair pair :
        new Options(options.take("CONFIGURATION").stream().toList()).takeRest()) {
      Optional<Setting> setting = settingOf(pair.name().word());
      if (setting.isPresent()) {
        set(setting.get(), pair.value(), pair.value().word());
      } else if (pair.name().word().contains(".")) {
        ignored.add(pair.name().word());
      } else {
        throw pair.name().unknown("setting", settings());
      }
    }
  }

  private static List<String> settings() {
    return Arrays.stream(Setting.values()).map(Setting::toString).toList();
  }

  private static Optional<Setting> settingOf(String name) {
    return Arrays.stream(Setting.values())
        .filter(
            setting ->
                setting.toString().equalsIgnoreCase(name) || setting == HBASE_NAMES.get(name))
        .findFirst();
  }

  private void set(Setting setting, Value place, String value) {
    properties.put(setting.toString(), value);
    place.blame(() -> UpkeepSettings.of(properties));
  }

  private void unset(Value name) {
    Setting setting = settingOf(name.word()).orElseThrow(() -> name.unknown("setting", settings()));
    properties.remove(setting.toString());
  }

  /** The names of the settings that were given, and do nothing without servers. */
  List<String> ignored() {
    return ignored.stream().distinct().toList();
  }

  TableDescriptor descriptor(Value table) {
    if (families.isEmpty()) {
      throw table.mistake("a table needs at least one family");
    }
    return new TableDescriptor(
        before == null ? null : before.schema(),
        List.copyOf(families.values()),
        before == null ? List.of() : before.dropped(),
        properties);
  }
}
