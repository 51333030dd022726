package io.cairn.store;

import io.cairn.cell.ByteString;
import io.cairn.cell.WideRow;
import io.cairn.plan.ScanSpec;
import io.cairn.scan.ReadRules;
import io.cairn.scan.TimeRange;
import java.util.Collections;
import java.util.NavigableSet;

/**
 * What a read needs of one family.
 *
 * @param qualifiers empty for all
 */
record FamilyRead(FamilyFiles files, ReadRules rules, NavigableSet<ByteString> qualifiers)
    implements WideRow.Columns {
  static final NavigableSet<ByteString> ALL_QUALIFIERS = Collections.emptyNavigableSet();

  @Override
  public ByteString family() {
    return files.name();
  }

  /** A read that finds all that this one and another of the same family need. */
  FamilyRead covering(FamilyRead other) {
    TimeRange times = rules.times().equals(other.rules.times()) ? rules.times() : TimeRange.ALL;
    return new FamilyRead(
        files,
        new ReadRules(rules.retention(), ScanSpec.ALL_VERSIONS, times, rules.now()),
        qualifiers.equals(other.qualifiers) ? qualifiers : ALL_QUALIFIERS);
  }
}
