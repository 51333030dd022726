package io.cairn.cli;

import io.cairn.cli.demo.CallRecords;
import io.cairn.error.CairnException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import picocli.CommandLine.ExitCode;

/**
 * Runs the commands that need no Spark on a few rows, so that {@code bin/cairn} can save the
 * classes that they load. A class that is missed here only loads more slowly.
 */
public final class Rehearsal {
  private static final int ROWS = 100;
  private static final String SHELL_SCRIPT = "create 't', 'd'\nput 't', 'r', 'd:q', 'v'\nscan 't'";

  private Rehearsal() {}

  /** The argument is an empty folder to work in. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Path csv = folder.resolve("calls.csv");
    CallRecords.write(csv, ROWS, CallRecords.DEFAULT_SEED, CallRecords.Format.CSV);
    Path json = Files.writeString(folder.resolve("one.jsonl"), "{\"id\": \"a\", \"secs\": 1}");
    Path tsv = Files.writeString(folder.resolve("one.tsv"), "a\tb");
    Path table = folder.resolve("calls");
    Path parquet = folder.resolve("parquet");
    Path hfiles = folder.resolve("hfiles");

    run("import", csv, table, "--key=id", "--regions=2", "--compression=ZSTD");
    run("import", json, table);
    run("export", table, parquet);
    run("import", parquet, folder.resolve("from-parquet"));
    run("verify", table);
    run("replicate", table, folder.resolve("replica"));
    run("compact", table, "--major");
    run("index", table, "secs");
    run("mirror", table);
    run("vacuum", table);
    run("get", table, "a");
    run("scan", table, "--format=csv");
    run("describe", table);
    run("history", table);
    run(
        "importtsv",
        "-Dimporttsv.columns=HBASE_ROW_KEY,d:q",
        "-Dimporttsv.bulk.output=" + hfiles,
        "t",
        tsv);
    run("import", hfiles, folder.resolve("from-hfiles"));
    run("shell", folder.resolve("warehouse"));
    HdfsClasses.load();
  }

  private static void run(Object... words) {
    String[] args = Arrays.stream(words).map(Object::toString).toArray(String[]::new);
    var script = new ByteArrayInputStream(SHELL_SCRIPT.getBytes(StandardCharsets.UTF_8));
    if (Main.run(args, script, OutputStream.nullOutputStream(), System.err) != ExitCode.OK) {
      throw new CairnException("the rehearsal of " + args[0] + " failed");
    }
  }
}
