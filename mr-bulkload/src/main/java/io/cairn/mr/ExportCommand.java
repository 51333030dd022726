package io.cairn.mr;

import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.HFileExport;
import io.cairn.hbase.LoadTarget;
import io.cairn.mapreduce.MapReduceWorkers;
import io.cairn.parquet.ParquetExport;
import io.cairn.plan.Source;
import io.cairn.plan.ThreadWorkers;
import io.cairn.plan.Workers;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a source as Parquet or as HFiles. */
@Command(
    name = "export",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Write a source as Parquet, or as HFiles for HBase's completebulkload.",
      "The folder appears whole or not at all. Parquet takes --compression (default: snappy), but"
          + " none of the other flags for regions and families."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  cairn export /data/calls /data/calls-parquet --incremental",
      "  cairn export /hbase/.hbase-snapshot/s out --mapping 'id STRING :key, n INT d:n'",
      "  cairn export /data/calls out --format hfiles --like /hbase/.hbase-snapshot/s"
    })
public final class ExportCommand implements Callable<Integer> {
  enum Format {
    PARQUET,
    HFILES
  }

  @Spec private CommandSpec command;

  @Mixin private SourceOptions input;

  @Parameters(index = "1", paramLabel = "OUT", description = "A folder that is missing or empty.")
  private String folder;

  @Option(names = "--format", paramLabel = "FORMAT", description = "parquet (default) or hfiles.")
  private Format format = Format.PARQUET;

  @Option(
      names = "--overwrite",
      description = "Replace OUT, if it holds nothing but an earlier export.")
  private boolean overwrite;

  @Mixin private MappingOptions mapping;
  @Mixin private ParquetOptions parquet;
  @Mixin private HBaseOptions hbase;
  @Mixin private SplitOptions splits;
  @Mixin private FamilyOptions families;
  @Mixin private JobOptions job;

  @Mixin HelpOption help;

  @Override
  public Integer call() throws IOException {
    if (format == Format.PARQUET) {
      refuseFlagsOf(Format.HFILES, "hbase", "splits", "families");
    } else {
      refuseFlagsOf(Format.PARQUET, "parquet");
    }
    try (Progress progress = new Progress("exporting", command.commandLine().getErr());
        InterruptOnExit unused = new InterruptOnExit()) {
      Configuration conf = job.configuration();
      Source source = input.open(conf);
      Path target = FileSystems.qualify(folder, conf);
      boolean asJob =
          command.root().userObject() instanceof HadoopMain || MapReduceWorkers.namesCluster(conf);
      Workers workers =
          asJob
              ? new MapReduceWorkers(conf, "cairn export " + target, progress)
              : new ThreadWorkers(progress);
      ExportReport report = new ExportReport(command.commandLine().getOut(), target, progress);
      if (format == Format.PARQUET) {
        ParquetExport export =
            parquet
                .settings(families.settings().compression(), overwrite)
                .exportOf(source, mapping.schema(conf));
        report.parquet(export, export.writeTo(target, workers, conf));
      } else {
        report.hfiles(toHFiles(source, conf).writeTo(target, workers, conf));
      }
    }
    return ExitCode.OK;
  }

  private void refuseFlagsOf(Format other, String... mixins) {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      String flag = option.longestName();
      if (!flag.equals("--compression") && Commands.isFlagOf(command, flag, mixins)) {
        throw new UsageException(flag + " needs --format " + other.name().toLowerCase(Locale.ROOT));
      }
    }
  }

  private HFileExport toHFiles(Source source, Configuration conf) throws IOException {
    HFileExport export =
        HFileExport.of(source)
            .withMapping(mapping.schema(conf))
            .withCairnKeys(hbase.allowsCairnKeys())
            .withDeleteMarkers(hbase.writesDeleteMarkers())
            .withSplits(splits.choice(conf))
            .withReplace(overwrite);
    LoadTarget like = hbase.target(conf);
    return export.withTarget(
        families.applyTo(like.tableFamilies().isEmpty() ? export.target() : like));
  }
}
