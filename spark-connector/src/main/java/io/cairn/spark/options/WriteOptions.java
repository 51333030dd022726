package io.cairn.spark.options;

import static java.util.Objects.requireNonNullElse;

import io.cairn.Cairn;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.error.Quantities;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.LoadTarget;
import io.cairn.load.RowOptions;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.spark.options.WriteOption.Scope;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Setting;
import io.cairn.upkeep.UpkeepSettings;
import io.cairn.write.RowPacker;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The options of one write, or the properties of a table, under their proper names. */
public final class WriteOptions {
  private static final Pattern NOTE = Pattern.compile("comment|owner|user\\..+");

  private static final Pattern OF_STREAM = Pattern.compile("(?i)checkpointLocation|queryName");

  private final Map<String, String> given;

  private WriteOptions(Map<String, String> given) {
    this.given = given;
  }

  /** The options of a writer. */
  public static WriteOptions of(Map<String, String> options) {
    Map<String, String> given = new TreeMap<>();
    options.forEach(
        (written, value) -> {
          String name = OptionNames.bare(written);
          if (OptionNames.isHadoops(name)) {
            given.put(name, value);
          } else if (!OF_STREAM.matcher(name).matches() && !ReadOption.isIgnored(name)) {
            put(given, properName("option", name, scope -> true), value);
          }
        });
    return new WriteOptions(given);
  }

  /** The properties that a statement gives a table. */
  public static WriteOptions ofProperties(Map<String, String> properties) {
    Map<String, String> given = new TreeMap<>();
    properties.forEach((name, value) -> put(given, propertyName(name), value));
    return new WriteOptions(given);
  }

  /** The properties that a table has kept. */
  public static WriteOptions keptBy(TableDescriptor table) {
    return new WriteOptions(table.properties());
  }

  public static String propertyName(String name) {
    return isNote(name) ? name : properName("table property", name, Scope::isProperty);
  }

  /** Whether a property is only kept for people and their tools. */
  static boolean isNote(String name) {
    return NOTE.matcher(name).matches();
  }

  /** Whether a table's options can have this name though a read's cannot, or mean another thing. */
  public static boolean shapesTable(String name) {
    String bare = OptionNames.bare(name);
    return FamilyOptions.isOfOneFamily(bare)
        || WriteOption.find(bare).filter(option -> option.scope.isProperty()).isPresent();
  }

  private static String properName(String kind, String name, Predicate<Scope> allowed) {
    String bare = OptionNames.bare(name);
    return FamilyOptions.properName(bare)
        .orElseGet(() -> WriteOption.named(kind, bare, allowed).toString());
  }

  private static void put(Map<String, String> given, String name, @Nullable String value) {
    String other = value == null ? null : given.put(name, value);
    if (other != null && !other.equals(value)) {
      throw new UsageException(Names.quote(name) + " is given twice, with different values");
    }
  }

