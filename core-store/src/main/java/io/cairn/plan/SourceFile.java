package io.cairn.plan;

import io.cairn.cell.KeyRange;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.hfile.HFileReader;
import io.cairn.scan.Layer;
import io.cairn.scan.ReadRules;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** An HFile of a source, as far as it is known without opening it. */
public sealed interface SourceFile extends Stored, Serializable permits SliceFile, HBaseFile {

  String family();

  /** The rows that count. The file may lack some of them, and may hold others. */
  KeyRange range();

  /** Whether the file may hold rows outside its range, so that its length overstates them. */
  boolean isPartial();

  /** False if the file is known to make no difference to a read. */
  boolean mayAffect(ReadRules rules);

  /** The same, with what the open file says of itself. */
  default boolean mayAffect(HFileReader reader, ReadRules rules) {
    return mayAffect(rules);
  }

  /** How the file, now open, takes part in a read. */
  Layer layer(HFileReader reader, ReadRules rules);

  /** Text that changes whenever what the file adds to a read of its range may have changed. */
  String identity(Configuration conf) throws IOException;

  /** Opens the file for the caller to close. */
  default HFileReader open(Configuration conf) throws IOException {
    return HFileReader.open(
        PositionedInput.open(FileSystems.of(locations().get(0), conf), locations()));
  }
}
