package io.cairn.mr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.KeyRanges;
import io.cairn.error.CairnException;
import io.cairn.fs.FileSystems;
import io.cairn.mapreduce.MapReduceWorkers;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.plan.Workers;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Compacted;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Compaction and the mirror as the map tasks that they are on a cluster. */
class UpkeepJobsTest extends CommandTest {
  private static final List<String> ROWS = List.of("a|null|null|3", "b|4|null|null", "x|5|6|7");

  private final Workers tasks = new MapReduceWorkers(CONF, "upkeep", done -> {});
  private TableLog log;

  @BeforeEach
  void loadTwice() throws IOException {
    load("k,u,v,w\na,1,2,\nx,1,,\n", "--key", "k", "--splits", "m", "--auto-compact", "false")
        .succeeded();
    load("k,u,v,w\na,,,3\nb,4,,\nx,5,6,7\n").succeeded();
    log = TableLog.at(FileSystems.qualify(table().toString(), CONF), CONF);
  }

  @Test
  void compactsEachRegionAndThenMirrorsIt() throws IOException {
    Compacted done = compact();

    assertThat(done.compactions()).isEqualTo(2);
    assertThat(log.latest().slices()).hasSize(2);
    assertThat(rows()).isEqualTo(ROWS);

    MirrorRefresh.Summary mirror = MirrorRefresh.run(log, KeyRanges.ALL, tasks, CONF);

    assertThat(mirror.writtenRows()).isEqualTo(ROWS.size());
    assertThat(MirrorRefresh.run(log, KeyRanges.ALL, tasks, CONF).written()).isEmpty();
    Path copy = folder.resolve("copy");
    run("import", table().resolve("_cairn/mirror/*.parquet"), copy, "--key", "k").succeeded();
    assertThat(rows(copy)).isEqualTo(ROWS);
    assertThat(table().resolve("_cairn/jobs")).isEmptyDirectory();
  }

  @Test
  void aTaskThatMeetsADamagedFileNamesItAndChangesNothing() throws IOException {
    Path damaged = filesIn(table().resolve("data")).get(0);
    byte[] bytes = Files.readAllBytes(damaged);
    bytes[40] ^= 1;
    Files.write(damaged, bytes);
    List<Path> files = filesIn(table());

    assertThatThrownBy(this::compact)
        .isInstanceOf(CairnException.class)
        .hasMessageContaining(damaged.getFileName().toString());
    assertThat(filesIn(table())).isEqualTo(files);
  }

  private Compacted compact() throws IOException {
    return Upkeep.of(log, CONF).on(tasks).runDue(KeyRanges.ALL, Occasion.MAJOR);
  }
}
