package io.cairn.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.RunJar;

/** HDFS and YARN in a process of their own, and the commands that submit jobs to them. */
final class YarnCluster {
  private static final String STOCK_YARN = "integration-tests/stock-yarn";

  private final Path settings;
  private final Process servers;

  YarnCluster(Path folder) throws IOException {
    this.settings = Files.createDirectory(folder.resolve("conf"));
    Path log = folder.resolve("servers.log");
    this.servers =
        hadoop()
            .with("-Xmx1g", "-XX:+UseSerialGC", "-Dlog.level=WARN")
            .command("io.cairn.it.yarn.MiniYarn", List.of(folder.resolve("data"), settings))
            .directory(folder.toFile())
            .redirectError(log.toFile())
            .start();
    boolean ready = servers.inputReader().lines().anyMatch("ready"::equals);
    assertThat(ready).as("the cluster is ready, after%n%s", Files.readString(log)).isTrue();
  }

  private static Jvm hadoop(String... first) throws IOException {
    List<String> classpath = new ArrayList<>(List.of(first));
    classpath.addAll(List.of(Project.classes(STOCK_YARN), Project.libraries(STOCK_YARN)));
    return Jvm.on(classpath.toArray(String[]::new)).with("-XX:TieredStopAtLevel=1");
  }

  Configuration configuration() {
    Configuration conf = new Configuration();
    for (String name : List.of("core-site.xml", "yarn-site.xml", "mapred-site.xml")) {
      conf.addResource(HBaseFiles.hadoopPath(settings.resolve(name)));
    }
    return conf;
  }

  /** The packaged loader under {@code hadoop jar}. */
  ProcessBuilder hadoopJar(List<String> arguments) throws IOException {
    List<Object> all =
        new ArrayList<>(List.of(Project.file("mr-bulkload/target/cairn-hadoop.jar")));
    all.addAll(arguments);
    return hadoop(settings.toString()).command(RunJar.class.getName(), all);
  }

  ProcessBuilder cairnScript(List<String> arguments) {
    ProcessBuilder script = new ProcessBuilder(Project.file("bin/cairn").toString());
    script.command().addAll(arguments);
    script.environment().put("HADOOP_CONF_DIR", settings.toString());
    return script;
  }

  void stop() throws IOException, InterruptedException {
    List<ProcessHandle> containers = servers.descendants().toList();
    servers.getOutputStream().close();
    if (!servers.waitFor(1, TimeUnit.MINUTES)) {
      servers.destroyForcibly();
    }
    containers.forEach(ProcessHandle::destroyForcibly);
  }
}
