package io.cairn.mr;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.load.Loader;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** ImportTsv's {@code -D} options. One that cannot be honoured is refused. */
final class ImportTsvSettings {
  private static final String PREFIX = "importtsv.";
  private static final String MAPPER = PREFIX + "mapper.class";
  private static final List<String> KNOWN =
      Stream.of(
              "columns",
              "separator",
              "timestamp",
              "bulk.output",
              "skip.bad.lines",
              "log.bad.lines",
              "skip.empty.columns",
              "dry.run",
              "mapper.class")
          .map(name -> PREFIX + name)
          .toList();

  private final Configuration conf;

  ImportTsvSettings(Configuration conf) {
    this.conf = conf;
    for (String name : conf.getPropsWithPrefix(PREFIX).keySet()) {
      if (!KNOWN.contains(PREFIX + name)) {
        throw Names.unknown("option", PREFIX + name, KNOWN);
      }
    }
    String mapper = conf.getRaw(MAPPER);
    if (mapper != null
        && !mapper.matches(
            "org\\.apache\\.hadoop\\.hbase\\.mapreduce\\.TsvImporter(Text)?Mapper")) {
      throw new UsageException(MAPPER + " cannot be honoured: Cairn runs no mapper of HBase's API");
    }
  }

  String columns() {
    return text(PREFIX + "columns")
        .orElseThrow(
            () ->
                new UsageException(
                    "name the columns, such as -Dimporttsv.columns=HBASE_ROW_KEY,d:name"));
  }

  byte separator() {
    ByteString separator = InputOptions.separatorBytes(text(PREFIX + "separator").orElse("tab"));
    if (separator.length() != 1) {
      throw new UsageException(PREFIX + "separator must be a single byte");
    }
    return separator.array()[0];
  }

  Optional<String> bulkOutput() {
    return text(PREFIX + "bulk.output");
  }

  boolean skipsEmptyColumns() {
    return flag(PREFIX + "skip.empty.columns", false);
  }

  boolean logsBadLines() {
    return flag(PREFIX + "log.bad.lines", false);
  }

  boolean createsTable() {
    return flag("create.table", true);
  }

  boolean isStrict() {
    return !flag("no.strict", false);
  }

  Loader.Settings forLoader() {
    return new Loader.Settings(
        flag(PREFIX + "skip.bad.lines", true) ? Long.MAX_VALUE : 0,
        timestamp(),
        !flag(PREFIX + "dry.run", false));
  }

  private OptionalLong timestamp() {
    Optional<String> text = text(PREFIX + "timestamp");
    try {
      return text.stream().mapToLong(Long::parseLong).findFirst();
    } catch (NumberFormatException e) {
      throw new UsageException(
          PREFIX + "timestamp is a number of milliseconds, not " + Names.quote(text.orElseThrow()));
    }
  }

  private boolean flag(String key, boolean otherwise) {
    return text(key)
        .map(
            value ->
                switch (value.strip().toLowerCase(Locale.ROOT)) {
                  case "true", "yes" -> true;
                  case "false", "no" -> false;
                  default ->
                      throw new UsageException(
                          key + " is true or false, not " + Names.quote(value));
                })
        .orElse(otherwise);
  }

  private Optional<String> text(String key) {
    return Optional.ofNullable(conf.getRaw(key));
  }
}
