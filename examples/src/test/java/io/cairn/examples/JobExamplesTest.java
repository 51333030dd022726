package io.cairn.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cli.Main;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobExamplesTest {
  @TempDir Path folder;

  private void run(Tool job, Path from, Path to) throws Exception {
    String[] args = {
      "-Dmapreduce.client.completion.pollinterval=20",
      "-Dhadoop.tmp.dir=" + folder.resolve("tmp"),
      from.toString(),
      to.toString()
    };
    assertThat(ToolRunner.run(job, args)).isZero();
  }

  @Test
  void oneJobFillsAColumnAndAnotherAddsItUp() throws Exception {
    Path csv =
        Files.writeString(
            folder.resolve("calls.csv"), "id,city,secs\na,Oslo,1\nb,Lima,\nc,Oslo,\n");
    Path table = folder.resolve("calls");
    String[] command = {
      "import", csv.toString(), table.toString(), "--key", "id", "--types", "secs int"
    };
    assertThat(Main.run(command, OutputStream.nullOutputStream(), System.err)).isZero();
    Path log =
        Files.writeString(
            folder.resolve("log"), "END call=b after 20s\nRING\nEND call=c after 300s\n");

    run(new LoadSwitchLog(), log, table);
    run(new CallsByCity(), table, folder.resolve("out"));

    assertThat(folder.resolve("out/part-r-00000")).hasContent("Lima\t20\nOslo\t301\n");
  }
}
