package io.cairn.upkeep;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.ReadCounts;
import io.cairn.plan.SourceFile;
import io.cairn.scan.Layer;
import io.cairn.scan.ReadRules;
import io.cairn.scan.ScanInput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** All the cells that a slice has in a range, even if no read would now look at them. */
record SliceInput(
    SourceFile file, KeyRange range, ReadRules rules, Configuration conf, ReadCounts counts)
    implements ScanInput {
  @Override
  public Opened open() throws IOException {
    HFileReader reader = file.open(conf);
    try {
      Layer layer = file.layer(reader, rules);
      return new Opened(reader.name(), reader.intoCursor(KeyRanges.of(range), counts), layer);
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
  }
}
