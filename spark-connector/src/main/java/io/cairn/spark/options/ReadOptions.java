package io.cairn.spark.options;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.mirror.MirrorUse;
import io.cairn.plan.ScanSpec;
import io.cairn.scan.TimeRange;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.schema.TimeParser;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.network.util.JavaUtils;

/** The options that a user gave for one read. Every error names the option as it was written. */
public final class ReadOptions {
  private record Given(String name, String value) {
    UsageException refused(String problem) {
      return new UsageException("option " + Names.quote(name) + " " + problem);
    }
  }

  private enum Join {
    SCAN,
    LOOKUP
  }

  private final Map<ReadOption, Given> given = new EnumMap<>(ReadOption.class);
  private final Map<String, String> hadoopSettings = new HashMap<>();

  private ReadOptions() {}

  public static ReadOptions of(Map<String, String> options) {
    ReadOptions read = new ReadOptions();
    // A catalog with Avro columns comes with unknown options that hold their schemas. Its own error
    // is the one that helps.
    Optional.ofNullable(options.get("catalog")).ifPresent(Mappings::parseCatalog);
    options.forEach((name, value) -> read.add(OptionNames.bare(name), value));
    read.check();
    return read;
  }

  private void add(String name, String value) {
    if (OptionNames.isHadoops(name)) {
      hadoopSettings.put(name, value);
      return;
    }
    ReadOption option = ReadOption.named(name);
    Given other = given.put(option, new Given(name, value));
    if (option.hasEffect() && other != null && !other.value().equals(value)) {
      throw other.refused("means the same as " + Names.quote(name) + ", but has another value");
    }
  }

  private void check() {
    looksUp();
    mirrorUse();
    exclude(ReadOption.MAPPING, ReadOption.CATALOG);
    exclude(ReadOption.VERSION, ReadOption.TIMESTAMP_AS_OF);
    exclude(ReadOption.VERSIONS, ReadOption.MAX_VERSIONS);
    exclude(ReadOption.TIMESTAMP, ReadOption.MIN_STAMP);
    exclude(ReadOption.TIMESTAMP, ReadOption.MAX_STAMP);
    allowOnly(ReadOption.PATHS, "", "load one path at a time, and union the DataFrames");
    allowOnly(
        ReadOption.MERGE_TO_LATEST, "true", "for a row a version, read cells with 'versions'");
    allowOnly(ReadOption.RESTRICTIVE, "none", "map a family to a MAP column for all of its cells");
    allowOnly(
        ReadOption.ENCODER,
        "org.apache.hadoop.hbase.spark.datasources.NaiveEncoder",
        "values are read in the form of Bytes.toBytes, or as text with #s");
  }

  private void exclude(ReadOption first, ReadOption second) {
    Given one = given.get(first);
    Given other = given.get(second);
    if (one != null && other != null) {
      throw one.refused("cannot be given together with " + Names.quote(other.name()));
    }
  }

  private void allowOnly(ReadOption option, String allowed, String advice) {
    Given one = given.get(option);
    if (one != null && !one.value().equalsIgnoreCase(allowed)) {
      throw one.refused("cannot be " + Names.quote(one.value()) + ": " + advice);
    }
  }

  public String path() {
    return text(ReadOption.PATH)
        .orElseThrow(
            () ->
                new UsageException(
                    "there is no path: load a table, a snapshot such as"
                        + " /hbase/.hbase-snapshot/NAME, or a folder of HFiles"));
  }

  public boolean hasPath() {
    return given.containsKey(ReadOption.PATH);
  }

  public boolean travels() {
    return given.containsKey(ReadOption.VERSION) || given.containsKey(ReadOption.TIMESTAMP_AS_OF);
  }

  /** The session's Hadoop settings, with those among the options. */
  public Configuration hadoopConf() {
    return OptionNames.hadoopConf(hadoopSettings);
  }

  public Optional<Schema> mapping() {
    return text(ReadOption.MAPPING)
        .map(Mappings::parse)
        .or(() -> text(ReadOption.CATALOG).map(Mappings::parseCatalog));
  }

  /** A number or a tag. */
  public Optional<String> version() {
    return text(ReadOption.VERSION).map(String::strip);
  }

  /** The time to travel to; one that has no offset is in {@code zone}. */
  public Optional<Instant> time(ZoneId zone) {
    return parse(ReadOption.TIMESTAMP_AS_OF, "a time", new TimeParser(null, zone)::instant);
  }

  public Optional<Long> splitBytes() {
    return parse(ReadOption.SPLIT_SIZE, "a size such as 64m", JavaUtils::byteStringAsBytes);
  }

  public MirrorUse mirrorUse() {
    return Names.parse(MirrorUse.class, "useMirror", text(ReadOption.USE_MIRROR).orElse("auto"));
  }

  /** Whether joins are to look up the rows that they need. */
  public boolean looksUp() {
    return Names.parse(Join.class, "join", text(ReadOption.JOIN).orElse("scan")) == Join.LOOKUP;
  }

  /** Narrows a scan to the families, versions and times that are asked for. */
  public ScanSpec narrow(ScanSpec spec, boolean typed) {
    return spec.withFamilies(
            text(ReadOption.FAMILIES).stream()
                .flatMap(names -> Stream.of(names.split(",", -1)))
                .map(String::strip)
                .toList())
        .withVersions(
            versions(ReadOption.VERSIONS)
                .or(() -> versions(ReadOption.MAX_VERSIONS).filter(unused -> !typed))
                .orElse(1))
        .withTimes(times());
  }

  private Optional<Integer> versions(ReadOption option) {
    return parse(
        option,
        "a number or 'all'",
        text -> text.equalsIgnoreCase("all") ? ScanSpec.ALL_VERSIONS : Integer.parseInt(text));
  }

  private TimeRange times() {
    Optional<Long> from = number(ReadOption.MIN_STAMP);
    Optional<Long> to = number(ReadOption.MAX_STAMP);
    return from.isPresent() || to.isPresent()
        ? TimeRange.halfOpen(from.orElse(0L), to.orElse(Long.MAX_VALUE))
        : number(ReadOption.TIMESTAMP).map(TimeRange::at).orElse(TimeRange.ALL);
  }

  private Optional<String> text(ReadOption option) {
    return Optional.ofNullable(given.get(option)).map(Given::value);
  }

  private Optional<Long> number(ReadOption option) {
    return parse(option, "a whole number", Long::parseLong);
  }

  private <T> Optional<T> parse(ReadOption option, String expected, Function<String, T> parser) {
    Given one = given.get(option);
    if (one == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(parser.apply(one.value().strip()));
    } catch (NumberFormatException | BadValueException e) {
      throw one.refused("must be " + expected + ", not " + Names.quote(one.value()));
    }
  }
}
