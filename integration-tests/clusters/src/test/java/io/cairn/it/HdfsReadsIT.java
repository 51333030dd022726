package io.cairn.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Get;
import io.cairn.api.Put;
import io.cairn.cell.SplitPoints;
import io.cairn.store.StoreOptions;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DFSClientFaultInjector;
import org.apache.hadoop.hdfs.DFSHedgedReadMetrics;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.metrics2.lib.MutableCounterLong;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An open table reads in the ways that the HDFS client is configured for. */
@ExtendWith(SharedHdfs.class)
final class HdfsReadsIT {
  private static String path;

  @BeforeAll
  static void write(MiniDFSCluster hdfs) throws IOException {
    path = hdfs.getURI() + "/reads";
    Cairn.create(path, new Configuration(), TableDescriptor.withFamilies("f"), SplitPoints.NONE);
    try (Table table = Cairn.open(path)) {
      table.put(new Put("r").add("f", "q", "v"));
    }
  }

  @Test
  void aSlowReadIsHedged(MiniDFSCluster hdfs) throws IOException {
    DFSHedgedReadMetrics metrics = hdfs.getFileSystem().getHedgedReadMetrics();
    long before = metrics.getHedgedReadOps();
    DFSClientFaultInjector usual = DFSClientFaultInjector.get();
    DFSClientFaultInjector.set(
        new DFSClientFaultInjector() {
          @Override
          public void readFromDatanodeDelay() {
            LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
          }
        });
    try {
      Configuration conf = new Configuration();
      conf.setInt("dfs.client.hedged.read.threadpool.size", 2);
      conf.setInt("dfs.client.hedged.read.threshold.millis", 1);
      read(conf);
    } finally {
      DFSClientFaultInjector.set(usual);
    }
    assertThat(metrics.getHedgedReadOps()).isGreaterThan(before);
  }

  /** The older kind of short circuit needs no native library. */
  @Test
  void aLocalBlockIsReadFromItsFile(MiniDFSCluster hdfs) throws IOException {
    Configuration conf = new Configuration();
    conf.setBoolean("dfs.client.read.shortcircuit", true);
    conf.setBoolean("dfs.client.use.legacy.blockreader.local", true);
    conf.set("dfs.client.context", "short circuit");
    read(conf);
    assertThat(hdfs.getDataNodes().get(0).getMetrics())
        .extracting(
            "blocksGetLocalPathInfo", InstanceOfAssertFactories.type(MutableCounterLong.class))
        .matches(asked -> asked.value() > 0);
  }

  private static void read(Configuration conf) throws IOException {
    conf.setBoolean("fs.hdfs.impl.disable.cache", true);
    try (Table table = Cairn.openReadOnly(path, conf, StoreOptions.DEFAULT)) {
      assertThat(table.get(new Get("r")).text("f", "q")).isEqualTo("v");
    }
  }
}
