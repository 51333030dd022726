package io.cairn.store;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.table.Family;
import java.util.List;

/**
 * The slices of one family.
 *
 * @param runs each in key order, with no two slices that overlap
 */
record FamilyFiles(Family family, ByteString name, List<List<OpenSlice>> runs) {
  static FamilyFiles of(Family family, List<OpenSlice> slices) {
    return new FamilyFiles(family, family.bytes(), KeyRange.intoRuns(slices, OpenSlice::range));
  }
}
