package io.cairn.parquet;

import static java.util.stream.Collectors.toSet;

import io.cairn.cell.ByteView;
import io.cairn.cell.Digest;
import io.cairn.hfile.ReadCounts;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSplit;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Schema;
import io.cairn.schema.Vectors;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a schema or a mapping.
 *
 * @param mapped whether the schema is not the source's own, and so may leave cells out
 */
record TypedShape(Schema schema, List<Integer> chosen, boolean mapped) implements Shape {
  /** The chosen columns, and after them the rest of the key, which messages need. */
  Projection projection() {
    return new Projection(
        schema,
        Stream.concat(chosen.stream(), schema.key().columns().stream()).distinct().toList());
  }

  @Override
  public Layout layout() {
    return Layout.TYPED;
  }

  @Override
  public List<Column> columns() {
    return chosen.stream().map(schema::column).toList();
  }

  @Override
  public Set<String> keyNames() {
    return schema.key().columns().stream().map(i -> schema.column(i).name()).collect(toSet());
  }

  @Override
  public void addTo(Digest digest) {
    schema.columns().forEach(digest::addText);
    digest.addText(schema.key()).addText(chosen);
  }

  @Override
  public Batches open(ScanSplit split, MisfitLog misfits, Configuration conf) {
    if (mapped) {
      misfits.watchUnmapped();
    }
    return new Rows(split.openBatches(conf, new ReadCounts(), misfits), misfits);
  }

  private final class Rows implements Batches {
    private final BatchReader reader;
    private final MisfitLog misfits;
    private final Utf8Check utf8;
    private @Nullable ColumnBatch spare;
    private ColumnBatch batch;

    Rows(BatchReader reader, MisfitLog misfits) {
      this.reader = reader;
      this.misfits = misfits;
      this.utf8 = new Utf8Check(projection().columns(), chosen.size(), misfits);
      this.batch = reader.batch();
    }

    @Override
    public boolean next(boolean seeksRowEnd) throws IOException {
      long before = misfits.badCount();
      misfits.startBatch();
      if (!reader.next()) {
        return false;
      }
      utf8.check(reader.batch());
      batch = misfits.badCount() == before ? reader.batch() : withoutMisfits(reader.batch());
      return true;
    }

    private ColumnBatch withoutMisfits(ColumnBatch read) {
      if (spare == null) {
        spare = new ColumnBatch(columns().stream().map(Column::type).toList(), read.capacity());
      }
      spare.clear();
      for (int row = 0; row < read.size(); row++) {
        if (!misfits.hasBadKey(row)) {
          for (int column = 0; column < spare.columnCount(); column++) {
            Vectors.copy(read.vector(column), row, spare.vector(column), spare.size());
          }
          spare.setSize(spare.size() + 1);
        }
      }
      return spare;
    }

    @Override
    public ColumnBatch batch() {
      return batch;
    }

    @Override
    public @Nullable ByteView nextRow() {
      return reader.nextRow();
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
