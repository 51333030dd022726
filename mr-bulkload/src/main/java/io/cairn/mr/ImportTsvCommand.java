package io.cairn.mr;

import io.cairn.Cairn;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.LoadTarget;
import io.cairn.input.InputFile;
import io.cairn.input.InputFiles;
import io.cairn.load.Destination;
import io.cairn.load.FolderDestination;
import io.cairn.load.ImportTsvInput;
import io.cairn.load.LoadSummary;
import io.cairn.load.Loader;
import io.cairn.load.TableDestination;
import io.cairn.mapreduce.MapReduceEngine;
import io.cairn.plan.Source;
import io.cairn.table.Family;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** HBase's ImportTsv, with no cluster. */
@Command(
    name = "importtsv",
    sortOptions = false,
    customSynopsis = "cairn importtsv -Dimporttsv.columns=... [OPTIONS] TABLE INPUT",
    description = {
      "Load lines of raw bytes as HBase's ImportTsv does, with its -D options.",
      "%n  -Dimporttsv.columns=HBASE_ROW_KEY,d:a,...  also HBASE_TS_KEY, HBASE_CELL_TTL",
      "  -Dimporttsv.bulk.output=DIR                write HFiles for HBase",
      "  -Dimporttsv.separator=C                    default: a tab",
      "  -Dimporttsv.timestamp=MS                   default: now",
      "  -Dimporttsv.skip.bad.lines=false           fail on a bad line",
      "  -Dimporttsv.log.bad.lines=true             print the bad lines' reasons",
      "  -Dimporttsv.skip.empty.columns=true        no cell for an empty field",
      "  -Dimporttsv.dry.run=true                   check the input, keep nothing",
      "  -Dcreate.table=no                          fail if TABLE is missing",
      "  -Dno.strict=true                           allow families that TABLE lacks%n"
    },
    footerHeading = "%nExample:%n",
    footer = {
      "  cairn importtsv -Dimporttsv.columns=HBASE_ROW_KEY,d:callee,d:secs \\",
      "      -Dimporttsv.bulk.output=out /hbase/.hbase-snapshot/calls calls.tsv"
    })
public final class ImportTsvCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(
      index = "0",
      paramLabel = "TABLE",
      description =
          "The table to load. With bulk output, a snapshot or a table that gives the regions and"
              + " family settings, if there is one at that path.")
  private String table;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Files, folders or globs.")
  private List<String> inputs;

  @Mixin private JobOptions job;
  @Mixin private SplitOptions splits;
  @Mixin private FamilyOptions families;
  @Mixin private UpkeepOptions upkeep;

  @Mixin HelpOption help;

  @Override
  public Integer call() throws IOException {
    Configuration conf = job.configuration();
    ImportTsvSettings settings = new ImportTsvSettings(conf);
    List<InputFile> files = InputFiles.list(inputs, conf);
    ImportTsvInput input =
        new ImportTsvInput(
            files, settings.columns(), settings.separator(), settings.skipsEmptyColumns());
    Path output = FileSystems.qualify(settings.bulkOutput().orElse(table), conf);
    PrintWriter err = command.commandLine().getErr();
    LoadReport report = new LoadReport(command.commandLine().getOut());
    LoadSummary summary;
    Destination destination = destination(settings, input, output, conf);
    Progress progress = new Progress("loading", err);
    try (InterruptOnExit unused = InterruptOnExit.forLoad(destination);
        progress;
        destination) {
      summary =
          new Loader(input, destination, conf)
              .run(
                  new MapReduceEngine(conf, "cairn importtsv " + output, progress),
                  settings.forLoader(),
                  settings.logsBadLines()
                      ? message -> err.println(Names.printable(message))
                      : message -> {});
    }
    if (settings.forLoader().publishes()) {
      report.summary(summary, output, progress.elapsed());
      report.keepUp(destination, conf, err);
    } else {
      report.line("this was a dry run: nothing was kept");
      report.counts(summary);
    }
    return ExitCode.OK;
  }

  private Destination destination(
      ImportTsvSettings settings, ImportTsvInput input, Path output, Configuration conf)
      throws IOException {
    Optional<Source> present = Cairn.findSource(table, conf);
    if (present.isEmpty() && !settings.createsTable()) {
      throw new CairnException(
          "there is no table at " + Names.quote(table) + ", and create.table is no");
    }
    if (settings.bulkOutput().isEmpty()) {
      return new TableDestination(
              TableLog.at(output, conf), false, splits.choice(conf), families::apply, conf)
          .keptUpBy(upkeep.settings());
    }
    upkeep.requireNone();
    LoadTarget target = LoadTarget.of(SplitPoints.NONE);
    if (present.isPresent()) {
      Source like = present.get();
      List<Family> allowed = new ArrayList<>(like.families());
      if (!settings.isStrict()) {
        // The first family of a name counts, so these stand in only for those that are missing.
        input.families().forEach(name -> allowed.add(Family.named(name)));
      }
      target = new LoadTarget(like.regions(), allowed, target.overrides(), null);
    }
    return new FolderDestination(
        output, null, false, families.applyTo(target), splits.choice(conf), conf);
  }
}
