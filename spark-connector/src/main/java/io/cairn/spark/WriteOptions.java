package io.cairn.spark;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.cairn.Cairn;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.error.Quantities;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.LoadTarget;
import io.cairn.load.FamilySettings;
import io.cairn.load.RowOptions;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.spark.WriteOption.Scope;
import io.cairn.table.Family;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Setting;
import io.cairn.upkeep.UpkeepSettings;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The options of one write, or the properties of a table, under their proper names. */
final class WriteOptions {
  /** A setting of one family, such as {@code family.cold.ttl}. */
  private static final Pattern OF_FAMILY = Pattern.compile("(?i)family\\.(.+)\\.([^.]+)");

  private static final Pattern NOTE = Pattern.compile("comment|owner|user\\..+");
  private static final Pattern HADOOP = Pattern.compile("d?fs\\..+");
  private static final Pattern OF_STREAM = Pattern.compile("(?i)checkpointLocation|queryName");

  private final Map<String, String> given;

  private WriteOptions(Map<String, String> given) {
    this.given = given;
  }

  /** The options of a writer. */
  static WriteOptions of(Map<String, String> options) {
    Map<String, String> given = new TreeMap<>();
    options.forEach(
        (name, value) -> {
          if (HADOOP.matcher(name).matches()) {
            given.put(name, value);
          } else if (!OF_STREAM.matcher(name).matches() && !ReadOption.isIgnored(name)) {
            put(given, properName("option", name, scope -> true), value);
          }
        });
    return new WriteOptions(given);
  }

  /** The properties that a statement gives a table. */
  static WriteOptions ofProperties(Map<String, String> properties) {
    Map<String, String> given = new TreeMap<>();
    properties.forEach((name, value) -> put(given, propertyName(name), value));
    return new WriteOptions(given);
  }

  /** The properties that a table has kept. */
  static WriteOptions keptBy(TableDescriptor table) {
    return new WriteOptions(table.properties());
  }

  static String propertyName(String name) {
    return isNote(name) ? name : properName("table property", name, Scope::isProperty);
  }

  /** Whether a property is only kept for people and their tools. */
  static boolean isNote(String name) {
    return NOTE.matcher(name).matches();
  }

  /** Whether a table's options can have this name though a read's cannot, or mean another thing. */
  static boolean shapesTable(String name) {
    return OF_FAMILY.matcher(ReadOption.bare(name)).matches()
        || WriteOption.find(ReadOption.bare(name))
            .filter(option -> option.scope.isProperty())
            .isPresent();
  }

  private static String properName(String kind, String name, Predicate<Scope> allowed) {
    String bare = ReadOption.bare(name);
    Matcher ofFamily = OF_FAMILY.matcher(bare);
    return ofFamily.matches()
        ? nameFor(
            ofFamily.group(1),
            WriteOption.named("family setting", ofFamily.group(2), Scope.FAMILIES::equals))
        : WriteOption.named(kind, bare, allowed).toString();
  }

  static String nameFor(String family, WriteOption setting) {
    return "family." + family + "." + setting;
  }

  private static void put(Map<String, String> given, String name, @Nullable String value) {
    String other = value == null ? null : given.put(name, value);
    if (other != null && !other.equals(value)) {
      throw new UsageException(Names.quote(name) + " is given twice, with different values");
    }
  }

  /** These options, and the others where these say nothing. */
  WriteOptions over(WriteOptions others) {
    Map<String, String> both = new TreeMap<>(others.given);
    if (has(Scope.REGIONS)) {
      both.keySet().removeIf(name -> isIn(Scope.REGIONS, name));
    }
    if (has(WriteOption.TIMESTAMP)) {
      both.remove(WriteOption.TIMESTAMP_COLUMN.toString());
    }
    both.putAll(given);
    return new WriteOptions(both);
  }

  WriteOptions with(WriteOption option, String value) {
    return new WriteOptions(Map.of(option.toString(), value)).over(this);
  }

  /** The notes, and the settings in one scope. */
  Map<String, String> notesAnd(Scope scope) {
    Map<String, String> chosen = new TreeMap<>(given);
    chosen.keySet().removeIf(name -> !isNote(name) && !isIn(scope, name));
    return chosen;
  }

  private static boolean isIn(Scope scope, String name) {
    return WriteOption.find(name).filter(option -> option.scope == scope).isPresent();
  }

  boolean has(WriteOption option) {
    return text(option) != null;
  }

  boolean has(Scope scope) {
    return given.keySet().stream().anyMatch(name -> isIn(scope, name));
  }

  /** Refuses the settings of a scope; the reason follows a setting's name. */
  void refuse(Scope scope, String reason) {
    for (String name : given.keySet()) {
      if (isIn(scope, name)) {
        throw new UsageException(Names.quote(name) + " " + reason);
      }
    }
  }

  @Nullable String text(WriteOption option) {
    return given.get(option.toString());
  }

  /** The session's Hadoop settings, with those among the options. */
  Configuration hadoopConf() {
    Configuration conf = CairnTable.sessionConf();
    given.keySet().stream()
        .filter(HADOOP.asMatchPredicate())
        .forEach(name -> conf.set(name, given.get(name)));
    return conf;
  }

  Path path(Configuration conf) throws IOException {
    String path = text(WriteOption.PATH);
    if (path == null) {
      throw new UsageException("there is no path to write to");
    }
    return FileSystems.qualify(path, conf);
  }

  /** Whether the write makes a folder for HBase's loader instead of a table. */
  boolean writesHFiles() {
    String format = requireNonNullElse(text(WriteOption.FORMAT), "table");
    if (!format.equalsIgnoreCase("table") && !format.equalsIgnoreCase("hfiles")) {
      throw Names.unknown("format", format, List.of("table", "hfiles"));
    }
    return format.equalsIgnoreCase("hfiles");
  }

