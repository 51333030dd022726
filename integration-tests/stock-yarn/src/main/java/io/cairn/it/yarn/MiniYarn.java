package io.cairn.it.yarn;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.util.StringUtils;

/**
 * Runs HDFS, YARN and a job history server until its standard input ends. Its arguments: a folder
 * for their data, and one for the clients' settings. It prints a line when they are ready.
 *
 * <p>Containers have Hadoop's default sizes, and are killed for using more physical or virtual
 * memory, as on a real cluster. Clients are not told that it is a small one, for they would then
 * lend their own classpath to the containers.
 */
public final class MiniYarn {
  private MiniYarn() {}

  public static void main(String[] arguments) {
    int status = 1;
    try {
      requireOnlyLoopback();
      run(Path.of(arguments[0]), Path.of(arguments[1]));
      status = 0;
    } catch (IOException | RuntimeException | LinkageError e) {
      System.err.println(StringUtils.stringifyException(e));
    } finally {
      // Servers that have started would keep the process alive.
      System.exit(status);
    }
  }

  /** The shuffle handler and the application masters listen on every address that there is. */
  private static void requireOnlyLoopback() throws IOException {
    for (NetworkInterface link : NetworkInterface.networkInterfaces().toList()) {
      if (link.isUp() && !link.isLoopback()) {
        throw new IOException("YARN would listen on " + link.getName() + "; use -Pcluster");
      }
    }
  }

  private static void run(Path data, Path clientSettings) throws IOException {
    System.setProperty("test.build.data", data.toString());
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", data.resolve("tmp").toString());
    conf.set("yarn.resourcemanager.hostname", "localhost");
    conf.set("yarn.nodemanager.hostname", "localhost");
    conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    conf.setBoolean("yarn.minicluster.control-resource-monitoring", true);
    conf.setBoolean("yarn.nodemanager.pmem-check-enabled", true);
    conf.setBoolean("yarn.nodemanager.vmem-check-enabled", true);
    conf.setInt("yarn.nodemanager.container-monitor.interval-ms", 500);
    conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 8192);
    conf.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 200);
    conf.setInt("yarn.nodemanager.delete.debug-delay-sec", 3600);
    conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");

    try (MiniDFSCluster hdfs =
            new MiniDFSCluster.Builder(conf, data.resolve("hdfs").toFile()).build();
        MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", 1)) {
      conf.set("fs.defaultFS", hdfs.getURI().toString());
      yarn.init(conf);
      yarn.start();
      writeClientSettings(yarn.getConfig(), clientSettings);
      System.out.println("ready");
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static void writeClientSettings(Configuration cluster, Path folder) throws IOException {
    write(copy(cluster, "fs.defaultFS", "dfs.replication"), folder.resolve("core-site.xml"));
    write(
        copy(cluster, "yarn.resourcemanager.address", "yarn.resourcemanager.scheduler.address"),
        folder.resolve("yarn-site.xml"));
    Configuration jobs =
        copy(
            cluster,
            "mapreduce.framework.name",
            "mapreduce.jobhistory.address",
            "yarn.app.mapreduce.am.staging-dir");
    jobs.set(
        "mapreduce.application.classpath",
        System.getProperty("java.class.path").replace(File.pathSeparatorChar, ','));
    jobs.setInt("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 200);
    write(jobs, folder.resolve("mapred-site.xml"));
  }

  private static Configuration copy(Configuration from, String... keys) {
    Configuration copy = new Configuration(false);
    List.of(keys).forEach(key -> copy.set(key, from.get(key)));
    return copy;
  }

  private static void write(Configuration settings, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file, CREATE_NEW)) {
      settings.writeXml(out);
    }
  }
}
