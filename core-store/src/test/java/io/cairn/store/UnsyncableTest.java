package io.cairn.store;

import static io.cairn.store.Tables.put;
import static io.cairn.store.Tables.quick;
import static io.cairn.store.Tables.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.EnumSet;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.Progressable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnsyncableTest {
  /** A disk whose streams cannot sync, as those of an object store cannot. */
  public static final class Unsyncable extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("unsyncable:///");
    }

    @Override
    public FSDataOutputStream create(
        Path path, boolean overwrite, int buffer, short copies, long block, Progressable progress)
        throws IOException {
      OutputStream file = super.create(path, overwrite, buffer, copies, block, progress);
      return new FSDataOutputStream(new BufferedOutputStream(file), null);
    }
  }

  @Test
  void loggedWritesAreRefusedAndOthersAreFlushed(@TempDir java.nio.file.Path folder)
      throws IOException {
    Configuration conf = new Configuration(false);
    conf.setClass("fs.unsyncable.impl", Unsyncable.class, FileSystem.class);
    conf.setBoolean("fs.unsyncable.cairn.single-writer", true);
    String path = "unsyncable:" + Tables.create(folder);
    try (Table table = Cairn.open(path, conf, StoreOptions.DEFAULT)) {
      for (Durability level : EnumSet.complementOf(EnumSet.of(Durability.SKIP_WAL))) {
        assertThatThrownBy(() -> table.put(put("logged", "1").durability(level)))
            .hasMessageContaining("files there cannot be synced");
      }
      table.put(put("unlogged", "2").durability(Durability.SKIP_WAL));
    }
    try (Table table = Cairn.openReadOnly(path, conf, quick())) {
      assertThat(show(table)).containsExactly("unlogged{f:q=2}");
      assertThat(table.get(new Get("unlogged")).isEmpty()).isFalse();
      assertThat(table.counters())
          .containsAllEntriesOf(
              Map.of(
                  Counter.SCANS,
                  1L,
                  Counter.GETS,
                  1L,
                  Counter.CACHE_MISSES,
                  1L,
                  Counter.CACHE_HITS,
                  1L));
    }
  }
}
