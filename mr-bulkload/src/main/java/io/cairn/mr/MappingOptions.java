package io.cairn.mr;

import io.cairn.error.UsageException;
import io.cairn.fs.TextFiles;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that give typed columns to HBase's cells. */
public final class MappingOptions {
  @Option(
      names = "--mapping",
      paramLabel = "MAPPING",
      description = "hbase-spark's column mapping, such as 'id STRING :key, secs INT d:secs'.")
  private @Nullable String mapping;

  @Option(
      names = "--catalog",
      paramLabel = "FILE",
      description = "The same as the catalog JSON of hbase-spark or SHC, with composite keys.")
  private @Nullable String catalogFile;

  public @Nullable String mapping() {
    return mapping;
  }

  public @Nullable String catalogJson(Configuration conf) throws IOException {
    if (mapping != null && catalogFile != null) {
      throw new UsageException("give only one of --mapping and --catalog");
    }
    return catalogFile == null ? null : TextFiles.read(catalogFile, conf);
  }

  /** Null if neither flag is given. */
  public @Nullable Schema schema(Configuration conf) throws IOException {
    String json = catalogJson(conf);
    if (json != null) {
      return Mappings.parseCatalog(json);
    }
    return mapping == null ? null : Mappings.parse(mapping);
  }
}
