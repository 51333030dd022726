package io.cairn.examples;

import io.cairn.Cairn;
import io.cairn.hfile.Compression;
import io.cairn.parquet.ParquetExport;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Writes what each call cost as Parquet, leaving out who was called: {@code ExportCharges TABLE
 * OUT}.
 */
public final class ExportCharges {
  private ExportCharges() {}

  public static void main(String[] args) throws IOException {
    Configuration conf = new Configuration();
    Source table = Cairn.source(args[0], conf);

    ParquetExport.Summary summary =
        ParquetExport.of(table)
            .withScan(ScanSpec.all(), Projection.of(table.schema()).select(List.of("id", "charge")))
            .withCompression(Compression.ZSTD)
            .writeTo(new Path(args[1]), conf);
    System.out.println(summary.rows() + " charges exported");
  }
}
