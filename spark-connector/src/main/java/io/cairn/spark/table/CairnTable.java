package io.cairn.spark.table;

import io.cairn.Cairn;
import io.cairn.error.UsageException;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.Io;
import io.cairn.spark.engine.SparkTypes;
import io.cairn.spark.join.LookupStrategy;
import io.cairn.spark.options.ReadOptions;
import io.cairn.spark.options.TableProperties;
import io.cairn.spark.read.CairnScanBuilder;
import io.cairn.spark.read.ScannedTable;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A source as it was when it was opened. Every scan of it reads the same files, and judges TTLs
 * against the same moment, so that the scans of one query agree.
 */
public class CairnTable implements SupportsRead, ScannedTable {
  private final Source source;
  private final @Nullable Schema schema;
  private final Configuration conf;
  private final long now = System.currentTimeMillis();

  public CairnTable(Source source, @Nullable Schema schema, Configuration conf) {
    this.source = source;
    this.schema = schema;
    this.conf = conf;
  }

  public static CairnTable open(ReadOptions options) {
    Optional<Schema> mapping = options.mapping();
    Configuration conf = options.hadoopConf();
    Source source = Io.call(() -> openSource(options.path(), options, conf));
    return new CairnTable(source, mapping.orElse(source.schema()), conf);
  }

  private static Source openSource(String path, ReadOptions options, Configuration conf)
      throws IOException {
    Optional<String> version = options.version();
    if (version.isPresent()) {
      return Cairn.source(path, conf, version.get());
    }
    Optional<Instant> time =
        options.time(ZoneId.of(SQLConf.get().sessionLocalTimeZone(), ZoneId.SHORT_IDS));
    return time.isPresent() ? Cairn.source(path, conf, time.get()) : Cairn.source(path, conf);
  }

  @Override
  public Source source() {
    return source;
  }

  @Override
  public Configuration conf() {
    return conf;
  }

  @Override
  public Projection projection() {
    return Projection.of(schema);
  }

  public StructType rowType() {
    return SparkTypes.of(projection().columns());
  }

  @Override
  public String name() {
    TableVersion version = source.version();
    return source.description() + (version == null ? "" : ", version " + version.number());
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 has no other form.
  public StructType schema() {
    TableVersion version = source.version();
    return version == null ? rowType() : TableProperties.describe(rowType(), version.descriptor());
  }

  @Override
  public Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>(Map.of("provider", "cairn"));
    if (source.version() != null) {
      properties.putAll(TableProperties.of(source.version().descriptor()));
    }
    if (schema != null) {
      properties.put("key", schema.keyText());
    }
    return properties;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap given) {
    ReadOptions options = ReadOptions.of(given.asCaseSensitiveMap());
    checkOpenedWith(options);
    ScanSpec spec = options.narrow(ScanSpec.all().withNow(now), schema != null);
    if (options.looksUp()) {
      LookupStrategy.install();
    }
    return new CairnScanBuilder(atVersionOf(options), spec, options);
  }

  /** A catalog opens its tables before it sees the options of {@code spark.read.table}. */
  private void checkOpenedWith(ReadOptions options) {
    if (options.mapping().filter(mapping -> !mapping.equals(schema)).isPresent()) {
      throw new UsageException(
          "a table of a catalog takes its mapping from the catalog's options;"
              + " give this one to spark.read.format(\"cairn\") instead");
    }
  }

  /** Spark 3.5 leaves the time travel of {@code spark.read.table} to the scan. */
  private CairnTable atVersionOf(ReadOptions options) {
    if (options.hasPath() || !options.travels()) {
      return this;
    }
    if (source.version() == null) {
      throw new UsageException(source.description() + " has no versions");
    }
    String path = source.root().toString();
    Source asked = Io.call(() -> openSource(path, options, conf));
    if (!Objects.equals(asked.schema(), source.schema())) {
      throw new UsageException(
          "that version of %s has other columns: read it with VERSION AS OF or TIMESTAMP AS OF"
              .formatted(source.description()));
    }
    return new CairnTable(asked, schema, conf);
  }

  /** Spark finds cached rows by this. A table that has changed since is another. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof CairnTable that
            && Objects.equals(schema, that.schema)
            && source.hasSameCells(that.source));
  }

  @Override
  public final int hashCode() {
    return source.description().hashCode();
  }
}
