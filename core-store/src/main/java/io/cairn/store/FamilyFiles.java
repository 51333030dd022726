package io.cairn.store;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.error.Names;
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

  /** The position of a family; an unknown name is an error that offers the nearest. */
  static int indexOf(List<FamilyFiles> families, String family) {
    for (int i = 0; i < families.size(); i++) {
      if (families.get(i).family().name().equals(family)) {
        return i;
      }
    }
    throw Names.unknown("family", family, families.stream().map(it -> it.family().name()).toList());
  }
}
