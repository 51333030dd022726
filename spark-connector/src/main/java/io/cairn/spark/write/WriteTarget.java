package io.cairn.spark.write;

import io.cairn.cell.ByteString;
import io.cairn.error.UsageException;
import io.cairn.hbase.HBaseKeys;
import io.cairn.load.Destination;
import io.cairn.load.FolderDestination;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.spark.options.TableDefinition;
import io.cairn.spark.options.WriteOption;
import io.cairn.spark.options.WriteOption.Scope;
import io.cairn.spark.options.WriteOptions;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.write.KeySample;
import io.cairn.write.SplitChoice;
import io.cairn.write.TypedWrite;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Where a write's rows go, and by which rules. Making one changes nothing on disk.
 *
 * @param schema how rows lie in cells: the table's own, or a mapping
 * @param descriptor has no schema if the files are bound for HBase
 */
public record WriteTarget(
    Schema schema,
    TableDescriptor descriptor,
    WriteOptions options,
    Configuration conf,
    Opener opener,
    Safeguards safeguards) {

  public WriteTarget {
    // A bad one would otherwise be met only after all the rows.
    options.timestamp();
  }

  interface Opener {
    /**
     * Opens the destination. If it is a table, {@code amendment} has the last word on its commit.
     */
    Destination open(UnaryOperator<Commit> amendment) throws IOException;
  }

  /** A folder for HBase's bulk loader. */
  public static WriteTarget folder(
      Path root, StructType rows, WriteOptions options, boolean replace, Configuration conf)
      throws IOException {
    if (options.has(WriteOption.INDEX)) {
      throw new UsageException("'index' is for tables; HBase has no use for one");
    }
    options.refuse(Scope.UPKEEP, "is for tables, not for a folder of HFiles");
    Schema mapping = options.mapping();
    if (mapping != null) {
      options.refuse(
          Scope.LAYOUT, "cannot go with a mapping, which gives the key and the families");
    }
    if (!options.families().named().isEmpty()) {
      throw new UsageException("HFiles take each family's own settings from the option 'like'");
    }
    Schema schema = mapping == null ? TableDefinition.schemaOf(rows, options, null) : mapping;
    if (schema.families().isEmpty()) {
      throw new UsageException(
          "the rows have no column outside their key, so HBase cannot hold them");
    }
    FolderDestination folder =
        new FolderDestination(
            root,
            mapping,
            HBaseKeys.allowsCairnKeys(options.text(WriteOption.KEY_ENCODING)),
            options.families().forAll().applyTo(options.hbaseTable(conf)),
            checkedSplits(schema, options, conf),
            conf);
    List<Family> families =
        schema.families().stream().map(name -> Family.named(name.toUtf8())).toList();
    return new WriteTarget(
        schema,
        folder.describe(schema, families),
        options,
        conf,
        unused -> replace ? folder.replacing() : folder,
        Safeguards.NONE);
  }

  /** Reads the split keys now, since a write would come to them only after all its rows. */
  static SplitChoice checkedSplits(Schema schema, WriteOptions options, Configuration conf)
      throws IOException {
    SplitChoice splits = options.splits(conf);
    splits.resolve(schema, KeySample.EMPTY);
    return splits;
  }

  /** See {@link Safeguards#kept}. */
  WriteTarget keeping(Source table) {
    return new WriteTarget(schema, descriptor, options, conf, opener, safeguards.keeping(table));
  }

  /** See {@link TypedWrite#firstFamily}. */
  @Nullable ByteString presenceFamily() {
    return descriptor.schema() == null ? null : descriptor.families().get(0).bytes();
  }
}
