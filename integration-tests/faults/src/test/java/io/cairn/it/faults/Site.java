package io.cairn.it.faults;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.error.CairnException;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.store.StoreOptions;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Vacuum;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One life of a process that works on the table of a disk. Earlier writers' leases have ended. */
final class Site implements AutoCloseable {
  static final Configuration CONF = new Configuration();
  static final String TABLE = "/lake/t";

  /** So small that a few writes roll the log. */
  private static final long LOG_BYTES = 2000;

  private final Mount mount;
  private @Nullable Table writer;

  Site(Disk disk) throws IOException {
    for (Disk.Entry file : disk.all("")) {
      if (file.path().endsWith(".lease")) {
        disk.setTime(file.path(), file.time() - Duration.ofMinutes(1).toMillis());
      }
    }
    mount = new Mount(disk);
  }

  Mount mount() {
    return mount;
  }

  String uri(String path) {
    return mount.uri() + path;
  }

  String table() {
    return uri(TABLE);
  }

  TableLog log() throws IOException {
    return Cairn.table(table(), CONF);
  }

  FileSystem fs() throws IOException {
    return new Path(table()).getFileSystem(CONF);
  }

  /** The table, which stays open until {@link #closeWriter}. */
  Table writer() throws IOException {
    if (writer == null) {
      writer = Cairn.open(table(), CONF, StoreOptions.DEFAULT.withLogBytes(LOG_BYTES));
    }
    return writer;
  }

  boolean hasWriter() {
    return writer != null;
  }

  void closeWriter() throws IOException {
    Table open = writer;
    writer = null;
    if (open != null) {
      open.close();
    }
  }

  /** Keeps no old version, as if it ran so much later. */
  void vacuum(Duration later, @Nullable Duration abandonAfter) throws IOException {
    TableLog log = new TableLog(fs(), new Path(table()), Clock.offset(Clock.systemUTC(), later));
    new Vacuum(log, Duration.ZERO, abandonAfter).run();
  }

  /** The cells of a table or a folder of HFiles, without their timestamps. */
  List<String> cells(String path) throws IOException {
    Source source = Cairn.findSource(uri(path), CONF).orElse(null);
    return source == null ? List.of() : cells(source);
  }

  static List<String> cells(Source source) throws IOException {
    List<String> lines = new ArrayList<>();
    try (CellCursor cells = ScanPlan.of(source, ScanSpec.all()).whole().openCells(CONF)) {
      while (cells.next()) {
        Cell cell = cells.cell();
        lines.add(cell.row() + " " + cell.qualifier() + "=" + cell.value());
      }
    }
    return lines;
  }

  /** The process dies: nothing more of it reaches the disk. */
  @Override
  public void close() {
    mount.close();
    try {
      closeWriter();
    } catch (IOException | CairnException cutOff) {
      // Closing has ended its threads all the same.
    }
  }
}
