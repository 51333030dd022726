package io.cairn.cli;

import io.cairn.cli.print.Report;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.HFileExport;
import io.cairn.hbase.LoadTarget;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.mr.FamilyOptions;
import io.cairn.mr.HBaseOptions;
import io.cairn.mr.MappingOptions;
import io.cairn.mr.SplitOptions;
import io.cairn.mr.Words;
import io.cairn.parquet.ParquetExport;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = {
      "Write a source as Parquet, or as HFiles for HBase's completebulkload.",
      "The folder appears whole or not at all. Parquet takes --compression (default: snappy), but"
          + " none of the other flags for regions and families."
    },
    footer = {
      "  cairn export /data/calls /data/calls-parquet",
      "  cairn export /data/calls out --format hfiles --like /hbase/.hbase-snapshot/s"
    })
final class ExportCommand extends Subcommand {
  enum Format {
    PARQUET,
    HFILES
  }

  @Mixin private SourceOptions input;

  @Parameters(index = "1", paramLabel = "OUT", description = "A folder that is missing or empty.")
  private String folder;

  @Option(names = "--format", paramLabel = "FORMAT", description = "parquet (default) or hfiles.")
  private Format format = Format.PARQUET;

  @Option(names = "--overwrite", description = "Replace OUT, and everything in it.")
  private boolean overwrite;

  @Mixin private MappingOptions mapping;
  @Mixin private HBaseOptions hbase;
  @Mixin private SplitOptions splits;
  @Mixin private FamilyOptions families;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    long start = System.nanoTime();
    Source source = input.open(conf);
    Path target = FileSystems.qualify(folder, conf);
    String written;
    try (InterruptOnExit unused = new InterruptOnExit()) {
      written =
          format == Format.PARQUET
              ? writeParquet(source, target, conf)
              : writeHFiles(source, target, conf);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    new Report(out)
        .line(
            String.format(
                Locale.ROOT,
                "Exported %s to %s in %.1f s.",
                written,
                FileSystems.display(target),
                seconds));
  }

  private String writeParquet(Source source, Path target, Configuration conf) throws IOException {
    refuseHFileFlags();
    Compression compression =
        families
            .settings()
            .applyToFiles(HFileOptions.DEFAULT.withCompression(Compression.SNAPPY))
            .compression();
    ParquetExport export =
        ParquetExport.of(source).withCompression(compression).withReplace(overwrite);
    Schema schema = mapping.schema(conf);
    if (schema != null) {
      export = export.withScan(ScanSpec.all(), Projection.of(schema));
    }
    ParquetExport.Summary summary = export.writeTo(target, conf);
    String unit = export.projection().schema() == null ? "cell" : "row";
    return Words.count(summary.rows(), unit) + files(summary.files(), summary.bytes());
  }

  private void refuseHFileFlags() {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      String flag = option.longestName();
      if (!flag.equals("--compression")
          && Stream.of("hbase", "splits", "families")
              .map(command.mixins()::get)
              .anyMatch(mixin -> mixin.findOption(flag) != null)) {
        throw new UsageException(flag + " needs --format hfiles");
      }
    }
  }

  private String writeHFiles(Source source, Path target, Configuration conf) throws IOException {
    HFileExport export =
        HFileExport.of(source)
            .withMapping(mapping.schema(conf))
            .withCairnKeys(hbase.allowsCairnKeys())
            .withReplace(overwrite);
    LoadTarget like = hbase.target(conf);
    export =
        export.withTarget(
            families.applyTo(like.tableFamilies().isEmpty() ? export.target() : like));
    SplitChoice choice = splits.choice(conf);
    if (choice.isGiven()) {
      export = export.withSplits(choice, conf);
    }
    HFileExport.Summary summary = export.writeTo(target, conf);
    return Words.count(summary.rows(), "row") + files(summary.files(), summary.bytes());
  }

  private static String files(int count, long bytes) {
    return " (" + Words.count(count, "file") + ", " + Words.size(bytes) + ")";
  }
}
