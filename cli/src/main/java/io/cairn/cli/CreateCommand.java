package io.cairn.cli;

import io.cairn.cell.SplitPoints;
import io.cairn.cli.print.Report;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.mr.FamilyOptions;
import io.cairn.mr.IndexOption;
import io.cairn.mr.SplitOptions;
import io.cairn.mr.UpkeepOptions;
import io.cairn.mr.Words;
import io.cairn.schema.Column;
import io.cairn.schema.Ddl;
import io.cairn.schema.Schema;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.write.KeySample;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "create",
    description = "Create an empty table. An import can also create one.",
    footer = {
      "  cairn create /data/calls --schema 'caller string, start bigint, secs int' \\",
      "      --key 'caller, start desc' --splits 135,137 --compression zstd"
    })
final class CreateCommand extends TableCommand {
  @Option(
      names = "--schema",
      paramLabel = "DDL",
      required = true,
      description = "The columns, such as 'id string, charge decimal(10,2)'.")
  private String ddl = "";

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "The row key, such as 'id' or 'caller, start desc'. Required.")
  private @Nullable String key;

  @Mixin private SplitOptions splits;
  @Mixin private FamilyOptions families;
  @Mixin private IndexOption index;
  @Mixin private UpkeepOptions upkeep;

  @Override
  void run(TableLog log, Configuration conf, Report report) throws IOException {
    List<Column> columns = Ddl.parse(ddl);
    if (key == null) {
      throw new UsageException(
          "a table needs a key that tells its rows apart, such as --key "
              + Names.quote(Ddl.likelyKey(columns)));
    }
    Schema schema = Schema.of(columns, key);
    SplitChoice choice = splits.choice(conf);
    if (choice.isGiven() && choice.needsSample(schema)) {
      throw new UsageException(
          "an empty table has no rows to sample for --regions: add --split-algorithm hex, decimal or"
              + " uniform, give --splits, or leave --regions to the first import");
    }
    SplitPoints regions = choice.resolve(schema, KeySample.EMPTY);
    Family family = families.apply(Family.named(Column.DEFAULT_FAMILY.toUtf8()));
    TableDescriptor described =
        Indexes.set(
            new TableDescriptor(
                schema,
                TableDescriptor.of(schema, family).families(),
                List.of(),
                upkeep.settings()),
            Objects.requireNonNullElse(index.columns(), ""));
    log.commit(Commit.create(described).regions(regions));
    report.line(
        "created table %s with %s"
            .formatted(log.layout(), Words.count(regions.rangeCount(), "region")));
  }
}
