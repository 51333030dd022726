package io.cairn.cli;

import static java.util.stream.Collectors.joining;

import io.cairn.cli.demo.CallRecords;
import io.cairn.cli.print.Report;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.mr.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Load generated call records, query them with Spark SQL, and export Parquet.",
    footer = "  cairn demo --rows 5000000")
final class DemoCommand extends Subcommand {
  private static final String BUSIEST_CITIES =
      "SELECT city, count(*) AS calls, round(sum(charge), 2) AS revenue"
          + " FROM cairn.%s GROUP BY city ORDER BY calls DESC, city LIMIT 5";
  private static final String TOTALS = "SELECT count(*) AS calls, sum(secs) AS secs FROM %s";

  @Option(names = "--rows", paramLabel = "N", description = "How many calls (default: a million).")
  private int rows = 1_000_000;

  @Option(
      names = "--dir",
      paramLabel = "FOLDER",
      description = "Where each run makes a folder of its own (default: the temporary folder).")
  private Path parent = Path.of(System.getProperty("java.io.tmpdir"));

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    if (rows < 1) {
      throw new UsageException("--rows must be at least 1");
    }
    Path folder =
        Files.createTempDirectory(Files.createDirectories(parent.toAbsolutePath()), "cairn-demo-");
    // The demo stays on this machine even if the default file system is a cluster's.
    String base =
        ("file".equals(FileSystem.getDefaultUri(conf).getScheme()) ? "" : "file:") + folder;
    String csv = base + "/calls.csv";
    String table = base + "/calls";
    String parquet = base + "/calls-parquet";
    Report report = new Report(out);

    report.line("1. Generate " + Words.count(rows, "call record") + ", in random order: " + csv);
    out.flush();
    CallRecords.write(
        folder.resolve("calls.csv"), rows, CallRecords.DEFAULT_SEED, CallRecords.Format.CSV);
    step(
        report,
        "2. Bulk-load them into a table of four regions, with a MapReduce job",
        "import",
        csv,
        table,
        "--key",
        CallRecords.KEY,
        "--schema",
        CallRecords.DDL,
        "--regions",
        "4");
    step(report, "3. Show the regions", "describe", table);
    step(report, "4. Read the first rows", "scan", table, "--limit", "3");
    step(
        report,
        "5. Query the HFiles with Spark SQL",
        "sql",
        BUSIEST_CITIES.formatted(quote(table)));
    step(report, "6. Export to Parquet", "export", table, parquet);
    step(
        report,
        "7. Compare the table with its export",
        "sql",
        TOTALS.formatted("cairn." + quote(table))
            + " UNION ALL "
            + TOTALS.formatted("parquet." + quote(parquet)));
    report.gap();
    report.line("The files stay in " + folder + ", for you to try these commands on.");
  }

  private void step(Report report, String title, String... arguments) throws IOException {
    report.gap();
    report.line(title);
    report.line("$ cairn " + Arrays.stream(arguments).map(Report::shellWord).collect(joining(" ")));
    cairn.results().flush();
    if (cairn.execute(arguments) != ExitCode.OK) {
      throw new CairnException("the demo stopped, because its " + arguments[0] + " failed");
    }
  }

  private static String quote(String identifier) {
    return "`" + identifier.replace("`", "``") + "`";
  }
}
