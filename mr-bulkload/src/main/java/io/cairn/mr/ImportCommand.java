package io.cairn.mr;

import io.cairn.Cairn;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.input.InputFile;
import io.cairn.input.InputFiles;
import io.cairn.load.Destination;
import io.cairn.load.ExportedTable;
import io.cairn.load.FolderDestination;
import io.cairn.load.LoadPlan;
import io.cairn.load.LoadSummary;
import io.cairn.load.Loader;
import io.cairn.load.RowOptions;
import io.cairn.load.SourceCopy;
import io.cairn.load.TableDestination;
import io.cairn.load.TypedInput;
import io.cairn.mapreduce.MapReduceEngine;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Loads files into a table, or into HFiles for HBase. */
@Command(
    name = "import",
    sortOptions = false,
    customSynopsis = "cairn import INPUT... TABLE [--key KEY] [OPTIONS]",
    description = {
      "Bulk-load CSV, TSV, JSON Lines, Parquet or an HBase snapshot into a table.",
      "The table is created if it is missing, and gets all of the rows or none."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  cairn import calls.csv /data/calls --key 'caller, start' --regions 8",
      "  cairn import 'logs/*.jsonl.gz' /data/logs --key id --duplicates last",
      "  cairn import /hbase/.hbase-snapshot/monday /data/copy",
      "  cairn import calls.csv out --format hfiles --splits 135,137 \\",
      "      --mapping 'id STRING :key, secs INT d:secs'"
    })
