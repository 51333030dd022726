package io.cairn.mirror;

import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.ReadCounts;
import io.cairn.plan.SourceFile;
import io.cairn.scan.Layer;
import io.cairn.scan.ReadRules;
import io.cairn.scan.ScanInput;
import java.io.Closeable;
import java.io.IOException;
import java.util.IdentityHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;

/** Files that are opened on first use, and stay open for the many short reads of one split. */
final class OpenFiles implements Closeable {
  private final Configuration conf;
  private final ReadCounts counts;
  private final IdentityHashMap<SourceFile, HFileReader> readers = new IdentityHashMap<>();

  OpenFiles(Configuration conf, ReadCounts counts) {
    this.conf = conf;
    this.counts = counts;
  }

  /** The cells of some rows, markers included. */
  CellCursor cells(SourceFile file, KeyRanges rows) throws IOException {
    return reader(file).cursor(rows.intersect(file.range()), counts);
  }

  /** The same as an input of a merge. */
  ScanInput input(SourceFile file, KeyRanges rows, ReadRules rules) {
    return new ScanInput() {
      @Override
      public KeyRange range() {
        return file.range();
      }

      @Override
      public Opened open() throws IOException {
        HFileReader reader = reader(file);
        Layer layer = file.layer(reader, rules);
        return new Opened(reader.name(), cells(file, rows), layer);
      }
    };
  }

  private HFileReader reader(SourceFile file) throws IOException {
    HFileReader reader = readers.get(file);
    if (reader == null) {
      reader = file.open(conf);
      readers.put(file, reader);
      counts.addFile();
    }
    return reader;
  }

  @Override
  public void close() {
    readers.values().forEach(IOUtils::closeStream);
  }
}
