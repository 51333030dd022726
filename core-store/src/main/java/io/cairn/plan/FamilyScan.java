package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.scan.ReadRules;
import java.io.Serializable;

/**
 * A family that a plan reads, and how.
 *
 * @param scanStart see {@link ScanSpec#asOneScan}
 */
record FamilyScan(String name, ReadRules rules, ByteString scanStart) implements Serializable {
  ByteString bytes() {
    return ByteString.utf8(name);
  }

  boolean needs(SourceFile file) {
    return file.family().equals(name) && file.mayAffect(rules);
  }
}
