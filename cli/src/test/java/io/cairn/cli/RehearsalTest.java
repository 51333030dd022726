package io.cairn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
  @TempDir Path folder;

  @Test
  void loadsTheClassesOfCommandsAndOfTheHdfsClient() throws Exception {
    Path log = folder.resolve("log");
    Process rehearsal =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xlog:class+load:stdout:none",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Rehearsal.class.getName(),
                Files.createDirectory(folder.resolve("work")).toString())
            .redirectOutput(log.toFile())
            .redirectError(folder.resolve("messages").toFile())
            .start();

    assertThat(rehearsal.waitFor()).as(Files.readString(folder.resolve("messages"))).isZero();
    assertThat(Files.readAllLines(log).stream().map(line -> line.split(" ", 2)[0]))
        .contains(
            "io.cairn.verify.TableCheck",
            "org.apache.hadoop.hdfs.DFSInputStream",
            "org.apache.hadoop.ipc.Client",
            "org.apache.hadoop.thirdparty.protobuf.CodedInputStream");
  }
}