  /** These options, and the others where these say nothing. */
  public WriteOptions over(WriteOptions others) {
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

  public WriteOptions with(WriteOption option, String value) {
    return new WriteOptions(Map.of(option.toString(), value)).over(this);
  }

  /** The notes, and the settings in one scope. */
  public Map<String, String> notesAnd(Scope scope) {
    Map<String, String> chosen = new TreeMap<>(given);
    chosen.keySet().removeIf(name -> !isNote(name) && !isIn(scope, name));
    return chosen;
  }

  private static boolean isIn(Scope scope, String name) {
    return WriteOption.find(name).filter(option -> option.scope == scope).isPresent();
  }

  public boolean has(WriteOption option) {
    return text(option) != null;
  }

  public boolean has(Scope scope) {
    return given.keySet().stream().anyMatch(name -> isIn(scope, name));
  }

  /** Refuses the settings of a scope; the reason follows a setting's name. */
  public void refuse(Scope scope, String reason) {
    for (String name : given.keySet()) {
      if (isIn(scope, name)) {
        throw new UsageException(Names.quote(name) + " " + reason);
      }
    }
  }

  /** Refuses all settings but these; the reason follows a setting's name. */
  public void allowOnly(Predicate<WriteOption> allowed, String reason) {
    for (String name : given.keySet()) {
      if (!OptionNames.isHadoops(name) && WriteOption.find(name).filter(allowed).isEmpty()) {
        throw new UsageException(Names.quote(name) + " " + reason);
      }
    }
  }

  public @Nullable String text(WriteOption option) {
    return given.get(option.toString());
  }

  /** The session's Hadoop settings, with those among the options. */
  public Configuration hadoopConf() {
    return OptionNames.hadoopConf(given);
  }

  public Path path(Configuration conf) throws IOException {
    String path = text(WriteOption.PATH);
    if (path == null) {
      throw new UsageException("there is no path to write to");
    }
    return FileSystems.qualify(path, conf);
  }

  /** Whether the write makes a folder for HBase's loader instead of a table. */
  public boolean writesHFiles() {
    String format = requireNonNullElse(text(WriteOption.FORMAT), "table");
    if (!format.equalsIgnoreCase("table") && !format.equalsIgnoreCase("hfiles")) {
      throw Names.unknown("format", format, List.of("table", "hfiles"));
    }
    return format.equalsIgnoreCase("hfiles");
  }

  public @Nullable Schema mapping() {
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
  public LoadTarget hbaseTable(Configuration conf) throws IOException {
    String like = text(WriteOption.LIKE);
    return like == null
        ? LoadTarget.of(SplitPoints.NONE)
        : LoadTarget.like(Cairn.source(like, conf));
  }

  public SplitChoice splits(Configuration conf) throws IOException {
    String regions = text(WriteOption.REGIONS);
    return SplitChoice.parse(
        text(WriteOption.SPLITS),
        text(WriteOption.SPLITS_FILE),
        regions == null ? null : Quantities.count(Names.quote("regions"), regions.strip(), 1),
        text(WriteOption.SPLIT_ALGORITHM),
        conf);
  }

  /** The settings of upkeep. A bad value is an error. */
  public Map<String, String> upkeep() {
    Map<String, String> settings = Setting.among(given);
    UpkeepSettings.of(settings);
    return settings;
  }

  public RowOptions rows() {
    RowOptions rows =
        RowOptions.parse(
            text(WriteOption.DUPLICATES),
            text(WriteOption.NULLS),
            text(WriteOption.TIMESTAMP_COLUMN));
    return writesHFiles() ? rows.forHBase(deleteMarkers(), has(WriteOption.NULLS)) : rows;
  }

  public boolean deleteMarkers() {
    return Quantities.flag(
        WriteOption.DELETE_MARKERS, requireNonNullElse(text(WriteOption.DELETE_MARKERS), "false"));
  }

  /** The timestamp that the user gives to all cells. */
  public OptionalLong timestamp() {
    String text = text(WriteOption.TIMESTAMP);
    if (text == null) {
      return OptionalLong.empty();
    }
    if (has(WriteOption.TIMESTAMP_COLUMN)) {
      throw new UsageException("give only one of timestamp and timestamp-column");
    }
    long timestamp =
        text.matches("\\s*[0-9]{1,19}\\s*") ? Long.parseUnsignedLong(text.strip()) : -1;
    if (!RowPacker.isTimestamp(timestamp)) {
      throw Quantities.wrong(Names.quote("timestamp"), "the milliseconds from 1970", text);
    }
    return OptionalLong.of(timestamp);
  }

  public FamilyOptions families() {
    return new FamilyOptions(given);
  }

  /** The table with the indexes of the option {@code index}, if that is given. */
  TableDescriptor applyIndexes(TableDescriptor table) {
    String columns = text(WriteOption.INDEX);
    return columns == null ? table : Indexes.set(table, columns);
  }
}