public final class ImportCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT... TABLE",
      hideParamSyntax = true,
      description = "Files, folders or globs, plain or as .gz, .bz2 or .zst; then the table.")
  private List<String> paths;

  @Mixin private RowFlags rows;
  @Mixin private InputOptions reading;

  @Option(
      names = "--overwrite",
      description = "Replace the table's rows instead of adding to them.")
  private boolean overwrite;

  @Option(
      names = "--dry-run",
      description = "Show the schema, sample keys and the regions' balance, and write nothing.")
  private boolean dryRun;

  @Mixin private SplitOptions splits;
  @Mixin private FamilyOptions families;
  @Mixin private UpkeepOptions upkeep;
  @Mixin private IndexOption index;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "What to write: table (default), or hfiles for HBase's completebulkload.")
  private String format = "table";

  @Mixin private MappingOptions mapping;
  @Mixin private HBaseOptions hbase;
  @Mixin private JobOptions job;

  @Mixin HelpOption help;

  @Override
  public Integer call() throws IOException {
    if (paths.size() < 2) {
      throw new UsageException("name the input, and then the table to load it into");
    }
    Configuration conf = job.configuration();
    List<String> inputs = paths.subList(0, paths.size() - 1);
    Path output = FileSystems.qualify(paths.get(paths.size() - 1), conf);
    refuseMisplacedPaths(inputs, output, conf);
    LoadReport report = new LoadReport(command.commandLine().getOut());
    try (Progress progress = new Progress("loading", command.commandLine().getErr())) {
      MapReduceEngine engine = new MapReduceEngine(conf, "cairn import " + output, progress);
      Optional<Source> source =
          inputs.size() == 1 ? Cairn.findSource(inputs.get(0), conf) : Optional.empty();
      List<InputFile> files = source.isPresent() ? List.of() : InputFiles.list(inputs, conf);
      ExportedTable exported =
          source.isEmpty() && format.equalsIgnoreCase("table")
              ? ExportedTable.of(files, conf)
                  .filter(table -> table.agreesWith(rows.columnOptions()))
                  .orElse(null)
              : null;
      LoadSummary summary;
      Destination destination;
      if (source.isPresent()) {
        refuseFlagsForRows(source.get().description());
        source.get().checkOutput(output, conf, false);
        try (TableDestination table = table(output, conf)) {
          destination = table;
          summary = SourceCopy.run(source.get(), table, engine, conf);
        }
      } else if (exported != null && exported.holdsCells()) {
        refuseFlagsForRows("an export without types");
        try (TableDestination table = table(output, conf).like(exported)) {
          destination = table;
          summary = exported.copyTo(table, engine, conf);
        }
      } else {
        destination = destination(output, exported, conf);
        try (InterruptOnExit unused = InterruptOnExit.forLoad(destination);
            destination) {
          Loader.Settings settings = rows.settings();
          Loader loader = new Loader(typedInput(files, destination, conf), destination, conf);
          if (dryRun) {
            LoadPlan plan = loader.plan();
            progress.close();
            report.plan(plan);
            return ExitCode.OK;
          }
          summary = loader.run(engine, settings, message -> {});
          progress.close();
          report.schema(loader.plan().schema());
        }
      }
      progress.close();
      report.summary(summary, output, progress.elapsed());
      report.keepUp(destination, conf, command.commandLine().getErr());
    }
    return ExitCode.OK;
  }

  /** The table is told only by its place, which a swap or a value without quotes shifts. */
  private void refuseMisplacedPaths(List<String> inputs, Path output, Configuration conf)
      throws IOException {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      if (inputs.size() > 1
          && option.originalStringValues().stream().anyMatch(value -> value.matches(".+,"))) {
        throw new UsageException(
            option.longestName() + " ends with a comma: put a value with spaces in quotes");
      }
    }
    String last = inputs.get(inputs.size() - 1);
    if (inputs.size() > 1 && Cairn.findSource(last, conf).isPresent()) {
      throw new UsageException(
          "%s can only be imported alone. If it is the table to load, name it last, and put values with spaces in quotes"
              .formatted(Names.quote(last)));
    }
    FileSystem fs = FileSystems.of(output, conf);
    if (fs.exists(output) && fs.getFileStatus(output).isFile()) {
      throw new CairnException(
          FileSystems.display(output) + " is a file: name the input first, and the table last");
    }
  }

  private TypedInput typedInput(List<InputFile> files, Destination destination, Configuration conf)
      throws IOException {
    return new TypedInput(
        files,
        reading.readOptions(),
        rows.columnOptions(),
        rowOptions(destination),
        destination,
        conf);
  }

  private RowOptions rowOptions(Destination destination) {
    boolean redefined = rows.columnOptions().ddl() != null && overwrite;
    RowOptions options = rows.rowOptions(redefined ? Map.of() : destination.properties());
    return destination instanceof FolderDestination
        ? options.forHBase(hbase.writesDeleteMarkers(), rows.choosesNulls())
        : options;
  }

  private Destination destination(Path output, @Nullable ExportedTable exported, Configuration conf)
      throws IOException {
    Schema schema = mapping.schema(conf);
    if (format.equalsIgnoreCase("table")) {
      if (schema != null || hbase.isGiven()) {
        throw new UsageException(
            "--mapping, --catalog, --like, --key-encoding and --delete-markers need --format hfiles;"
                + " a table takes --key and --schema");
      }
      return table(output, conf).like(exported);
    }
    if (!format.equalsIgnoreCase("hfiles")) {
      throw new UsageException(
          "--format is table or hfiles, not %s; the input's is --input-format"
              .formatted(Names.quote(format)));
    }
    if (overwrite) {
      throw new UsageException("--overwrite is for tables; a folder of HFiles must be new");
    }
    upkeep.requireNone();
    if (index.columns() != null) {
      throw new UsageException("--index is for tables; HBase has no use for one");
    }
    if (schema != null && rows.columnOptions().definesTable()) {
      throw new UsageException("a mapping gives the key, the types and the families by itself");
    }
    return new FolderDestination(
        output,
        schema,
        hbase.allowsCairnKeys(),
        families.applyTo(hbase.target(conf)),
        splits.choice(conf),
        conf);
  }

  private TableDestination table(Path output, Configuration conf) throws IOException {
    return new TableDestination(
            TableLog.at(output, conf), overwrite, splits.choice(conf), families::apply, conf)
        .keptUpBy(upkeep.settings())
        .indexing(index.columns());
  }

  private void refuseFlagsForRows(String input) {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      String flag = option.longestName();
      if (!flag.equals("--overwrite")
          && !Commands.isFlagOf(command, flag, "splits", "families", "upkeep", "job")) {
        throw new UsageException(
            "%s does not apply to %s, whose cells are copied as they are".formatted(flag, input));
      }
    }
  }
}
