package io.cairn.plan;

import io.cairn.cell.KeyRange;
import io.cairn.scan.Layer;
import io.cairn.scan.Precedence;
import io.cairn.scan.ReadRules;
import io.cairn.table.Slice;
import io.cairn.table.Write;
import java.util.OptionalLong;

/** A file of a table. Its slice says all that a merge needs to know. */
public sealed interface SliceFile extends SourceFile permits TableFile, LogFile {
  Slice slice();

  @Override
  default String family() {
    return slice().file().family();
  }

  @Override
  default long length() {
    return slice().file().length();
  }

  @Override
  default KeyRange range() {
    return slice().range();
  }

  @Override
  default boolean isPartial() {
    return slice().partial();
  }

  @Override
  default boolean mayAffect(ReadRules rules) {
    boolean hidesOlderCells = !slice().file().plain() || !slice().write().replaced().isEmpty();
    return rules.isAffectedBy(slice().timestamps(), hidesOlderCells);
  }

  /** Whether a read of the slice alone returns all of its cells. */
  default boolean isPlain(ReadRules rules) {
    return slice().file().plain() && rules.admitsAll(slice().timestamps());
  }

  /** What stands for the timestamp of every cell, if anything does. */
  default OptionalLong stamp() {
    Long stamp = slice().write().stamp();
    return stamp == null ? OptionalLong.empty() : OptionalLong.of(stamp);
  }

  /** How the cells take part in a read, with this stamp in place of their timestamps. */
  default Layer layer(ReadRules rules, OptionalLong stamp) {
    Write write = slice().write();
    return new Layer(
        Precedence.ofRank(write.rank()),
        OptionalLong.of(0),
        stamp,
        write.replaced(),
        isPlain(rules));
  }
}
