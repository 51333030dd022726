package io.cairn.spark.join;

import static java.util.Objects.requireNonNull;

import io.cairn.plan.Projection;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.spark.read.CairnScan;
import io.cairn.spark.read.ScanRequest;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Which rows a lookup join returns, and the scan whose rows it looks up.
 *
 * @param numbersRows see {@link JoinSides#numbersRows}
 */
record Lookup(Kind kind, CairnScan scan, boolean numbersRows) {
  /** Whether a row of the probe is returned if it finds a row, and if it does not. */
  enum Kind {
    INNER(true, false),
    OUTER(true, true),
    SEMI(true, false),
    ANTI(false, true);

    final boolean keepsMatched;
    final boolean keepsUnmatched;

    Kind(boolean keepsMatched, boolean keepsUnmatched) {
      this.keepsMatched = keepsMatched;
      this.keepsUnmatched = keepsUnmatched;
    }
  }

  /** The scan's columns, followed by any other of the key's, by which found rows are told apart. */
  static ScanRequest requestFor(CairnScan scan) {
    Projection read = scan.request().projection();
    Schema schema = requireNonNull(read.schema());
    return scan.request()
        .select(
            Stream.concat(read.positions().stream(), schema.key().columns().stream())
                .distinct()
                .map(position -> schema.column(position).name())
                .toList());
  }

  /** What EXPLAIN shows. */
  @Override
  public String toString() {
    ScanRequest request = scan.request();
    return "%s, %s, Key: %s, Columns: %s, %s"
        .formatted(
            kind.name().toLowerCase(Locale.ROOT),
            request.table().name(),
            requireNonNull(request.projection().schema()).keyText(),
            ScanRequest.show(request.projection().columns().stream().map(Column::name).toList()),
            request.describeKeys());
  }
}
