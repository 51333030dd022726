package io.cairn.parquet;

import io.cairn.cell.ByteView;
import io.cairn.cell.Digest;
import io.cairn.plan.ScanSplit;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The columns of an export, and how a split's rows get into them. */
sealed interface Shape extends Serializable permits TypedShape, CellShape, FamilyShape {
  /** The rows of a split, in key order. */
  interface Batches extends Closeable {
    /**
     * Moves to the next batch, which may be empty; false at the end.
     *
     * @param seeksRowEnd whether a short batch is welcome, if it ends where a row key does
     */
    boolean next(boolean seeksRowEnd) throws IOException;

    /** Its first vectors are those of the shape's columns. */
    ColumnBatch batch();

    /** The key of the row that follows; null at the end, and if the batch ends within a row. */
    @Nullable ByteView nextRow();
  }

  Layout layout();

  List<Column> columns();

  /** The names of the columns that hold the row key, be they chosen or not. */
  default Set<String> keyNames() {
    return Set.of(Layout.KEY);
  }

  Batches open(ScanSplit split, MisfitLog misfits, Configuration conf);

  /** Adds all that decides what is made of a split's cells. */
  default void addTo(Digest digest) {
    digest.addText(this);
  }
}
