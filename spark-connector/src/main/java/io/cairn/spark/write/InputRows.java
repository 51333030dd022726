package io.cairn.spark.write;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.load.RowOptions;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.SparkTypes;
import io.cairn.spark.engine.SparkValues;
import io.cairn.write.PackedRow;
import io.cairn.write.RowEncoder;
import io.cairn.write.TimestampColumn;
import io.cairn.write.TypedWrite;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * How the rows that Spark hands to a write become packed rows. Columns are matched by name.
 *
 * @param positions the place in the schema of each of Spark's columns: just past its end for a
 *     timestamp that is not stored, and -1 for a column that is left alone
 * @param types those of the schema, and then that of such a timestamp
 * @param timestampPosition that of the column that gives the cells their timestamp, or -1
 */
public record InputRows(
    TypedWrite write, List<Integer> positions, List<ColumnType> types, int timestampPosition)
    implements Serializable {

  /** Refuses all that can be known to be wrong without seeing a row. */
  static InputRows of(StructType rows, Set<String> leftAlone, WriteTarget target) {
    Schema schema = target.schema();
    RowOptions options = target.options().rows();
    List<ColumnType> types = new ArrayList<>(schema.types());
    List<Integer> positions = new ArrayList<>();
    int timestamp = -1;
    for (StructField field : rows.fields()) {
      if (leftAlone.contains(field.name())) {
        positions.add(-1);
        continue;
      }
      int position = positionOf(field, schema, options);
      ColumnType type = SparkTypes.columnType(field.name(), field.dataType());
      if (position == schema.size()) {
        types.add(type);
      }
      check(field.name(), type, types.get(position), positions.contains(position));
      if (field.name().equalsIgnoreCase(options.timestampColumn())) {
        TimestampColumn.check(field.name(), type);
        timestamp = position;
      }
      positions.add(position);
    }

    List<Integer> written = positions.stream().filter(i -> i >= 0 && i < schema.size()).toList();
    schema.key().columns().forEach(i -> require(written, i, schema, "the key"));
    if (options.timestampColumn() != null && timestamp < 0) {
      throw lacks(options.timestampColumn(), "the timestamp");
    }
    int latest = options.latestColumn() == null ? -1 : schema.indexOf(options.latestColumn());
    if (latest >= 0) {
      require(written, latest, schema, "settling duplicates");
    }
    TypedWrite write =
        new TypedWrite(
            schema,
            written,
            target.presenceFamily(),
            options.duplicates(),
            latest,
            timestamp >= 0,
            options.nulls());
    InputRows input = new InputRows(write, positions, types, timestamp);
    // An encoder refuses the keys and the cells that cannot be written.
    input.packer(0);
    return input;
  }

  /** The columns of {@code rows} with the types that the schema has for them, for Spark to cast. */
  public static StructType expected(StructType rows, WriteTarget target) {
    Schema schema = target.schema();
    List<StructField> fields = new ArrayList<>();
    for (StructField field : rows.fields()) {
      int position = positionOf(field, schema, target.options().rows());
      DataType type =
          position < schema.size()
              ? SparkTypes.of(schema.column(position).type())
              : field.dataType();
      fields.add(DataTypes.createStructField(field.name(), type, true));
    }
    return DataTypes.createStructType(fields);
  }

  private static int positionOf(StructField field, Schema schema, RowOptions options) {
    boolean onlyTimestamp =
        field.name().equalsIgnoreCase(options.timestampColumn())
            && Schema.find(schema.columns(), field.name()) < 0;
    return onlyTimestamp ? schema.size() : schema.indexOf(field.name());
  }

  private static void check(String name, ColumnType given, ColumnType stored, boolean repeated) {
    if (repeated) {
      throw new UsageException("there are two columns named " + Names.quote(name));
    }
    if (!given.equals(stored)) {
      throw new UsageException(
          "column %s is %s, but is stored as %s: cast it"
              .formatted(Names.quote(name), given, stored));
    }
  }

  private static void require(List<Integer> written, int column, Schema schema, String purpose) {
    if (!written.contains(column)) {
      throw lacks(schema.column(column).name(), purpose);
    }
  }

  private static UsageException lacks(String column, String purpose) {
    return new UsageException(
        "the rows lack column %s, which is needed for %s".formatted(Names.quote(column), purpose));
  }

  Packer packer(int partition) {
    return new Packer(this, partition);
  }

  /** Packs the rows of one partition. A result holds until the next call. */
  static final class Packer {
    private static final int ROWS_IN_BATCH = 256;
    private static final int BYTES_IN_BATCH = 256 << 10;
    private static final int ROW_NUMBER_BITS = 40;

    /** A value of a row that the encoder needs in a vector. */
    private record Copy(int ordinal, ColumnVector into) {}

    private final RowEncoder encoder;
    private final SparkRow view;
    private final ColumnBatch batch;
    private final Copy[] rowCopies;
    private final Copy[] keyCopies;
    private final int timestampPosition;
    private long origin;
    private int batchRows;
    private int batchBytes;

    private Packer(InputRows input, int partition) {
      this.encoder = new RowEncoder(input.write());
      this.view = new SparkRow(input);
      this.batch = new ColumnBatch(input.types(), ROWS_IN_BATCH);
      this.timestampPosition = input.timestampPosition();
      this.rowCopies =
          copies(
              input.positions(),
              at -> at >= 0 && (at == timestampPosition || encoder.needsVector(at)));
      this.keyCopies = copies(input.write().schema().key().columns(), at -> true);
      this.origin = (long) partition << ROW_NUMBER_BITS;
    }

    private Copy[] copies(List<Integer> positions, IntPredicate needed) {
      return IntStream.range(0, positions.size())
          .filter(ordinal -> needed.test(positions.get(ordinal)))
          .mapToObj(ordinal -> new Copy(ordinal, batch.vector(positions.get(ordinal))))
          .toArray(Copy[]::new);
    }

    PackedRow pack(InternalRow values) {
      int row = copy(values, rowCopies);
      long timestamp =
          timestampPosition < 0 ? 0 : TimestampColumn.millis(batch.vector(timestampPosition), row);
      return counted(encoder.encode(view.set(values), batch, row, timestamp, origin++));
    }

    /** Takes the key's columns, in key order. */
    PackedRow packDeletion(InternalRow key) {
      return counted(encoder.encodeDeletion(batch, copy(key, keyCopies)));
    }

    private int copy(InternalRow values, Copy[] copies) {
      if (batchRows == ROWS_IN_BATCH || batchBytes > BYTES_IN_BATCH) {
        batch.clear();
        batchRows = 0;
        batchBytes = 0;
      }
      for (Copy copy : copies) {
        SparkValues.set(values, copy.ordinal(), copy.into(), batchRows);
      }
      return batchRows++;
    }

    private PackedRow counted(PackedRow row) {
      batchBytes += row.bytes().length();
      return row;
    }
  }
}