  @Nullable Schema mapping() {
    String mapping = text(WriteOption.MAPPING);
    String catalog = text(WriteOption.CATALOG);
    if (mapping != null && catalog != null) {
      throw new UsageException("give only one of mapping and catalog");
    }
    if (catalog != null) {
      return Mappings.parseCatalog(catalog);
    }
    return mapping == null ? null : Mappings.parse(mapping);
  }

  /** The table of the option {@code like}; without it, one with one region and unknown families. */
  LoadTarget hbaseTable(Configuration conf) throws IOException {
    String like = text(WriteOption.LIKE);
    return like == null
        ? LoadTarget.of(SplitPoints.NONE)
        : LoadTarget.like(Cairn.source(like, conf));
  }

  SplitChoice splits(Configuration conf) throws IOException {
    return SplitChoice.parse(
        text(WriteOption.SPLITS),
        text(WriteOption.SPLITS_FILE),
        smallNumber(WriteOption.REGIONS.toString()),
        text(WriteOption.SPLIT_ALGORITHM),
        conf);
  }

  /** The settings of upkeep. A bad value is an error. */
  Map<String, String> upkeep() {
    Map<String, String> settings = Setting.among(given);
    UpkeepSettings.of(settings);
    return settings;
  }

  RowOptions rows() {
    RowOptions rows =
        RowOptions.parse(
            text(WriteOption.DUPLICATES),
            text(WriteOption.NULLS),
            text(WriteOption.TIMESTAMP_COLUMN));
    return writesHFiles() ? rows.forHBase(deleteMarkers(), has(WriteOption.NULLS)) : rows;
  }

  boolean deleteMarkers() {
    return Quantities.flag(
        WriteOption.DELETE_MARKERS, requireNonNullElse(text(WriteOption.DELETE_MARKERS), "false"));
  }

  /** The timestamp that the user gives to all cells. */
  OptionalLong timestamp() {
    String name = WriteOption.TIMESTAMP.toString();
    if (!has(WriteOption.TIMESTAMP)) {
      return OptionalLong.empty();
    }
    if (has(WriteOption.TIMESTAMP_COLUMN)) {
      throw new UsageException("give only one of timestamp and timestamp-column");
    }
    long timestamp = number(name, Long.MAX_VALUE - 1);
    return OptionalLong.of(timestamp);
  }

  /** The option {@code family}: a family for each column that it names, in any letter case. */
  Map<String, String> familiesOfColumns() {
    Map<String, String> families = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String pairs = text(WriteOption.FAMILY);
    for (String pair : pairs == null ? new String[0] : pairs.split(",")) {
      String[] sides = pair.split("=", 2);
      if (sides.length < 2) {
        throw new UsageException("'family' is a list of COLUMN=FAMILY, not " + Names.quote(pair));
      }
      families.put(sides[0].strip(), Family.named(sides[1].strip()).name());
    }
    return families;
  }

  /** Refuses all settings but these; the reason follows a setting's name. */
  void allowOnly(Predicate<WriteOption> allowed, String reason) {
    for (String name : given.keySet()) {
      if (!HADOOP.matcher(name).matches() && WriteOption.find(name).filter(allowed).isEmpty()) {
        throw new UsageException(Names.quote(name) + " " + reason);
      }
    }
  }

  /** The settings for all families. */
  FamilySettings familySettings() {
    return familySettings(WriteOption::toString);
  }

  /** The families with the settings for all of them, and then with their own. */
  List<Family> applyTo(List<Family> families) {
    namedFamilies().forEach(name -> Family.find(families, name));
    return families.stream()
        .map(familySettings()::apply)
        .map(family -> familySettings(setting -> nameFor(family.name(), setting)).apply(family))
        .toList();
  }

  /** The table with the indexes of the option {@code index}, if that is given. */
  TableDescriptor applyIndexes(TableDescriptor table) {
    String columns = text(WriteOption.INDEX);
    return columns == null ? table : Indexes.set(table, columns);
  }

  /** The families that have settings of their own. */
  List<String> namedFamilies() {
    return given.keySet().stream()
        .map(OF_FAMILY::matcher)
        .filter(Matcher::matches)
        .map(match -> match.group(1))
        .toList();
  }

  private FamilySettings familySettings(Function<WriteOption, String> names) {
    return new FamilySettings(
        given.get(names.apply(WriteOption.COMPRESSION)),
        given.get(names.apply(WriteOption.ZSTD_FRAMING)),
        given.get(names.apply(WriteOption.BLOCK_ENCODING)),
        given.get(names.apply(WriteOption.BLOOM)),
        smallNumber(names.apply(WriteOption.BLOOM_PREFIX_LENGTH)),
        smallNumber(names.apply(WriteOption.BLOCK_SIZE)),
        smallNumber(names.apply(WriteOption.VERSIONS)),
        smallNumber(names.apply(WriteOption.TTL)),
        flagOrNull(names.apply(WriteOption.IN_MEMORY)));
  }

  private @Nullable Boolean flagOrNull(String name) {
    String text = given.get(name);
    return text == null ? null : Quantities.flag(name, text.strip());
  }

  private @Nullable Integer smallNumber(String name) {
    return given.containsKey(name) ? (int) number(name, Integer.MAX_VALUE) : null;
  }

  private long number(String name, long greatest) {
    String text = requireNonNull(given.get(name)).strip();
    if (!text.matches("[0-9]{1,19}")
        || Long.compareUnsigned(Long.parseUnsignedLong(text), greatest) > 0) {
      throw new UsageException(
          "%s must be a whole number from 0 to %s, not %s"
              .formatted(Names.quote(name), greatest, Names.quote(text)));
    }
    return Long.parseLong(text);
  }
}
