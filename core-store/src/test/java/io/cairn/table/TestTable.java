package io.cairn.table;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileIds;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.CellExtra;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileWriter;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.TestCell;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** A table on the local disk, with a clock that tests set, and files made of {@link TestCell}s. */
public final class TestTable {
  public static final Configuration CONF = new Configuration(false);
  public static final TableDescriptor CELLS = new TableDescriptor(null, List.of(Family.named("d")));

  public final TableLog log;
  public long now = 1000;
  private final FileSystem fs;

  public TestTable(Path folder) throws IOException {
    var root = FileSystems.qualify(folder.toString(), CONF);
    fs = FileSystems.of(root, CONF);
    log = new TableLog(fs, root, () -> Instant.ofEpochMilli(now));
  }

  /** Writes a file that is yet to be committed. */
  public NewFile file(String cells, String... replaced) throws IOException {
    return file(TestCell.parseAll(cells), HFileOptions.DEFAULT, replaced);
  }

  public NewFile file(List<Cell> cells, HFileOptions options, String... replaced)
      throws IOException {
    log.claimFolder();
    String family = cells.get(0).family().toUtf8();
    String name = FileIds.next();
    try (OutputStream out = DurableFiles.create(fs, log.layout().dataFile(family, name));
        HFileWriter writer = new HFileWriter(out, options, Set.of(CellExtra.values()))) {
      for (Cell cell : cells) {
        writer.append(cell, true);
      }
      List<ByteString> qualifiers = Arrays.stream(replaced).map(ByteString::utf8).toList();
      return new NewFile(family, name, writer.finish(), qualifiers);
    }
  }

  public TableVersion append(TableDescriptor descriptor, NewFile... files) throws IOException {
    return log.commit(Commit.append(descriptor).add(List.of(files)));
  }

  public Source source() throws IOException {
    return Source.of(log.layout(), log.latest());
  }

  /** The visible cells, with spaces between them. */
  public String scan() throws IOException {
    return scan(source(), ScanSpec.all());
  }

  public static String scan(Source source, ScanSpec spec) throws IOException {
    return String.join(" ", TestCell.drain(ScanPlan.of(source, spec).whole().openCells(CONF)));
  }

  public Path versionFile(long number) {
    return Path.of(log.layout().version(number).toUri());
  }

  public Path dataFile(NewFile file) {
    return Path.of(log.layout().dataFile(file.family(), file.name()).toUri());
  }
}
