package io.cairn.plan;

import io.cairn.fs.PositionedInput;
import io.cairn.hfile.HFileReader;
import io.cairn.scan.Layer;
import io.cairn.scan.ReadRules;
import io.cairn.table.Slice;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The HFile that a flush would write for one region and family, made in memory from a table's log.
 * It ranks above every slice, and its name is the same for as long as its cells are.
 */
public record LogFile(LogReplay.Log log, Slice slice) implements SliceFile {
  @Override
  public List<Path> locations() {
    return List.of();
  }

  @Override
  public String identity(Configuration conf) {
    return slice.file().name();
  }

  @Override
  public Layer layer(HFileReader reader, ReadRules rules) {
    return layer(rules, stamp());
  }

  @Override
  public HFileReader open(Configuration conf) throws IOException {
    byte[] bytes = LogReplay.of(log, conf).bytesOf(slice);
    return HFileReader.open(PositionedInput.of("the log of table " + log.layout(), bytes));
  }
}
