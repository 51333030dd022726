package io.cairn.store;

import static io.cairn.store.Tables.await;
import static io.cairn.store.Tables.put;
import static io.cairn.store.Tables.quick;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Durability;
import io.cairn.api.Scan;
import io.cairn.fs.Pauses;
import io.cairn.table.CommitInfo;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.Progressable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LanesTest {
  private static final Queue<CountDownLatch> HOLDS = new ConcurrentLinkedQueue<>();

  /** A disk on which the next writer of a data file waits for a latch, if one is set out. */
  public static final class Slow extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("slow:///");
    }

    @Override
    public FSDataOutputStream create(
        Path path, boolean overwrite, int buffer, short copies, long block, Progressable progress)
        throws IOException {
      CountDownLatch hold = path.getParent().getName().equals("f") ? HOLDS.poll() : null;
      if (hold != null) {
        Pauses.await(hold::await);
      }
      return super.create(path, overwrite, buffer, copies, block, progress);
    }
  }

  @Test
  @Timeout(60)
  void writesGoOnBesideAMajorCompactionAndDoNotUndoIt(@TempDir java.nio.file.Path folder)
      throws Exception {
    Configuration conf = new Configuration(false);
    conf.setClass("fs.slow.impl", Slow.class, FileSystem.class);
    conf.setBoolean("fs.slow.cairn.single-writer", true);
    Map<String, String> settings =
        Map.of("compaction-min-files", "3", "compaction-max-files", "3", "stall-files", "5");
    String path = "slow:" + Tables.create(folder, settings);
    CountDownLatch hold = new CountDownLatch(1);
    try (Table table = Cairn.open(path, conf, quick().withDurability(Durability.SKIP_WAL))) {
      flushRows(table, "old", 2);
      HOLDS.add(hold);
      FutureTask<Boolean> major =
          new FutureTask<>(
              () -> {
                table.majorCompact();
                return true;
              });
      new Thread(major).start();
      try {
        await(HOLDS::isEmpty);
        flushRows(table, "new", 10);
      } finally {
        hold.countDown();
      }
      major.get();
      assertThat(table.scan(new Scan())).hasSize(12);
    }
    assertThat(Cairn.table(path, conf).history())
        .filteredOn(commit -> commit.operation().equals("compact"))
        .extracting(CommitInfo::addedRows)
        .contains(2L);
  }

  private static void flushRows(Table table, String prefix, int count) throws IOException {
    for (int i = 0; i < count; i++) {
      table.put(put(prefix + i, "v"));
      table.flush();
    }
  }
}
